package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// withdraw tells the players, once, that an undone reply which they may have read no longer stands.
func (r *round) withdraw(undone storage.Draft) {
	work := &r.draft.Work
	told := find(work.Amendments, func(a game.Amendment) bool { return a.Withdraws != "" && a.Round == undone.Reply.Round })
	if told != nil {
		told.Withdraws = undone.Mark // the last that they have read
		return
	}
	note := msg.T("draft.undone-note").In(r.campaign.Settings.Language)
	work.Amendments = append(work.Amendments, game.Amendment{Round: undone.Reply.Round, Note: note, Withdraws: undone.Mark})
}

// tellLostDice has the note on a withdrawn reply name those whose published dice no longer count.
func (r *round) tellLostDice() error {
	reply := &r.draft.Reply
	for i, a := range reply.Amendments {
		if a.Withdraws == "" {
			continue
		}
		withdrawn, err := r.markedReply(a.Withdraws)
		if errors.Is(err, storage.ErrNotFound) { // an archive need not hold it
			continue
		} else if err != nil {
			return err
		}
		if lost := lostDice(withdrawn.Reply.Public().Verdict, reply.Public().Verdict, reply.Lang); lost != nil {
			reply.Amendments[i].Note = msg.T("draft.undone-but", "rolls", strings.Join(lost, "; ")).In(reply.Lang)
		}
	}
	return nil
}

// lostDice words the rolls of then that have been withdrawn, or have given way to others. A die
// that is merely no longer needed, as damage is after a miss, is not among them.
func lostDice(then, now game.Verdict, lang msg.Lang) (lost []string) {
	for _, old := range then.Rulings {
		var standing []dice.Roll
		if ruling := rulingOf(now, old.Source); ruling != nil {
			standing = ruling.Rolls
		}
		gone, added := unmatched(old.Rolls, standing), unmatched(standing, old.Rolls)
		onlySpared := len(gone) < len(old.Rolls) && len(added) == 0
		if len(gone) == 0 || onlySpared {
			continue
		}
		var names []string
		for _, roll := range gone {
			names = append(names, roll.Die())
		}
		lost = append(lost, fmt.Sprintf("%s — %s (%s)", old.Actor, old.Move.Name.In(lang), strings.Join(slices.Compact(names), ", ")))
	}
	return lost
}

// unmatched returns the rolls whose stream is not among the others'.
func unmatched(rolls, others []dice.Roll) []dice.Roll {
	return slices.DeleteFunc(slices.Clone(rolls), func(roll dice.Roll) bool {
		return slices.ContainsFunc(others, func(other dice.Roll) bool { return streamOf(other) == streamOf(roll) })
	})
}
