package game

import (
	"slices"

	"arbiter/internal/dice"
)

// Public returns what players may know of the reply: nothing private, and
// nothing meant for the GM. Its effects tell the round as if the private ones
// had not happened, so that no "before" gives one away.
func (r Reply) Public() Reply {
	r = r.Veiled()
	r.Unread = without(r.Unread, func(u Unread) bool { return u.Private })
	unseen := unseenChanges{}
	r.Amendments = slices.Clone(r.Amendments)
	for i, a := range r.Amendments {
		r.Amendments[i].Effects = unseen.tell(a.Effects, false)
	}
	whole, story := r.Verdict, r.Story
	r.Verdict, r.Story.After, r.Story.Instead = Verdict{Initiative: whole.Initiative}, nil, nil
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
		if story.Replaces(ruling.Source) {
			ruling.Result = nil
		}
		ruling.Telling = nil
		r.Verdict.Rulings = append(r.Verdict.Rulings, ruling)
		carryWords(&r.Story.After, story.After, ruling.Source)
		carryWords(&r.Story.Instead, story.Instead, ruling.Source)
	}
	if whole.Battle != nil {
		r.Verdict.Battle = whole.Battle.SeenBy(Everyone)
		r.Verdict.Battle.Effects = unseen.tell(whole.Battle.Effects, false)
	}
	return r
}

// Replaces reports whether the GM's words stand in place of a ruling's stock sentences, or of its whole group's.
func (n Narration) Replaces(source string) bool {
	return n.Instead[source] != "" || n.Instead[DeclarationOf(source)] != ""
}

// carryWords copies the GM's words on a ruling, and on its group.
func carryWords(to *map[string]string, from map[string]string, source string) {
	for _, key := range []string{source, DeclarationOf(source)} {
		if from[key] == "" {
			continue
		}
		if *to == nil {
			*to = map[string]string{}
		}
		(*to)[key] = from[key]
	}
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
