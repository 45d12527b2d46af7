package publish

import (
	"context"
	"errors"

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

// boardOf returns the settings of the board that a reply goes to.
func (s *Service) boardOf(tx *storage.Tx, id int64) (Board, error) {
	reply, err := tx.DraftHead(id)
	if err != nil {
		return Board{}, err
	}
	episode, episodeErr := tx.Episode(reply.Episode)
	saved, err := s.Boards.SavedIn(tx)
	return saved.At(episode.URL), errors.Join(episodeErr, err)
}

// Progress tells how a draft stands on its way to the forum.
func (s *Service) Progress(ctx context.Context, id int64) (Progress, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (Progress, error) { return s.progress(tx, id) })
}

func (s *Service) progress(tx *storage.Tx, id int64) (Progress, error) {
	board, err := s.boardOf(tx, id)
	if err != nil {
		return Progress{}, err
	}
	return ProgressOf(tx, id, board)
}

// Unposted lists the approved replies that are not in their topics, oldest first.
func (s *Service) Unposted(ctx context.Context) ([]Progress, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) ([]Progress, error) {
		approved, err := tx.Drafts(0, storage.DraftApproved)
		replies := make([]Progress, len(approved))
		for i := 0; i < len(approved) && err == nil; i++ {
			replies[i], err = s.progress(tx, approved[i].ID)
		}
		return replies, err
	})
}

// Send is the GM's answer that a reply is not in the topic. The next pass sends it.
func (s *Service) Send(ctx context.Context, id int64) error { return s.answer(ctx, id, Send) }

// Skip is the GM's answer that Arbiter should leave a reply alone.
func (s *Service) Skip(ctx context.Context, id int64) error { return s.answer(ctx, id, Skip) }

func (s *Service) answer(ctx context.Context, id int64, record func(*storage.Tx, int64, Board) error) error {
	defer s.Poke()
	return s.Store.Write(ctx, func(tx *storage.Tx) error {
		board, err := s.boardOf(tx, id)
		if err != nil {
			return err
		}
		return record(tx, id, board)
	})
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
