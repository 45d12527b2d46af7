package draft

import (
	"context"
	"time"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// Closing is the GM's answer to what closing an episode asks.
type Closing struct {
	// Carry holds the ids of the changes that go into the sheets.
	Carry []string
	// DropDraft sets aside an open draft that still has actions in it.
	DropDraft bool
	GM        string
}

// Close ends an episode: its state is frozen, its keys are spent, and the chosen changes reach the sheets.
func (s *Service) Close(ctx context.Context, episode int64, closing Closing) error {
	return s.inEpisode(ctx, episode, func(r *round) error {
		if len(r.draft.Work.Entries) > 0 && !closing.DropDraft {
			return msg.Err("draft.unanswered", "id", r.draft.ID)
		}
		if r.draft.ID != 0 {
			if err := r.decide(storage.DraftRejected, closing.GM); err != nil {
				return err
			}
		}
		final := storage.FinalState{Whole: r.state(), Public: r.publicState()}
		sheets, err := r.carryOver(closing.Carry, &final)
		if err != nil {
			return err
		}
		r.episode.Play.Final, r.episode.Closed = &final, r.tx.Now
		r.episode.Play.Spent++ // its hash is public, and a reply by hand may have used it
		return r.changeSheets(sheets, carried)
	})
}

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
