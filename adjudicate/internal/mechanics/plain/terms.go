package plain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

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
		return "", a.RefuseWith("no-stat", msg.T("rules.which-stat", "move", a.Move.Label()), nil)
	}
	return a.Move.Stats[0], nil
}

// prepare works out all that is known before the dice fall, as the ruling's terms, and returns the dice.
func (m *move) prepare(s *scope) (t throw, err error) {
	if t.own, t.extras, err = m.ownDice(s); err != nil {
		return t, err
	}
	s.numbers[added] = m.bonus(s)
	if m.against != nil {
		term := s.term(against, cmp.Or(m.def.Texts[against], m.against.labelIn(s), msg.T("rules.difficulty")), m.against)
		term.Sum = msg.T("rules.against")
		s.numbers[toBeat] = s.Term(term)
		m.reckon(s)
		s.Ruling.Against = new(s.numbers[against])
	}
	for i, term := range s.Ruling.Terms {
		if m.def.Under && (term.Sum.IsZero() || term.ID == against) {
			s.Ruling.Terms[i].Sum = msg.T("rules.under")
		}
	}
	if m.tens != nil {
		m.tensTerm(s)
	}
	if m.opposed != nil {
		if t.opposed, err = sized(m.opposed.withTerms(s, opposed, msg.T("plain.opposed"))); err != nil {
			return t, err
		}
	}
	m.setRanges(s)
	m.showFormula(s, t)
	return t, nil
}

func (m *move) setRanges(s *scope) {
	for i, c := range m.counts {
		s.numbers[countKey(i, " from")], s.numbers[countKey(i, " to")] = c.from.number(s), c.to.number(s)
	}
}

func (m *move) showFormula(s *scope, t throw) {
	if m.def.Under {
		s.Ruling.Formula = t.own.String() + " ≤ " + strconv.Itoa(s.numbers[toBeat]+s.numbers[added])
	} else {
		s.Ruling.Formula = rules.Formula(t.own.String(), s.numbers[added])
	}
	for _, e := range t.extras {
		s.Ruling.Formula += strings.Replace("+"+e.String(), "+−", "−", 1)
	}
}

// ownDice returns the actor's roll, with its pool as large as all additions make it, or another roll whose case this is.
func (m *move) ownDice(s *scope) (*dice.Expr, []extraDice, error) {
	before := *s.Ruling
	own, size, err := m.own.withTerms(s, "roll", msg.Text{})
	if err != nil {
		return nil, nil, err
	}
	more, extras := m.furtherDice(s)
	if m.def.Modifiers == asDice {
		first := len(s.Ruling.Terms)
		more += s.ModifierTerms()
		for i := first; i < len(s.Ruling.Terms); i++ {
			s.Ruling.Terms[i].Sum = msg.T("plain.pool")
		}
	}
	s.numbers[pool] = size + more
	i := slices.IndexFunc(m.others, func(other otherRoll) bool { return other.when.holds(s) })
	if i < 0 {
		own, err = own.WithPool(size + more)
		return own, extras, err
	}
	other := m.others[i].roll
	if other.blanks != nil && !other.reads(pool) { // it has terms of its own, and the usual ones do not count
		s.Ruling.Terms, s.Ruling.Changes = before.Terms, before.Changes
	}
	own, err = sized(other.withTerms(s, "roll", msg.Text{}))
	return own, extras, err
}

// furtherDice returns what the tag's clauses and the actor's conditions add: dice for the pool, and rolls for the total.
func (m *move) furtherDice(s *scope) (more int, extras []extraDice) {
	for i, source := range m.further {
		switch times := s.times(source); {
		case times == 0:
		case source.roll != nil:
			extras = append(extras, extraDice{source.roll, "extra-" + strconv.Itoa(i+1), source.name})
		default:
			n := times * source.dice
			isClaimed := source.clause != nil && n > 0
			more += s.Term(game.Term{ID: "dice:" + source.id, Label: source.name, Value: n, Sum: msg.T("plain.pool"), Claimed: isClaimed})
		}
	}
	return more, extras
}

// times is how often further dice count: once for a flag or a condition, and a number's number.
func (s *scope) times(source furtherDice) int {
	switch {
	case source.clause != nil && source.clause.Kind == rulebook.Number:
		return s.numbers[clauseKey+source.id]
	case source.clause != nil && s.Has(source.id), source.clause == nil && s.Actor != nil && s.Actor.Has(source.id):
		return 1
	}
	return 0
}

// bonus returns all that is added to the roll.
func (m *move) bonus(s *scope) (bonus int) {
	stat := s.names[stat]
	if stat != "" && !m.placesStat {
		bonus += s.ValueTerm(s.Actor, stat)
	}
	bonus += m.addends(s)
	for _, other := range s.System.Mechanics {
		if other.BeforeRoll != nil && s.Actor != nil {
			bonus += other.BeforeRoll(s.Act, stat)
		}
	}
	if m.def.Modifiers != asDice {
		bonus += s.ModifierTerms()
	}
	return bonus
}

// addends are named by the move's text "add-N", or by what they read, or by themselves.
func (m *move) addends(s *scope) (sum int) {
	for i, f := range m.add {
		own := f.labelIn(s)
		t := s.term("add:"+position(i), cmp.Or(m.def.Texts["add-"+position(i)], own, msg.Raw(f.text)), f)
		if t.Value != 0 || t.Of != "" || !own.IsZero() {
			sum += s.Term(t)
		}
	}
	return sum
}

func (m *move) tensTerm(s *scope) {
	t := s.term(tens, msg.T("plain.bonus-die"), m.tens)
	if t.Value < 0 {
		t.Label = msg.T("plain.penalty-die")
	}
	t.Sum = t.Label
	if t.Value != 0 {
		s.numbers[tens] = min(max(s.Term(t), -mostTensDice), mostTensDice)
	}
}
