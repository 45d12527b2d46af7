package draft

import (
	"cmp"
	"context"
	"slices"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// MoveStart changes where ruling begins. Answered tags stay answered, and one
// that leaves the draft keeps its slot, and so its dice, should it come back.
func (s *Service) MoveStart(ctx context.Context, episode int64, since storage.Since) error {
	if !slices.Contains([]storage.Since{storage.SinceGM, storage.SinceStart, storage.SinceNow}, since) {
		return msg.Err("draft.bad-start", "since", string(since))
	}
	_, err := s.inEpisode(ctx, episode, func(r *round) error {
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
	work.Notices = slices.DeleteFunc(work.Notices, func(n storage.Notice) bool { return n.Kind == storage.ByHand && n.Position <= position })
	r.index = index{}
	return nil
}

// FollowGMs moves a start that was put at the last post of one who has turned out to be no GM.
func (s *Service) FollowGMs(ctx context.Context, episode int64) error {
	mistaken, err := storage.Get(ctx, s.store, func(tx *storage.Tx) (bool, error) {
		r, err := s.load(tx, episode)
		if err != nil || !r.isOpen() || r.episode.Settings.Since != storage.SinceGM || r.episode.Play.Rounds > 0 || r.episode.Play.From == 0 {
			return false, err
		}
		posts, err := tx.PostsBefore(episode, r.episode.Play.From+1, 1)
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
