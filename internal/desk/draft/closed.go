package draft

import (
	"context"
	"time"

	"arbiter/storage"
)

// lingering is how long after an episode closes its last replies are still sent and looked for.
const lingering = 7 * 24 * time.Hour

// InPlay reports whether an episode's topic is still read and posted in: it is
// open, or has just closed with an approved reply that the topic does not show.
func InPlay(tx *storage.Tx, e storage.Episode) (bool, error) {
	if e.Closed.IsZero() || tx.Now.After(e.Closed.Add(lingering)) {
		return e.Closed.IsZero(), nil
	}
	approved, err := tx.Drafts(e.ID, storage.DraftApproved)
	return len(approved) > 0, err
}

// afterClosing runs work on a closed episode. Its round is not saved, so no draft opens.
func (s *Service) afterClosing(ctx context.Context, episode int64, work func(*round) error) error {
	return s.store.Write(ctx, func(tx *storage.Tx) error {
		r, err := s.load(tx, episode)
		if err != nil {
			return err
		}
		return work(r)
	})
}

// findReplies looks in the new posts for replies alone.
func (r *round) findReplies() error {
	for {
		posts, err := r.tx.DirtyPosts(r.episode.ID, 100)
		if err != nil || len(posts) == 0 {
			return err
		}
		for _, p := range posts {
			author, err := r.author(p.Author, p.AuthorID)
			if err != nil {
				return err
			}
			if _, err := r.takeReply(p, author); err != nil {
				return err
			}
			if err := r.tx.SetDirty(p.Row, false); err != nil {
				return err
			}
		}
	}
}
