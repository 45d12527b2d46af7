package draft

import (
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Amend puts a correcting entry in the draft. It reaches the ledger, and its
// note the players, with the reply. With revoke, the effects of the approved
// ruling that the amendment's Source names are reversed before its own.
func Amend(amendment game.Amendment, revoke bool) Edit {
	return func(r *round) error {
		if strings.TrimSpace(amendment.Note) == "" {
			return msg.Err("draft.no-note")
		}
		state, err := r.state(Whole)
		if err != nil {
			return err
		}
		if amendment.Effects, err = r.resolve(state, amendment.Effects); err != nil {
			return err
		}
		if amendment.Source != "" || revoke {
			ruling, number, err := r.approvedRuling(amendment.Source)
			if err != nil {
				return err
			}
			amendment.Round = number
			if revoke {
				amendment.Effects = append(game.Reverse(ruling.Effects), amendment.Effects...)
			}
		}
		r.draft.Work.Amendments = append(r.draft.Work.Amendments, amendment)
		return nil
	}
}

// Unamend removes the draft's amendment at an index.
func Unamend(index int) Edit {
	return func(r *round) error {
		work := &r.draft.Work
		if index < 0 || index >= len(work.Amendments) {
			return msg.Err("draft.no-amendment", "n", index+1)
		}
		work.Amendments = slices.Delete(work.Amendments, index, index+1)
		return nil
	}
}

func (r *round) approvedRuling(source string) (ruling game.Ruling, number int, err error) {
	heads, err := r.tx.Drafts(r.episode.ID, storage.DraftApproved, storage.DraftPosted)
	if err != nil {
		return ruling, 0, err
	}
	for _, head := range slices.Backward(heads) {
		d, err := r.tx.Draft(head.ID)
		if err != nil {
			return ruling, 0, err
		}
		if found := rulingOf(d.Reply.Verdict, source); found != nil {
			return *found, d.Reply.Round, nil
		}
	}
	return ruling, 0, msg.Err("draft.no-old-ruling", "source", source)
}
