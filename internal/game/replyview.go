package game

import (
	"slices"

	"arbiter/internal/dice"
)

// Public returns what players may know of the reply: nothing private, and
// nothing meant for the GM. Its effects tell the round as if the private ones
// had not happened, so that no "before" gives one away.
func (r Reply) Public() Reply {
	unseen := unseenChanges{}
	r.Amendments = slices.Clone(r.Amendments)
	for i, a := range r.Amendments {
		r.Amendments[i].Effects = unseen.tell(a.Effects, false)
	}
	whole, after := r.Verdict, r.Story.After
	r.Verdict, r.Story.After = Verdict{}, nil
	for _, ruling := range whole.Rulings {
		ruling.Effects = unseen.tell(ruling.Effects, ruling.Private)
		if ruling.Private {
			continue
		}
		ruling.Prompts = nil
		ruling.Rolls = without(ruling.Rolls, func(roll dice.Roll) bool { return roll.Private })
		ruling.Choices = without(ruling.Choices, Choice.secret)
		r.Verdict.Rulings = append(r.Verdict.Rulings, ruling)
		if words := after[ruling.Source]; words != "" {
			if r.Story.After == nil {
				r.Story.After = map[string]string{}
			}
			r.Story.After[ruling.Source] = words
		}
	}
	if whole.Battle != nil {
		r.Verdict.Battle = whole.Battle.SeenBy(Everyone)
		r.Verdict.Battle.Effects = unseen.tell(whole.Battle.Effects, false)
	}
	return r
}

// Effects lists, in order, what approving the reply adds to the ledger.
func (r Reply) Effects() (effects []Effect) {
	for _, amendment := range r.Amendments {
		effects = append(effects, amendment.Effects...)
	}
	return append(effects, r.Verdict.Effects()...)
}

// Secret reports whether the effect is private, or opens or closes a choice that players do not see.
func (e Effect) Secret() bool { return e.Private || e.Choice != nil && e.Choice.secret() }

func (c Choice) secret() bool { return c.Private || c.ForGM }

// unseenChanges sums the private effects so far by their kind, actor and key.
type unseenChanges map[[3]string]int

func (u unseenChanges) tell(effects []Effect, private bool) (public []Effect) {
	for _, e := range effects {
		subject := [3]string{string(e.Kind), e.Actor, e.Key}
		if private || e.Secret() {
			u[subject] += e.Delta
			continue
		}
		e.Before -= u[subject]
		public = append(public, e)
	}
	return public
}
