package episode

import (
	"context"
	"slices"

	"arbiter/storage"
)

// WithMaps lists the episodes of every campaign that have a map to copy, the latest first.
func (s *Service) WithMaps(ctx context.Context) ([]storage.Episode, error) {
	episodes, err := storage.Get(ctx, s.Store, func(tx *storage.Tx) ([]storage.Episode, error) { return tx.Episodes(0) })
	slices.Reverse(episodes)
	return slices.DeleteFunc(episodes, func(e storage.Episode) bool { return e.Play.Map == nil }), err
}
