package draft

import (
	"context"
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
		state, _ := r.amendedState()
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

// amendedState is the episode's state with the draft's amendments, and those as they fit that state.
func (r *round) amendedState() (game.State, []game.Amendment) {
	state, fitted := r.state(), slices.Clone(r.draft.Work.Amendments)
	for i := range fitted {
		fitted[i].Effects = r.carryOut(&state, fitted[i].Effects)
	}
	return state, fitted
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
			approval, err := r.tx.ApprovalOf(d.Episode, d.ID)
			now := rulingOf(d.Reply.WithEffects(approval.Effects).Verdict, source)
			return oldRuling{Ruling: *now, round: d.Reply.Round, revoked: revoked}, err
		}
		later = append(later, d.Reply.Amendments...)
	}
	return oldRuling{}, msg.Err("draft.no-old-ruling", "source", source)
}

// Revoked returns the sources of the rulings, among those of some rounds, that a later round or the open draft revokes.
func Revoked(tx *storage.Tx, episode int64, rounds ...storage.Draft) (map[string]bool, error) {
	amendments, err := tx.Amendments(episode)
	revoked := map[string]bool{}
	for _, d := range rounds {
		for _, amendment := range amendments {
			if ruling := rulingOf(d.Reply.Verdict, amendment.Source); ruling != nil && revokes(amendment, *ruling) {
				revoked[ruling.Source] = true
			}
		}
	}
	return revoked, err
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

// OldRuling returns a ruling of one of an episode's approved rounds, with its effects in the present names, and that round's number.
func (s *Service) OldRuling(ctx context.Context, episode int64, source string) (game.Ruling, int, error) {
	old, err := look(ctx, s, episode, func(r *round) (oldRuling, error) { return r.approvedRuling(source) })
	return old.Ruling, old.round, err
}
