package episode

import (
	"context"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

// Closed is the result of Close.
type Closed struct {
	// Reveal is the line with the last keys, for the GM to post.
	Reveal   string
	Files    []string
	Warnings []msg.Text
	// Unarchived is why some file could not be written. The episode is closed all the same.
	Unarchived error
}

// Close ends an episode, reveals its last keys, and writes its archives.
func (s *Service) Close(ctx context.Context, id int64, closing draft.Closing) (closed Closed, err error) {
	if err := s.Drafts.Close(ctx, id, closing); err != nil {
		return closed, err
	}
	if closed.Reveal, err = s.DiceLine(ctx, id); err != nil {
		return closed, err
	}
	closed.Files, closed.Warnings, err = s.Archives.SaveClosed(ctx, id)
	if err != nil {
		closed.Unarchived = msg.Err("archive.unarchived", "id", id, "cause", err)
	}
	return closed, nil
}

// DiceLine is the line for the GM to post: the hashes of an open episode's keys, or a closed one's last keys.
func (s *Service) DiceLine(ctx context.Context, id int64) (string, error) {
	var e storage.Episode
	c, err := storage.Get(ctx, s.Store, func(tx *storage.Tx) (c storage.Campaign, err error) {
		if e, err = tx.Episode(id); err != nil {
			return c, err
		}
		return tx.Campaign(e.Campaign)
	})
	if err != nil {
		return "", err
	}
	// Without the key of an earlier closing, which the GM may not have posted, a new one would look like a swap.
	var earlier string
	for _, key := range e.Play.Revealed {
		earlier += render.Reveal(game.Reveal{Private: key}, c.Settings.Language) + "\n"
	}
	if e.Closed.IsZero() {
		return earlier + render.Commitment(draft.Commitment(e), c.Settings.Language), nil
	}
	keys, err := s.Drafts.LastKeys(ctx, id)
	return earlier + render.Reveal(keys, c.Settings.Language), err
}
