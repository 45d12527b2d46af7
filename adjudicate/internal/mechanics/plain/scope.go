package plain

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// scope is an act with all that its formulas read. A pending choice keeps the numbers and names.
type scope struct {
	*rules.Act
	numbers map[string]int
	names   map[string]string
	err     error
}

// clauseKey opens the keys under which a scope keeps clauses.
const clauseKey = "clause:"

func newScope(a *rules.Act) *scope {
	s := &scope{Act: a, numbers: map[string]int{}, names: map[string]string{weapon: a.Ruling.Weapon}}
	for _, c := range a.Book.Clauses {
		if c.Default != nil && a.Move.Takes(&c) {
			s.numbers[clauseKey+c.ID] = *c.Default
		}
	}
	for _, g := range a.Given {
		s.names[clauseKey+g.ID] = g.Text
		if g.HasNumber {
			s.numbers[clauseKey+g.ID] = g.Number
		}
	}
	return s
}

func (s *scope) holder(owner string) *game.Actor {
	switch owner {
	case target:
		return s.Target
	case scene:
		return s.Scene()
	}
	return s.Actor
}

func (s *scope) value(who *game.Actor, key string) int {
	s.noteMissing(who, key)
	return who.Values[key]
}

// noteMissing tells the GM of a value that others have by default and this sheet lacks.
func (s *scope) noteMissing(who *game.Actor, key string) {
	if _, has := who.Values[key]; has || who == s.Scene() {
		return
	}
	v := s.Book.Value(who.Kind, key)
	if v != nil && (v.Default != nil && *v.Default != 0 || slices.Contains(s.Book.Sheet.Needs, key)) {
		note := msg.T("rules.value-missing", "actor", who.Name, "value", s.Book.ValueLabel(who.Kind, key))
		if !slices.Contains(s.Ruling.Prompts, note) {
			s.Ruling.Prompts = append(s.Ruling.Prompts, note)
		}
	}
}

func (s *scope) weapon() game.Item { return s.Cast.Item(s.names[weapon]) }

// carried returns the name under which the holder carries an item, or "".
func (s *scope) carried(holder *game.Actor, written string) string {
	for _, item := range s.Cast.Carried(holder) {
		if calls(rulebook.Entry{ID: item.Name, Aliases: item.Aliases}, written) {
			return item.Name
		}
	}
	return ""
}

func (s *scope) fail(f *formula) {
	if s.err == nil {
		s.err = s.RefuseWith("bad-formula", msg.T("rules.bad-formula", "formula", f.text), nil)
	}
}
