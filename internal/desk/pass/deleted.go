package pass

import (
	"context"

	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// ConfirmDeleted takes the GM's word that the posts which vanished from an episode's topic are deleted, and says what came of it.
func (s *Service) ConfirmDeleted(ctx context.Context, episode int64, topic string) (said msg.Text, err error) {
	err = s.Store.Write(ctx, func(tx *storage.Tx) error {
		count, err := poll.ConfirmDeleted(tx, episode, topic)
		said = msg.T("poll.confirmed", "count", count)
		return err
	})
	if err != nil {
		return msg.Text{}, err
	}
	return said, s.Drafts.Refresh(ctx, episode)
}
