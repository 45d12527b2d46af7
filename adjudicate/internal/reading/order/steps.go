package order

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
)

// longestOrder is in steps; no round has time for more.
const longestOrder = 6

// steps makes one unit's order out of what was said, after those it already has.
// It returns only those if the line must be refused.
func (d *dispatch) steps(u *battlefield.Unit, l *line, said saying, before []battlefield.Step) []battlefield.Step {
	noted := len(d.reader.complaints)
	defer func() {
		for i := noted; i < len(d.reader.complaints); i++ {
			d.reader.complaints[i].Private = d.reader.complaints[i].Private || u.Hidden
		}
	}()
	if said.settles {
		d.complain("decides-outcome")
		if len(said.clauses) == 0 || said.clauses[0].settles {
			return before
		}
	}
	if said.conditional {
		d.complain("conditional-order")
	}
	if len(said.clauses) == 0 && len(before) == 0 && !said.conditional {
		if said.negated {
			d.complain("negated-order", "unit", u.Name)
		} else if said.clauses = d.verbless(u, l, said.loose); said.clauses == nil {
			d.unknownOrder(u, l, said.loose)
		}
	}
	steps := before
	var main clause
	for _, c := range said.clauses {
		if c.settles || len(steps) == longestOrder {
			continue
		}
		s, ok := d.step(u, l, c)
		if !ok && len(steps) == 0 {
			return nil
		}
		// «прекратить огонь и отойти» is a retreat.
		isPrelude := func(first battlefield.Step) bool {
			return len(before) == 0 && !first.Aimed() && main.object == main.verb+1 && l.is(preludeWord, main.verb)
		}
		if len(steps) == 1 && ok && (steps[0].Move == battlefield.Hold || isPrelude(steps[0])) {
			steps = nil
		}
		if len(steps) == 0 {
			main = c
		}
		if ok {
			steps = addStep(steps, s)
		}
	}
	if len(before) == 0 && len(steps) > 0 {
		steps = d.aimMain(u, l, main, steps)
	}
	return steps
}

// addStep appends a step, unless it only says again what the last one did:
// "leave the position and fall back to C-8" is one retreat.
func addStep(steps []battlefield.Step, s battlefield.Step) []battlefield.Step {
	if last := len(steps) - 1; last >= 0 && steps[last].Move == s.Move && (!steps[last].Aimed() || !s.Aimed()) {
		if s.Aimed() {
			steps[last] = s
		}
		return steps
	}
	return append(steps, s)
}

// step reads one clause for a unit, and reports whether it can stand.
func (d *dispatch) step(u *battlefield.Unit, l *line, c clause) (battlefield.Step, bool) {
	s := battlefield.Step{Move: cmp.Or(u.Arm.Reads[c.move], c.move)}
	if s.Move == battlefield.Airstrike && u.Arm.Fire[battlefield.Airstrike] == 0 {
		s.Move = battlefield.Bombard
	}
	firesBack := s.Move == battlefield.Bombard && u.Arm.Reads[battlefield.Attack] == "" && l.opposes(c)
	if firesBack || s.Move == battlefield.Retreat && l.stations(c) {
		s.Move = battlefield.Defend
	}
	if c.strange != "" {
		d.complain("unknown-verb", "verb", c.strange, "move", d.reader.Rules.Move(s.Move).Name)
	}
	a := d.aims(u, l, c, s.Move)
	if s.Move == battlefield.Hold {
		if a.sector == battlefield.Nowhere && a.places == nil || c.object > c.verb+1 { // «прекратить огонь по D-8»
			return s, true
		}
		s.Move, a.units = battlefield.Defend, nil // to wait somewhere is to take up a position
	}
	if fire := u.Arm.Reads[battlefield.Attack]; s.Move == battlefield.Defend && fire != "" && l.opposes(c) {
		if enemy := d.aims(u, l, c, fire); len(enemy.units) > 0 { // guns stop tanks by firing on them
			s.Move, a = fire, enemy
		}
	}
	fire := u.Arm.Reads[battlefield.Attack]
	namesOnlyAnEnemy := len(a.units) == 0 && a.wrongSide != nil && a.wrongSide.Side != u.Side
	if s.Move == battlefield.Support && fire != "" && namesOnlyAnEnemy {
		s.Move, a = fire, d.aims(u, l, c, fire) // «поддержать огнём по заставе»
	}
	if s.Move == battlefield.Bombard && !a.found() && a.wrongSide != nil && c.object > c.verb+1 {
		// «поддержать огнём атаку полка»
		if verb, _ := find(&d.reader.vocabulary.verbs, l.tokens[:c.verb+1], c.verb); verb.meaning == battlefield.Support {
			s.Move, a = battlefield.Support, d.aims(u, l, c, battlefield.Support)
		}
	}
	if a.another != battlefield.Nowhere {
		d.complain("second-target", "taken", d.reader.Grid.Name(a.sector), "other", d.reader.Grid.Name(a.another))
	}
	if a.places != nil {
		if len(a.places) > 1 && a.sector == battlefield.Nowhere {
			d.ambiguous(l, a.places)
			return s, false
		}
		if p := a.places[0].place; a.sector == battlefield.Nowhere || a.sector == p.At {
			s.Place, s.Sector = p, p.At
		}
	}
	s.Sector = cmp.Or(a.sector, s.Sector)
	if !d.pickTarget(u, l, &s, a.units) {
		return s, false
	}
	if !s.Aimed() && a.wrongSide != nil && (battlefield.Harms(s.Move) || s.Move == battlefield.Support) {
		code := "own-target"
		if s.Move == battlefield.Support {
			code = "enemy-supported"
		}
		d.complain(code, "unit", a.wrongSide.Name).Private = d.Private || a.wrongSide.Hidden
		return s, false
	}
	s.Move = d.fitMove(u, l, c, s, a)
	if !s.Aimed() && a.heading != battlefield.Nowhere && u.Start != battlefield.Nowhere {
		s.Sector = d.reader.along(u, a.heading)
	}
	if s.Move == battlefield.Support && s.Target == nil && s.Aimed() {
		d.supportAt(u, &s)
	}
	return s, s.Aimed() || d.doesWithoutTarget(u, l, c, s.Move)
}

// along returns the farthest sector that a round's march in one direction could reach.
func (r *reader) along(u *battlefield.Unit, heading battlefield.Cell) battlefield.Cell {
	at := u.Start
	for range max(int(u.Arm.Speed), 1) {
		if r.Grid.Holds(at.Plus(heading)) {
			at = at.Plus(heading)
		}
	}
	return at
}

// pickTarget settles on one of the units that the words fit.
func (d *dispatch) pickTarget(u *battlefield.Unit, l *line, s *battlefield.Step, found []mention) bool {
	if s.Sector != battlefield.Nowhere {
		// "Reserves in D-7" is a sector; a unit counts only if it is named, or is there.
		found = slices.DeleteFunc(found, func(m mention) bool {
			return m.rank != byName && m.unit.Start != s.Sector && s.Move != battlefield.Support
		})
		if len(found) > 1 {
			found = slices.DeleteFunc(found, func(m mention) bool { return m.unit.Start != s.Sector })
		}
		if len(found) == 1 {
			s.Target = found[0].unit
		}
		return true
	}
	if len(found) == 0 {
		return true
	}
	if len(found) > 1 {
		nearest := bestBy(found, func(m mention) int { return -u.Start.Distance(m.unit.Start) })
		if len(nearest) > 1 || found[0].rank != byKind || u.Start == battlefield.Nowhere {
			d.ambiguous(l, found)
			return false
		}
		found = nearest
		d.complain("nearest-target", "target", found[0].unit.Name).Private = d.Private || found[0].unit.Hidden
	}
	s.Target = found[0].unit
	return true
}

// supportAt turns support of a sector into support of the friend there. With
// none there, guns shell it and others defend it.
func (d *dispatch) supportAt(u *battlefield.Unit, s *battlefield.Step) {
	i := slices.IndexFunc(d.reader.Units, func(o *battlefield.Unit) bool {
		return o != u && o.Side == u.Side && o.Strength > 0 && o.Start == s.Sector
	})
	if i >= 0 {
		s.Target = d.reader.Units[i]
		return
	}
	enemyThere := slices.ContainsFunc(d.reader.Units, func(e *battlefield.Unit) bool { return u.Sees(e) && e.Start == s.Sector })
	if u.Arm.Reads[battlefield.Attack] == "" && !enemyThere {
		s.Move = battlefield.Defend
	}
}
