package plain

import (
	"maps"
	"slices"
	"strings"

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
	// read names the last actor, other than the one who acts, whose value a formula has read.
	read string
	// envs keep each formula's inputs between runs, of which odds take thousands.
	envs map[*formula]map[string]any
}

// These name the other actor, if any, on whose sheet the margin rests, and the total too.
const marginOf, totalOf = "margin of", "total of"

// scopeOf returns the scope that a choice or a last roll has kept.
func scopeOf(a *rules.Act, kept game.Choice) *scope {
	s := &scope{Act: a, numbers: map[string]int{}, names: map[string]string{}, envs: map[*formula]map[string]any{}}
	maps.Copy(s.numbers, kept.Numbers)
	maps.Copy(s.names, kept.Names)
	return s
}

// clauseKey opens the keys under which a scope keeps clauses.
const clauseKey = "clause:"

func newScope(a *rules.Act, figures map[string]int) *scope {
	s := scopeOf(a, game.Choice{Numbers: figures, Names: map[string]string{weapon: a.Ruling.Weapon}})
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
	if who != s.Actor && who.Name != "" {
		s.read = who.Name
	}
	return who.Values[key]
}

// term works a formula out as a term, which is the target's own if it reads the target's sheet.
func (s *scope) term(id string, label msg.Text, f *formula) game.Term {
	s.read = ""
	value := f.number(s)
	if s.read != "" {
		s.names[marginOf] = s.read
		if id != against && !strings.HasPrefix(id, opposed) {
			s.names[totalOf] = s.read
		}
	}
	return game.Term{ID: id, Label: label, Value: value, Of: s.read}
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
			s.Remind(note)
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
		s.err = s.RefusePrompting("bad-formula", msg.T("rules.broke"), msg.T("rules.bad-formula", "formula", f.text), nil)
	}
}
