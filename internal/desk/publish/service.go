package publish

import (
	"context"

	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/draft"
	"arbiter/storage"
)

// Service answers for the approved replies that are on their way to the forum.
type Service struct {
	Store  *storage.Store
	Drafts *draft.Service
	Boards *boards.Service
	// Poke asks the daemon for a pass.
	Poke func()
}

// onReply runs work on a draft with its board's settings.
func (s *Service) onReply(ctx context.Context, id int64, transact func(context.Context, func(*storage.Tx) error) error,
	work func(*storage.Tx, int64, Board) error,
) error {
	saved, err := s.Boards.Saved(ctx)
	if err != nil {
		return err
	}
	return transact(ctx, func(tx *storage.Tx) error {
		reply, err := tx.Draft(id)
		if err != nil {
			return err
		}
		episode, err := tx.Episode(reply.Episode)
		if err != nil {
			return err
		}
		return work(tx, id, saved.At(episode.URL))
	})
}

// Progress tells how a draft stands on its way to the forum.
func (s *Service) Progress(ctx context.Context, id int64) (progress Progress, err error) {
	err = s.onReply(ctx, id, s.Store.Read, func(tx *storage.Tx, id int64, board Board) error {
		progress, err = ProgressOf(tx, id, board)
		return err
	})
	return progress, err
}

// Unposted lists the approved replies that are not in their topics, oldest first.
func (s *Service) Unposted(ctx context.Context) ([]Progress, error) {
	approved, err := storage.Get(ctx, s.Store, func(tx *storage.Tx) ([]storage.DraftHead, error) {
		return tx.Drafts(0, storage.DraftApproved)
	})
	replies := make([]Progress, len(approved))
	for i := 0; i < len(approved) && err == nil; i++ {
		replies[i], err = s.Progress(ctx, approved[i].ID)
	}
	return replies, err
}

// Send is the GM's answer that a reply is not in the topic. The next pass sends it.
func (s *Service) Send(ctx context.Context, id int64) error {
	defer s.Poke()
	return s.onReply(ctx, id, s.Store.Write, Send)
}

// Skip is the GM's answer that Arbiter should leave a reply alone.
func (s *Service) Skip(ctx context.Context, id int64) error {
	defer s.Poke()
	return s.onReply(ctx, id, s.Store.Write, Skip)
}

// IsThere is the GM's answer that a post holds the reply's next part, or with whole, all that is missing.
func (s *Service) IsThere(ctx context.Context, id int64, postID string, whole bool) error {
	progress, err := s.Progress(ctx, id)
	if err != nil {
		return err
	}
	var part draft.Part
	part.N, part.Of = progress.NextPart()
	if whole {
		part.Of = 0
	}
	defer s.Poke()
	return s.Drafts.MarkPosted(ctx, id, postID, part)
}
