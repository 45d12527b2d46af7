package boards

import (
	"context"

	"arbiter/internal/config"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// SelectorsIn returns the selectors that an address is read by, within the caller's transaction.
func (s *Service) SelectorsIn(tx *storage.Tx, address string) (map[string]string, error) {
	saved, err := s.SavedIn(tx)
	return saved.At(address).Selectors, err
}

// SetSelectors saves a board's selectors, and returns those that it had.
func (s *Service) SetSelectors(ctx context.Context, root string, selectors map[string]string) (before map[string]string, err error) {
	if file, _ := s.Config.Forum(root); file.Selectors != nil {
		return nil, msg.Err("layout.locked")
	}
	err = s.Change(ctx, root, func(board *storage.Board, _ *storage.Secret) error {
		before, board.Selectors = board.Selectors, selectors
		return nil
	})
	return before, err
}

// TopicOn returns the address of a topic that is watched on a board, or "".
func (s *Service) TopicOn(ctx context.Context, root string) (string, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (address string, err error) {
		episodes, err := tx.Episodes(0)
		for _, e := range episodes {
			if config.Covers(root, e.URL) && (address == "" || e.Closed.IsZero()) {
				address = e.URL
			}
		}
		return address, err
	})
}
