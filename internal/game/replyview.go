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
		ruling.Prompts, ruling.Spans, ruling.Terms = nil, nil, slices.Clone(ruling.Terms)
		for i, term := range ruling.Terms {
			ruling.Terms[i] = term.Public()
		}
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

// WithEffects returns the reply with its own effects as the ledger now gives them, which may be under other names.
func (r Reply) WithEffects(ledger []Effect) Reply {
	if len(ledger) != len(r.Effects()) {
		return r
	}
	take := func(own *[]Effect) {
		if n := len(*own); n > 0 {
			*own, ledger = ledger[:n:n], ledger[n:]
		}
	}
	r.Amendments, r.Verdict.Rulings = slices.Clone(r.Amendments), slices.Clone(r.Verdict.Rulings)
	for i := range r.Amendments {
		take(&r.Amendments[i].Effects)
	}
	for i := range r.Verdict.Rulings {
		take(&r.Verdict.Rulings[i].Effects)
	}
	if r.Verdict.Battle != nil {
		r.Verdict.Battle = new(*r.Verdict.Battle)
		take(&r.Verdict.Battle.Effects)
	}
	return r
}

// Told returns one entry of a ledger as players may know it.
func Told(effects []Effect) []Effect { return unseenChanges{}.tell(effects, false) }

// Secret reports whether the effect is private, or opens or closes a choice that players do not see.
func (e Effect) Secret() bool { return e.Private || e.Choice != nil && e.Choice.secret() }

func (c Choice) secret() bool { return c.Private || c.ForGM }

// unseenChanges sums the private effects so far.
type unseenChanges map[topic]int

func (u unseenChanges) tell(effects []Effect, private bool) (public []Effect) {
	for _, e := range effects {
		if private || e.Secret() {
			u[e.topic()] += e.Delta
			continue
		}
		if !e.Set {
			e.Before, e.Unseen = e.Before-e.Unseen-u[e.topic()], 0
		}
		public = append(public, e.withoutSecrets())
	}
	return public
}
