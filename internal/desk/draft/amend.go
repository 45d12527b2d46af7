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
		state, err := r.amendedState()
		if err != nil {
			return err
		}
		added := amendment
		var reversed []game.Effect
		if added.Source != "" || revoke {
			old, err := r.approvedRuling(added.Source)
			if err != nil {
				return err
			}
			if revoke && old.revoked {
				return msg.Err("draft.revoked-already", "source", added.Source)
			}
			added.Round, added.Revokes = old.round, revoke
			if revoke {
				reversed = r.carryOut(&state, game.Reverse(old.Effects))
			}
		}
		own, err := r.admit(&state, amendment.Effects)
		if err != nil {
			return err
		}
		added.Effects = append(reversed, own...)
		r.draft.Work.Amendments = append(r.draft.Work.Amendments, added)
		return nil
	}
}

// amendedState is the episode's state with the draft's amendments, which it fits to that state.
func (r *round) amendedState() (game.State, error) {
	state, err := r.state(Whole)
	if err != nil {
		return state, err
	}
	amendments := r.draft.Work.Amendments
	for i := range amendments {
		amendments[i].Effects = r.carryOut(&state, amendments[i].Effects)
	}
	return state, nil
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

// oldRuling is a ruling of an approved round.
type oldRuling struct {
	game.Ruling
	round int
	// revoked is set if a later round, or the open draft, reverses it.
	revoked bool
}

func (r *round) approvedRuling(source string) (oldRuling, error) {
	heads, err := r.tx.Drafts(r.episode.ID, storage.DraftApproved, storage.DraftPosted)
	if err != nil {
		return oldRuling{}, err
	}
	later := slices.Clone(r.draft.Work.Amendments)
	for _, head := range slices.Backward(heads) {
		d, err := r.tx.Draft(head.ID)
		if err != nil {
			return oldRuling{}, err
		}
		if found := rulingOf(d.Reply.Verdict, source); found != nil {
			revoked := slices.ContainsFunc(later, func(a game.Amendment) bool { return revokes(a, *found) })
			return oldRuling{Ruling: *found, round: d.Reply.Round, revoked: revoked}, nil
		}
		later = append(later, d.Reply.Amendments...)
	}
	return oldRuling{}, msg.Err("draft.no-old-ruling", "source", source)
}

// revokes reports whether the amendment reverses the ruling. One stored in format 7
// may lack the flag, and is then known by its effects.
func revokes(a game.Amendment, ruling game.Ruling) bool {
	if a.Source != ruling.Source {
		return false
	}
	if a.Revokes {
		return true
	}
	reversed := game.Reverse(ruling.Effects)
	alike := func(x, y game.Effect) bool {
		return x.Kind == y.Kind && x.Actor == y.Actor && x.Key == y.Key && x.Delta == y.Delta
	}
	return len(reversed) > 0 && len(a.Effects) >= len(reversed) && slices.EqualFunc(a.Effects[:len(reversed)], reversed, alike)
}

// withdraw tells the players, once, that an undone reply which they may have read no longer stands.
func (r *round) withdraw(undone storage.Draft) {
	work := &r.draft.Work
	told := slices.ContainsFunc(work.Amendments, func(a game.Amendment) bool {
		return a.Withdraws != "" && a.Round == undone.Reply.Round
	})
	if !told {
		note := msg.T("draft.undone-note", "round", undone.Reply.Round).In(r.campaign.Settings.Language)
		work.Amendments = append(work.Amendments, game.Amendment{Round: undone.Reply.Round, Note: note, Withdraws: undone.Mark})
	}
}
