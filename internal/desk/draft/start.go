package draft

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"arbiter/internal/desk/access"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// beginOnceRead begins play, unless the place where it begins has yet to be read.
func (r *round) beginOnceRead() error {
	was := r.episode.Play
	err := r.begin()
	if read, unknown := r.isReadFrom(r.episode.Play.From); !read {
		r.episode.Play = was
		return unknown
	}
	return err
}

// isReadFrom reports whether every post from a position on has been read.
func (r *round) isReadFrom(position int64) (bool, error) {
	if r.episode.ReadWhole {
		return true, nil
	}
	health, err := poll.HealthOf(r.tx, r.episode)
	return err == nil && health.LoadingHistory && position > health.Tail, err
}

// BeginsLate reports whether play has yet to begin, and may do so near the topic's end.
func BeginsLate(tx *storage.Tx, e storage.Episode) (bool, error) {
	if e.Play.Begun || e.Settings.Since != storage.SinceGM {
		return !e.Play.Begun && e.Settings.Since == storage.SinceNow, nil
	}
	c, err := tx.Campaign(e.Campaign)
	if err != nil {
		return false, err
	}
	roles, err := access.RolesOf(tx, c, e)
	return len(roles.GMs) > 0, err
}

// BeginsAt reports whether play can begin without the posts before this one, which need not be stored yet.
func BeginsAt(tx *storage.Tx, episode int64, p post.Post) (bool, error) {
	e, err := tx.Episode(episode)
	if err != nil || e.Settings.Since == storage.SinceNow {
		return !isAfterWatch(p, e, tx.Now), err
	}
	c, err := tx.Campaign(e.Campaign)
	if err != nil || p.AuthorID == "" {
		return false, err
	}
	authors := AuthorsIn(tx, c, e)
	author, err := authors.Of(p.Author, p.AuthorID)
	if err != nil {
		return false, err
	}
	owner, err := tx.AccountID(e.Board, p.Author)
	if owner == "" { // the name will be this author's
		author.Accounts = append(author.Accounts, AccountOf(p))
	}
	roles, unknown := authors.Roles()
	return roles.IsGM(author), errors.Join(err, unknown)
}

// isAfterWatch distrusts a date in the future: it is a wrong time zone's, and tells nothing.
func isAfterWatch(p post.Post, e storage.Episode, now time.Time) bool {
	return p.Time.After(e.Created.Add(time.Second)) && !p.Time.After(now)
}

// begin fixes the first post to rule. A topic in which no GM has posted is ruled from its start.
func (r *round) begin() error {
	play := &r.episode.Play
	play.Begun = true
	switch r.episode.Settings.Since {
	case storage.SinceNow:
		return r.beginAtWatch()
	case storage.SinceGM:
		posters, err := r.tx.Posters(r.episode.ID)
		if err != nil {
			return err
		}
		for _, poster := range posters {
			if author, err := r.authors.Of(poster.Name, poster.AuthorID); err != nil {
				return err
			} else if author.GM {
				play.From = poster.Last
			}
		}
		// Where the game begins is fixed for good, so it waits for the name to be mended.
		if hints, err := r.misspeltGMs(posters); err != nil {
			return err
		} else if play.From == 0 && len(hints) > 0 {
			return msg.Err("draft.not-begun", "hint", hints[0])
		}
	}
	return nil
}

// beginAtWatch takes "now" for the moment of the watch, so that what was posted before the first read is not lost.
func (r *round) beginAtWatch() error {
	last, err := r.tx.LastPosition(r.episode.ID)
	if err != nil {
		return err
	}
	r.episode.Play.From = last + 1
	latest, err := r.tx.LatestPosts(r.episode.ID, 100)
	for _, p := range latest {
		if !isAfterWatch(p.Post, r.episode, r.tx.Now) {
			break
		}
		r.episode.Play.From = p.Position
	}
	return err
}

// MoveStart changes where ruling begins. Answered tags stay answered, and one
// that leaves the draft keeps its slot, and so its dice, should it come back.
func (s *Service) MoveStart(ctx context.Context, episode int64, since storage.Since) error {
	if !slices.Contains([]storage.Since{storage.SinceGM, storage.SinceStart, storage.SinceNow}, since) {
		return msg.Err("draft.bad-start", "since", string(since))
	}
	err := s.inEpisode(ctx, episode, func(r *round) error {
		r.episode.Settings.Since = since
		if err := r.tx.SaveEpisodeSettings(episode, r.episode.Settings); err != nil {
			return err
		}
		if !r.episode.ReadWhole && !r.episode.Play.Begun {
			return nil // the first read has yet to fix the start
		}
		return r.beginAgain()
	})
	if err != nil {
		return err
	}
	return s.Refresh(ctx, episode)
}

func (r *round) beginAgain() error {
	play := &r.episode.Play
	was := play.From
	play.Begun, play.From = true, 0
	if r.episode.Settings.Since == storage.SinceNow { // the moment of the move, not that of the watch
		last, err := r.tx.LastPosition(r.episode.ID)
		if err != nil {
			return err
		}
		play.From = last + 1
	} else if err := r.begin(); err != nil {
		return err
	}
	if read, err := r.isReadFrom(play.From); !read {
		return cmp.Or(err, msg.Err("poll.start-in-history"))
	}
	if err := r.dropBefore(play.From); err != nil {
		return err
	}
	for _, t := range r.episode.More {
		t.Start.From = play.From
		if err := r.tx.PutTopic(t); err != nil {
			return err
		}
	}
	if play.Rounds == 0 {
		was++ // the post at the old start may be the GM's answer to those before it
	}
	return r.tx.Retake(r.episode.ID, play.From, was)
}

// dropBefore takes the earlier posts out of the round, unless the GM has worked on one.
func (r *round) dropBefore(position int64) error {
	work := &r.draft.Work
	for _, p := range slices.Clone(work.Posts) {
		if p.Position >= position {
			continue
		}
		workedOn := func(e storage.Entry) bool {
			return e.Post == p.ID && (e.ByGM || !e.Correction.IsZero() || wordsByEntry(r.draft.Story)[e.Source] != nil)
		}
		if slices.ContainsFunc(work.Entries, workedOn) {
			return msg.Err("draft.start-drops-work", "author", p.Author.Name, "post", p.ID)
		}
		if err := r.unlist(p.ID); err != nil {
			return err
		}
	}
	asksAboutDropped := func(n storage.Notice) bool { return n.Kind == storage.ByHand && n.Position <= position }
	work.Notices = slices.DeleteFunc(work.Notices, asksAboutDropped)
	r.index = index{}
	return nil
}

// FollowGMs moves a start that was put at the last post of one who has turned out to be no GM.
func (s *Service) FollowGMs(ctx context.Context, episode int64) error {
	mistaken, err := look(ctx, s, episode, func(r *round) (bool, error) {
		play := r.episode.Play
		if !r.isOpen() || r.episode.Settings.Since != storage.SinceGM || play.Rounds > 0 || play.From == 0 {
			return false, nil
		}
		posts, err := r.tx.PostsBefore(episode, play.From+1, 1)
		if len(posts) == 0 {
			return false, err
		}
		author, err := r.authors.Of(posts[0].Author, posts[0].AuthorID)
		return !author.GM, err
	})
	if err == nil && mistaken {
		err = s.MoveStart(ctx, episode, storage.SinceGM)
	}
	if msg.Is(err, "draft.start-drops-work") || msg.Is(err, "draft.not-begun") || msg.Is(err, "poll.start-in-history") {
		return nil // the start stays, and the GM can move it
	}
	return err
}
