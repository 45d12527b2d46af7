package access

import (
	"cmp"
	"context"
	"time"

	"arbiter/ingest"
	"arbiter/internal/desk/poll"
	"arbiter/storage"
)

const lookLimit = 20 * time.Second

// Address refuses a page of a topic that belongs to an episode which the login may not see, even one in the bin.
// It refuses every section, whose topics may be anybody's. With mayShareDice, a dice topic passes.
func (r Rights) Address(ctx context.Context, store *storage.Store, reader ingest.Reader, address string, mayShareDice bool) error {
	look, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	page, err := reader.Read(look, address)
	if err != nil {
		return err
	}
	if page.IsSection {
		return r.Everything()
	}
	return store.Read(ctx, func(tx *storage.Tx) error {
		holders, err := tx.Copies(storage.EpisodeTopic{URL: cmp.Or(page.Canonical, address)})
		if err != nil {
			return err
		}
		for _, held := range holders {
			isShared := mayShareDice && held.Role == storage.Dice
			if err := r.Episode(held.Episode); err != nil && !isShared {
				return err
			}
		}
		// The same topic can have several addresses.
		episodes, err := tx.Episodes(0)
		for _, e := range episodes {
			if refusal := r.Episode(e.ID); refusal != nil {
				if same, err := poll.IsTopicOf(tx, e, page); err != nil || same {
					return cmp.Or(err, refusal)
				}
			}
		}
		return err
	})
}
