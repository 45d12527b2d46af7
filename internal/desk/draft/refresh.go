package draft

import (
	"context"
	"errors"
	"time"

	"arbiter/internal/desk/access"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// maxPosts bounds a round, so that ruling a long topic from its start stays
// quick. Later posts wait for the next draft.
const maxPosts = 1000

// Refresh brings an episode's open draft up to date with its stored posts,
// opening one if there is something to answer.
func (s *Service) Refresh(ctx context.Context, episode int64) error {
	_, err := s.plan(ctx, episode, (*round).gather)
	if err != nil || s.Refreshed == nil {
		return err
	}
	return s.Refreshed(ctx, episode)
}

var errRoundFull = errors.New("the round is full")

// gather takes in the posts that are new, edited or deleted since it last ran.
func (r *round) gather() error {
	if !r.episode.Play.Begun && r.isOpen() {
		if err := r.beginOnceRead(); err != nil || !r.episode.Play.Begun {
			return err
		}
	}
	if err := r.tx.ClearDirtyBefore(r.episode.ID, r.episode.Play.From); err != nil {
		return err
	}
	err := r.tx.EachDirtyPost(r.episode.ID, r.episode.Play.From, func(p storage.Post) error {
		if _, seen := r.seen[p.Row]; seen {
			return nil
		}
		if listed := r.draft.Work.Posts; len(listed) >= maxPosts && p.Position > listed[len(listed)-1].Position {
			return errRoundFull
		}
		return r.take(p)
	})
	if err != nil && !errors.Is(err, errRoundFull) {
		return err
	}
	return r.offerReposts()
}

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
