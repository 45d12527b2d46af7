package plain

import (
	"cmp"
	"maps"
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func (m *move) rule(a *rules.Act) error {
	s, err := m.begin(a, nil)
	if err != nil {
		return err
	}
	var t throw
	if m.own != nil {
		if t, err = m.prepare(s); err != nil {
			return cmp.Or(s.err, err)
		}
	}
	fallen, err := m.settle(s, t)
	if err != nil || s.err != nil || a.OddsOnly {
		return cmp.Or(s.err, err)
	}
	for _, other := range s.System.Mechanics {
		if other.AfterRoll != nil && t.own != nil && s.Actor != nil && m.tiers != nil {
			other.AfterRoll(s.Act, s.names[stat], m.tiers[fallen].ID)
		}
	}
	s.say(m.said)
	effects := m.conclude(s, fallen)
	if m.keepsRoll && t.own != nil && m.tiers != nil && s.Actor != nil {
		s.names[ownRoll] = t.own.String()
		s.keepRoll(fallen, effects)
	}
	return s.err
}

// begin checks that the move can be made. figures are any that its formulas know beforehand.
func (m *move) begin(a *rules.Act, figures map[string]int) (s *scope, err error) {
	if m.aimed && a.Target == nil {
		_, err := a.Words().FindActor(a.Ruling.Target)
		return nil, err
	}
	if clock := a.Clause(rules.ClockClause).Text; clock != "" {
		if _, _, found := a.Clock(clock); !found {
			return nil, a.RefuseClock(clock, a.Words().Without(a.Clause(rules.ClockClause).Written))
		}
	}
	for _, g := range a.Given {
		if g.Claimed && !a.Author.GM && !a.IsCalledFor() && a.Correction.Reading == nil {
			a.Claim()
			a.Question("claimed", msg.T("plain.claimed", "clause", phrase.Short(g.Written)), a.Words().Without(g.Written))
		}
	}
	s = newScope(a, figures)
	if s.names[stat], err = statOf(a); err != nil {
		return nil, err
	}
	if s.names[stat] != "" && a.Move.ID == a.Book.GeneralMove { // its own name says nothing of what was tried
		a.Ruling.Move.Name = msg.T("plain.move-with-stat", "move", a.Move.Label(), "stat", a.Book.ValueLabel("", s.names[stat]))
	}
	for _, r := range m.requires {
		if !r.holds.holds(s) && s.err == nil {
			return nil, a.RefusePrompting("not-now", s.fill(r.text), s.fill(r.prompt), nil)
		}
	}
	return s, nil
}

// settle rolls, if there are dice, and returns the place of the tier that counts.
func (m *move) settle(s *scope, t throw) (fallen int, err error) {
	roll := func() string {
		if m.own != nil {
			err = m.roll(s, t)
		}
		if m.tiers == nil {
			return ""
		}
		return m.tiers[m.tierOf(s)].ID
	}
	if m.tiers == nil {
		roll()
		return 0, err
	}
	odds := m.odds(s, t)
	if s.err != nil {
		return 0, s.err
	}
	outcome, _ := s.Decide(odds, roll)
	return slices.IndexFunc(m.tiers, func(t tier) bool { return t.ID == outcome }), err
}

// conclude does all that follows from the roll, and returns the effects of that.
func (m *move) conclude(s *scope, fallen int) []game.Effect {
	first := len(s.Ruling.Effects)
	s.apply(m.effects)
	if m.tiers == nil {
		for _, c := range s.Move.Choices {
			m.offer(s, c.ID, 1)
		}
		return s.Ruling.Effects[first:]
	}
	t := m.tiers[fallen]
	s.say(t.text)
	if !t.Prompt.IsZero() {
		s.Remind(s.fill(t.prompt))
	}
	s.apply(t.effects)
	if t.Choice != "" {
		s.Ruling.Picks = new(max(t.Picks, 1))
		m.offer(s, t.Choice, *s.Ruling.Picks)
	}
	return s.Ruling.Effects[first:]
}

func (m *move) offer(s *scope, kind string, picks int) {
	c := s.Offer(kind, picks)
	c.Numbers, c.Names = maps.Clone(s.numbers), maps.Clone(s.names)
	chosen, _ := s.Choose(c)
	for _, id := range chosen {
		s.apply(m.options[[2]string{kind, id}])
	}
}

func (m *move) resume(a *rules.Act, c game.Choice) error {
	if m.aimed && a.Target == nil {
		a.Doubt("orphan-choice", msg.T("rules.orphan-choice", "choice", c.Prompt), nil)
		return nil
	}
	s := scopeOf(a, c)
	for _, id := range c.Chosen {
		s.apply(m.options[[2]string{c.Kind, id}])
	}
	return s.err
}
