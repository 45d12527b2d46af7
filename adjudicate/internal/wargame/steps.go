package wargame

import (
	"cmp"
	"slices"
)

// longestOrder is in steps; no round has time for more.
const longestOrder = 6

// A step is one verb of a unit's order.
type step struct {
	move   string
	target *unit
	place  *place
	// sector is the one written, or the place's.
	sector cell
}

// aim is where the step is aimed as the round begins.
func (s step) aim() cell {
	if s.sector == nowhere && s.target != nil {
		return s.target.start
	}
	return s.sector
}

func (s step) aimed() bool { return s.sector != nowhere || s.target != nil || s.place != nil }

func storms(move string) bool { return move == attack || move == counterattack }

func harms(move string) bool {
	return storms(move) || move == bombard || move == airstrike || move == sabotage
}

// steps makes one unit's order out of what was said, after those it already has.
// It returns only those if the line must be refused.
func (d *dispatch) steps(u *unit, l *line, said saying, before []step) []step {
	noted := len(d.field.problems)
	defer func() {
		for i := noted; i < len(d.field.problems); i++ {
			d.field.problems[i].Private = d.field.problems[i].Private || u.hidden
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
		if len(steps) == 1 && ok && (steps[0].move == hold || len(before) == 0 && !steps[0].aimed() && main.object == main.verb+1 && l.is(preludeWord, main.verb)) { // «прекратить огонь и отойти» is a retreat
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
func addStep(steps []step, s step) []step {
	if last := len(steps) - 1; last >= 0 && steps[last].move == s.move && (!steps[last].aimed() || !s.aimed()) {
		if s.aimed() {
			steps[last] = s
		}
		return steps
	}
	return append(steps, s)
}

// step reads one clause for a unit, and reports whether it can stand.
func (d *dispatch) step(u *unit, l *line, c clause) (step, bool) {
	s := step{move: cmp.Or(u.kind.Reads[c.move], c.move)}
	if s.move == airstrike && u.kind.Fire[airstrike] == 0 {
		s.move = bombard
	}
	if s.move == bombard && u.kind.Reads[attack] == "" && l.opposes(c) || s.move == retreat && l.stations(c) {
		s.move = defend
	}
	if c.strange != "" {
		d.complain("unknown-verb", "verb", c.strange, "move", d.field.rules.move(s.move).Name)
	}
	a := d.aims(u, l, c, s.move)
	if s.move == hold {
		if a.sector == nowhere && a.places == nil || c.object > c.verb+1 { // «прекратить огонь по D-8»
			return s, true
		}
		s.move, a.units = defend, nil // to wait somewhere is to take up a position
	}
	if fire := u.kind.Reads[attack]; s.move == defend && fire != "" && l.opposes(c) {
		if enemy := d.aims(u, l, c, fire); len(enemy.units) > 0 { // guns stop tanks by firing on them
			s.move, a = fire, enemy
		}
	}
	if fire := u.kind.Reads[attack]; s.move == support && fire != "" && len(a.units) == 0 && a.wrongSide != nil && a.wrongSide.side != u.side {
		s.move, a = fire, d.aims(u, l, c, fire) // «поддержать огнём по заставе»
	}
	if s.move == bombard && !a.found() && a.wrongSide != nil && c.object > c.verb+1 {
		if verb, _ := d.field.rules.verbs.find(l.tokens[:c.verb+1], c.verb); verb.meaning == support { // «поддержать огнём атаку полка»
			s.move, a = support, d.aims(u, l, c, support)
		}
	}
	if a.another != nowhere {
		d.complain("second-target", "taken", d.field.grid.name(a.sector), "other", d.field.grid.name(a.another))
	}
	if a.places != nil {
		if len(a.places) > 1 && a.sector == nowhere {
			d.ambiguous(l, a.places)
			return s, false
		}
		if p := a.places[0].place; a.sector == nowhere || a.sector == p.at {
			s.place, s.sector = p, p.at
		}
	}
	s.sector = cmp.Or(a.sector, s.sector)
	if !d.pickTarget(u, l, &s, a.units) {
		return s, false
	}
	if !s.aimed() && a.wrongSide != nil && (harms(s.move) || s.move == support) {
		code := "own-target"
		if s.move == support {
			code = "enemy-supported"
		}
		d.complain(code, "unit", a.wrongSide.Name).Private = d.Private || a.wrongSide.hidden
		return s, false
	}
	s.move = d.fitMove(u, l, c, s, a)
	if !s.aimed() && a.heading != nowhere && u.start != nowhere {
		s.sector = d.field.along(u, a.heading)
	}
	if s.move == support && s.target == nil && s.aimed() {
		d.supportAt(u, &s)
	}
	return s, s.aimed() || d.doesWithoutTarget(u, l, c, s.move)
}

// along returns the farthest sector that a round's march in one direction could reach.
func (f *field) along(u *unit, heading cell) cell {
	at := u.start
	for range max(int(u.kind.Speed), 1) {
		if f.grid.holds(at.plus(heading)) {
			at = at.plus(heading)
		}
	}
	return at
}

// pickTarget settles on one of the units that the words fit.
func (d *dispatch) pickTarget(u *unit, l *line, s *step, found []mention) bool {
	if s.sector != nowhere {
		// "Reserves in D-7" is a sector; a unit counts only if it is named, or is there.
		found = slices.DeleteFunc(found, func(m mention) bool { return m.rank != byName && m.unit.start != s.sector && s.move != support })
		if len(found) > 1 {
			found = slices.DeleteFunc(found, func(m mention) bool { return m.unit.start != s.sector })
		}
		if len(found) == 1 {
			s.target = found[0].unit
		}
		return true
	}
	if len(found) == 0 {
		return true
	}
	if len(found) > 1 {
		nearest := bestBy(found, func(m mention) int { return -u.start.distance(m.unit.start) })
		if len(nearest) > 1 || found[0].rank != byKind || u.start == nowhere {
			d.ambiguous(l, found)
			return false
		}
		found = nearest
		d.complain("nearest-target", "target", found[0].unit.Name).Private = d.Private || found[0].unit.hidden
	}
	s.target = found[0].unit
	return true
}

// supportAt turns support of a sector into support of the friend there. With
// none there, guns shell it and others defend it.
func (d *dispatch) supportAt(u *unit, s *step) {
	i := slices.IndexFunc(d.field.units, func(o *unit) bool { return o != u && o.side == u.side && o.strength > 0 && o.start == s.sector })
	if i >= 0 {
		s.target = d.field.units[i]
	} else if u.kind.Reads[attack] == "" && !slices.ContainsFunc(d.field.units, func(e *unit) bool { return u.sees(e) && e.start == s.sector }) {
		s.move = defend
	}
}
