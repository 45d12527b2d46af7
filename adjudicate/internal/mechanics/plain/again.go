package plain

import (
	"cmp"
	"encoding/json"
	"slices"

	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// The ways to improve a roll, and the owner of its figures in formulas.
const (
	reroll = "reroll"
	addTo  = "add"
	last   = "last"
)

// What is kept with a last roll, beside its scope.
const (
	ownRoll     = "own roll"
	rollEffects = "effects"
	fallenTier  = "tier"
	spentOn     = "spent "
	improved    = "improved"
)

var lastFigures = []string{total, natural, margin, against, fallenTier, improved}

func (s *scope) keepRoll(fallen int, effects []game.Effect) {
	done, _ := json.Marshal(effects) // they are stored as JSON anyway
	s.numbers[fallenTier], s.names[rollEffects] = fallen, string(done)
	s.KeepRoll(s.numbers, s.names)
}

func forgetRolls(a *rules.Act) {
	for _, c := range slices.Clone(a.State.LastRolls) {
		a.Withdraw(c)
	}
}

// improves reports whether the move applies to a roll of another, which the rules may since have lost.
func (m *move) improves(first *move) bool {
	return first != nil && first.own != nil && first.tiers != nil && (m.def.After == nil || slices.Contains(m.def.After, first.def.ID))
}

// improve rules a move that pays to reroll, or to add to, the actor's last roll.
func (m *move) improve(a *rules.Act, moves map[string]*move) error {
	kept := a.LastRoll()
	if kept == nil || !m.improves(moves[kept.Move]) {
		return a.RefuseWith("no-last-roll", msg.T("plain.no-last-roll", "actor", a.Ruling.Actor, "move", a.Move.Label()), nil)
	}
	if kept.Numbers[spentOn+m.def.ID] > 0 && !m.def.Repeat {
		return a.RefuseWith("used-up", msg.T("plain.again-once", "actor", a.Ruling.Actor, "move", a.Move.Label()), nil)
	}
	figures := map[string]int{}
	for _, figure := range lastFigures {
		figures[last+"."+figure] = kept.Numbers[figure]
	}
	a.Private = a.Private || kept.Private
	price, err := m.begin(a, figures)
	if err != nil {
		return err
	}
	first, s := moves[kept.Move], scopeOf(a, *kept)
	t, err := m.improvement(price, s, first)
	if err != nil || price.err != nil {
		return cmp.Or(price.err, err)
	}
	price.say(m.said)
	price.apply(m.effects)
	s.numbers[spentOn+m.def.ID]++
	s.numbers[improved]++
	return cmp.Or(price.err, first.retry(s, t, *kept))
}

// improvement returns the dice to roll, and adds to the last roll's scope what needs none.
func (m *move) improvement(price, s *scope, first *move) (t throw, err error) {
	if m.def.Again == reroll {
		if t.own, err = dice.Parse(s.names[ownRoll]); err != nil {
			return t, err
		}
		t.own, err = t.own.With(func(name string) (int, error) { return s.Actor.Values[first.own.keys[name]], nil })
		s.numbers[added] += s.ModifierTerms()
		if err == nil {
			first.showFormula(s, t)
		}
		return t, err
	}
	before := game.Term{ID: last, Label: msg.T("plain.last-total"), Value: s.numbers[total]}
	s.numbers[natural] += s.Term(before) - before.Value
	s.numbers[added] += m.addends(price) + s.ModifierTerms()
	if m.own != nil {
		more, err := m.own.bind(price)
		return throw{extras: []extraDice{{more, extra, m.def.Label()}}}, err
	}
	return t, nil
}

// retry tries a kept roll's tiers again, and puts what follows in place of what followed before.
func (m *move) retry(s *scope, t throw, kept game.Choice) error {
	paid := s.Move
	s.Move, s.Target, s.Ruling.Target = m.def, s.State.Actor(kept.Target), kept.Target
	defer func() { s.Move = paid }()
	if m.aimed && s.Target == nil {
		return s.RefuseWith("unknown-name", msg.T("rules.unknown-name", "name", kept.Target), nil)
	}
	fallen, err := m.settle(s, t)
	if err != nil || s.err != nil || s.OddsOnly {
		return cmp.Or(s.err, err)
	}
	var effects []game.Effect
	if err := json.Unmarshal([]byte(s.names[rollEffects]), &effects); err != nil {
		return err
	}
	// Damage that was rolled is not rolled again for the same outcome.
	if fallen != kept.Numbers[fallenTier] || !m.rollsEffects {
		s.TakeBack(effects)
		effects = m.conclude(s, fallen)
	}
	s.keepRoll(fallen, effects)
	return s.err
}
