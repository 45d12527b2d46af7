package plain

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func (m *move) rule(a *rules.Act) error {
	if m.aimed && a.Target == nil {
		_, err := a.Words().FindActor(a.Ruling.Target)
		return err
	}
	s := newScope(a)
	for _, r := range m.requires {
		if !r.holds.holds(s) && s.err == nil {
			return a.RefuseWith("not-now", s.fill(r.text), nil)
		}
	}
	fallen, err := m.settle(s)
	if err != nil || s.err != nil || a.OddsOnly {
		return cmp.Or(s.err, err)
	}
	s.say(a.Move.Texts["said"])
	s.apply(m.effects)
	if fallen == nil {
		for _, c := range a.Move.Choices {
			m.offer(s, c.ID, 1)
		}
		return s.err
	}
	s.say(fallen.Text)
	if !fallen.Prompt.IsZero() {
		a.Ruling.Prompts = append(a.Ruling.Prompts, s.fill(fallen.Prompt))
	}
	s.apply(fallen.effects)
	if fallen.Choice != "" {
		a.Ruling.Picks = new(max(fallen.Picks, 1))
		m.offer(s, fallen.Choice, *a.Ruling.Picks)
	}
	return s.err
}

func (s *scope) fill(text msg.Text) msg.Text {
	return text.Fill(actor, s.Ruling.Actor, target, s.Ruling.Target, total, s.numbers[total], margin, s.numbers[margin])
}

// settle rolls, if the move does, and returns the tier that counts, if it has any.
func (m *move) settle(s *scope) (*tier, error) {
	stat, err := statOf(s.Act)
	if err != nil {
		return nil, err
	}
	var expr *dice.Expr
	bonus := 0
	if m.roll != nil {
		if expr, err = m.roll.bind(s); err != nil {
			return nil, err
		}
		bonus = m.terms(s, stat)
		s.Ruling.Formula = rules.Formula(expr.String(), bonus)
		if s.Move.Under {
			s.Ruling.Formula += " ≤ " + strconv.Itoa(s.numbers[against])
		}
	}
	roll := func() string {
		if expr != nil {
			var result dice.Result
			result, err = s.RollExpr("roll", expr)
			s.rolled(result.Total, bonus)
			s.Ruling.Total = new(s.numbers[total])
		}
		return m.tierOf(s).ID
	}
	if m.tiers == nil {
		roll()
		return nil, err
	}
	odds := m.odds(s, expr, bonus)
	if s.err != nil {
		return nil, s.err
	}
	outcome, ok := s.Decide(odds, roll)
	if !ok || err != nil {
		return nil, err
	}
	for _, other := range s.System.Mechanics {
		if other.AfterRoll != nil && expr != nil && s.Actor != nil {
			other.AfterRoll(s.Act, stat, outcome)
		}
	}
	return &m.tiers[slices.IndexFunc(m.tiers, func(t tier) bool { return t.ID == outcome })], nil
}

// statOf returns the stat that the tag names, or else the move's first, or "" if it rolls none.
func statOf(a *rules.Act) (string, error) {
	switch {
	case len(a.Stats) > 1:
		return "", a.RefuseWith("too-many-stats", msg.T("rules.one-stat", "move", a.Move.Label()), a.Words().Without(a.Stats[1].Written))
	case len(a.Stats) == 1 && a.Stats[0].Times != 1:
		return "", a.RefuseWith("bad-multiplier", msg.T("rules.one-stat", "move", a.Move.Label()),
			a.Words().Reword(a.Stats[0].Written, a.Book.ValueLabel("", a.Stats[0].ID).In(a.Words().Lang())))
	case len(a.Stats) == 1:
		return a.Stats[0].ID, nil
	case len(a.Move.Stats) == 0:
		return "", nil
	case a.Move.Stats[0] == "*":
		return "", a.RefuseWith("no-stat", msg.T("rules.one-stat", "move", a.Move.Label()), nil)
	}
	return a.Move.Stats[0], nil
}

// terms returns all that is added to the roll, and notes what it must beat.
func (m *move) terms(s *scope, stat string) (bonus int) {
	if stat != "" {
		bonus += s.ValueTerm(s.Actor, stat)
	}
	for i, f := range m.add {
		if t := s.term("add:"+position(i), s.addLabel(i, f), f); t.Value != 0 || t.Of != "" || !f.label.IsZero() {
			bonus += s.Term(t)
		}
	}
	for _, other := range s.System.Mechanics {
		if other.BeforeRoll != nil && s.Actor != nil {
			bonus += other.BeforeRoll(s.Act, stat)
		}
	}
	bonus += s.ModifierTerms()
	if m.against != nil {
		label := m.against.label
		if label.IsZero() {
			label = msg.T("rules.difficulty")
		}
		t := s.term(against, label, m.against)
		t.Sum = msg.T("rules.against")
		s.numbers[against] = s.Term(t)
		s.Ruling.Against = new(s.numbers[against])
	}
	if !s.Move.Under {
		return bonus
	}
	s.numbers[against] += bonus
	s.Ruling.Against = new(s.numbers[against])
	for i := range s.Ruling.Terms {
		s.Ruling.Terms[i].Sum = msg.T("rules.under")
	}
	return 0
}

// addLabel names an addend by the move's text "add-N", or by what it reads, or by itself.
func (s *scope) addLabel(i int, f *formula) msg.Text {
	for _, label := range []msg.Text{s.Move.Texts["add-"+position(i)], f.label} {
		if !label.IsZero() {
			return label
		}
	}
	return msg.Raw(f.text)
}

func (s *scope) rolled(faces, bonus int) {
	s.numbers[natural], s.numbers[total], s.numbers[margin] = faces, faces+bonus, faces+bonus-s.numbers[against]
	if s.Move.Under {
		s.numbers[margin] = -s.numbers[margin]
	}
}

// tierOf returns the best tier that the scope's roll reaches.
func (m *move) tierOf(s *scope) tier {
	for _, t := range slices.Backward(m.tiers) {
		if (t.From == nil || s.numbers[total] >= *t.From) && t.when.holds(s) {
			return t
		}
	}
	return tier{}
}

// oddsBudget bounds the totals tried, times the tiers that each is tried against.
const oddsBudget = 50_000

// odds asks tierOf about every total that the dice can give.
func (m *move) odds(s *scope, expr *dice.Expr, bonus int) []game.Odds {
	odds := make([]game.Odds, len(m.tiers))
	for i, t := range m.tiers {
		odds[i].Named = s.Book.TierNamed(t.Tier)
	}
	totals := dice.Certain(0)
	if expr != nil {
		exact, err := expr.Odds()
		if totals = exact.Totals; err != nil || len(totals)*len(m.tiers) > oddsBudget {
			s.Ruling.NoOdds = true
			return odds
		}
	}
	trial := *s
	trial.numbers = maps.Clone(s.numbers)
	for _, chance := range totals {
		trial.rolled(chance.Value, bonus)
		id := m.tierOf(&trial).ID
		odds[slices.IndexFunc(odds, func(o game.Odds) bool { return o.ID == id })].P += chance.P
	}
	s.err = trial.err
	return odds
}

func (m *move) offer(s *scope, kind string, picks int) {
	c := s.Offer(kind, picks)
	c.Numbers, c.Names = s.numbers, s.names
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
	s := &scope{Act: a, numbers: c.Numbers, names: c.Names}
	for _, id := range c.Chosen {
		s.apply(m.options[[2]string{c.Kind, id}])
	}
	return s.err
}
