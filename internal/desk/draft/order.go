package draft

import (
	"cmp"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// InOrder returns the rulings that answer a draft's declarations, in the order ruled.
func InOrder(d storage.Draft) []game.Ruling {
	answers := answersOf(d)
	return slices.DeleteFunc(slices.Clone(d.Reply.Verdict.Rulings), func(r game.Ruling) bool { return answers.rulings[r.Source] == nil })
}

// Shift rules an action one place earlier, or with down later, on the same dice.
func Shift(source string, down bool) Edit {
	return onEntry(source, func(r *round, _ *storage.Entry) error {
		var order []string
		for _, ruling := range InOrder(r.draft) {
			order = append(order, ruling.Source)
		}
		from := slices.Index(order, source)
		to := from - 1
		if down {
			to = from + 1
		}
		if from < 0 {
			return r.noRuling(source)
		} else if to < 0 || to == len(order) {
			return msg.Err("turn.at-the-edge", "source", source)
		}
		order[from], order[to] = order[to], order[from]
		r.draft.Work.Order = order
		return nil
	})
}

// UsualOrder takes back every Shift.
func UsualOrder() Edit {
	return func(r *round) error {
		r.draft.Work.Order = nil
		return nil
	}
}

// SetInitiative declares the scene's initiative, such as "d20 + dex", in place of any that the draft
// has declared. With no rule it ends the initiative.
func SetInitiative(rule string) Edit {
	return func(r *round) error {
		declared := false
		for _, ruling := range InOrder(r.draft) {
			if ruling.Move.ID == game.InitiativeMove && r.entry(ruling.Source).ByGM {
				if err := Withdraw(ruling.Source)(r); err != nil {
					return err
				}
				declared = true
			}
		}
		r.draft.Work.Order = nil
		if rule == "" && declared && !r.state().HasInitiative() {
			return nil
		}
		lang := r.campaign.Settings.Language
		text := msg.T("turn.initiative").In(lang) + "; " + cmp.Or(rule, msg.T("rules.no").In(lang))
		return Declare("", game.Reading{Kind: game.ActionTag, Text: text}, false)(r)
	}
}
