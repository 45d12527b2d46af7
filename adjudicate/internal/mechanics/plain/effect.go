package plain

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// effect is one change from the closed list.
type effect struct {
	on   string
	when *formula
	do   func(s *scope, who *game.Actor)
}

func (l *loader) effect(def rulebook.Effect) (e effect, err error) {
	verbs := []string{def.Change, def.Set, def.Tag, def.Untag, def.Give, def.Take, def.Tick, def.Table}
	if len(msg.NonEmpty(verbs...)) != 1 ||
		def.To != nil && def.Set == "" || def.Turns != nil && def.Tag == "" || def.By != nil && def.Change+def.Give+def.Take+def.Tick == "" {
		return e, msg.Err("rulebook.one-verb")
	}
	e.on = cmp.Or(ownerOf(def.On), actor)
	if def.Tick != "" || def.Table != "" && def.On == "" && l.def.NoActor {
		e.on = scene
	}
	if err := l.use(e.on, actor, target, scene); err != nil {
		return e, err
	}
	if def.If != "" {
		if e.when, err = l.compile(def.If, inEffect, true); err != nil {
			return e, err
		}
	}
	switch {
	case def.Change+def.Set != "":
		e.do, err = l.valueEffect(def)
	case def.Tag+def.Untag != "":
		e.do, err = l.tagEffect(def)
	case def.Tick != "":
		e.do, err = l.tickEffect(def)
	case def.Table != "":
		e.do, err = l.tableEffect(def)
	default:
		e.do, err = l.itemEffect(def)
	}
	return e, err
}

func (l *loader) valueEffect(def rulebook.Effect) (func(*scope, *game.Actor), error) {
	key, err := l.value(def.Change + def.Set)
	if err != nil {
		return nil, err
	}
	if def.Set != "" {
		to, err := l.amount("to", def.To, "")
		return func(s *scope, who *game.Actor) { s.Adjust(who, key, to.number(s)-who.Values[key]) }, err
	}
	by, err := l.amount("by", def.By, "")
	return func(s *scope, who *game.Actor) {
		delta := by.number(s)
		if delta < 0 {
			s.noteMissing(who, key)
		}
		s.Adjust(who, key, delta)
		if ownerOf(def.On) == target && delta <= 0 && s.Ruling.Damage == nil {
			s.Ruling.Damage = new(-delta)
		}
	}, err
}

func (l *loader) tagEffect(def rulebook.Effect) (func(*scope, *game.Actor), error) {
	tag, err := l.tag(def.Tag + def.Untag)
	switch {
	case err != nil || def.Untag != "":
		return func(s *scope, who *game.Actor) { s.RemoveTag(who, tag) }, err
	case def.Turns == nil:
		return func(s *scope, who *game.Actor) { s.AddTag(who, tag) }, nil
	}
	turns, err := l.amount("turns", def.Turns, "")
	return func(s *scope, who *game.Actor) { s.AddTagFor(who, tag, turns.number(s)) }, err
}

func (l *loader) itemEffect(def rulebook.Effect) (func(*scope, *game.Actor), error) {
	count, err := l.amount("by", def.By, "1")
	if def.Give != "" {
		return func(s *scope, who *game.Actor) { s.Give(who, def.Give, max(count.number(s), 0)) }, err
	}
	return func(s *scope, who *game.Actor) { s.Give(who, s.carried(who, def.Take), -max(count.number(s), 0)) }, err
}

// tickEffect moves one of the rulebook's clocks or, for "clock", the one that the tag names.
func (l *loader) tickEffect(def rulebook.Effect) (func(*scope, *game.Actor), error) {
	by, err := l.amount("by", def.By, "1")
	own := ""
	if at := slices.IndexFunc(l.book.Clocks, func(c rulebook.Clock) bool { return calls(c.Entry, def.Tick) }); at >= 0 {
		own = l.book.Clocks[at].ID
	} else if def.Tick != "clock" {
		return nil, undeclared("clock", def.Tick, rulebook.IDs(l.book.Clocks))
	} else if !slices.Contains(l.def.Clauses, rules.ClockClause) {
		l.def.Clauses = append(l.def.Clauses, rules.ClockClause)
	}
	return func(s *scope, _ *game.Actor) {
		name := cmp.Or(own, s.names[clauseKey+rules.ClockClause])
		if _, _, found := s.Clock(name); found && name != "" {
			s.Tick(name, by.number(s))
		}
	}, err
}

// apply carries effects out in order, each seeing what the one before did.
func (s *scope) apply(effects []effect) {
	for _, e := range effects {
		if e.when.holds(s) {
			e.do(s, s.holder(e.on))
		}
	}
}
