package login

import (
	"context"

	"arbiter/internal/desk/access"
	"arbiter/storage"
)

// Rights returns what a GM may see.
func (s *Service) Rights(ctx context.Context, l storage.Login) (access.Rights, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (access.Rights, error) { return access.Of(tx, l) })
}
