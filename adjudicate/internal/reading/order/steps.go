package order

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// longestOrder is in steps; no round has time for more.
const longestOrder = 6

// steps makes one unit's order out of what was said, after those it already has.
// It returns only those if the line must be refused.
func (d *dispatch) steps(u *battlefield.Unit, l *line, said saying, before []battlefield.Step) []battlefield.Step {
	noted := len(d.complaints)
	defer func() {
		for i := noted; i < len(d.complaints); i++ {
			d.complaints[i].Private = d.complaints[i].Private || u.Hidden
		}
	}()
	if said.settles {
		d.complain("decides-outcome")
		if len(said.clauses) == 0 || said.clauses[0].settles {
			return before
		}
	}
	if len(said.clauses) == 0 {
		if same := d.ditto(u, l, said); same != nil {
			return same
		}
		switch said.clauses = d.verbless(u, l, said); {
		case said.clauses != nil || len(before) > 0:
		case said.negated:
			d.complain("negated-order", "unit", u.Name)
		default:
			d.unknownOrder(u, l, said.loose)
		}
	} else if said.after == battlefield.Retreat && said.clauses[0].move == battlefield.March &&
		l.is(prepositionWord, said.clauses[0].verb) {
		said.clauses = slices.Clone(said.clauses)
		said.clauses[0].move = battlefield.Retreat // «Полк отходит к мосту, пушки — к лесу»
	}
	steps := before
	var main clause
	for _, c := range said.clauses {
		if c.settles || len(steps) == longestOrder {
			continue
		}
		if c.guessed {
			if c.move = d.guessMove(u, l, c, d.aims(u, l, c, battlefield.March)); c.move == "" && len(steps) > 0 {
				continue
			}
			c.move = cmp.Or(c.move, battlefield.March)
		}
		s, ok := d.step(u, l, c)
		if !ok && len(steps) == 0 {
			return nil
		}
		if len(steps) == 1 && steps[0].Move == battlefield.Hold && s.Move == battlefield.Defend && !s.Aimed() &&
			l.isWord(&d.vocabulary.stay, c.verb) && !slices.ContainsFunc(c.words, l.commands) {
			continue // "no orders, they can stay"
		}
		if ok && len(steps) == 1 && (steps[0].Move == battlefield.Hold || len(before) == 0 && d.leadsUp(u, l, main, c, steps[0], s)) {
			if !s.Aimed() && !travels(s.Move) {
				s.AimAs(steps[0])
			}
			if s.Move == battlefield.Recon && steps[0].Move == battlefield.March && steps[0].Aimed() && !main.sends {
				main, steps = c, []battlefield.Step{s, steps[0]} // scouts see from afar, and were still told to go there
				continue
			}
			steps = nil
		}
		if len(steps) == 0 {
			main = c
		}
		if ok && len(steps) > 0 && !s.Aimed() {
			s = d.aimFollowUp(u, l, c, s, steps[len(steps)-1])
		}
		if ok {
			steps = addStep(steps, s)
		}
	}
	if len(before) == 0 && len(steps) > 0 {
		if said.condition != nil && !slices.ContainsFunc(steps, battlefield.Step.Aimed) {
			d.aimByCondition(u, said.condition, &steps[0], slices.ContainsFunc(main.words, l.isPronoun))
		}
		steps = d.aimMain(u, l, main, steps)
	}
	return steps
}

// leadsUp reports whether a first step is only the way into the second, which is then the main order.
func (d *dispatch) leadsUp(u *battlefield.Unit, l *line, main, next clause, first, second battlefield.Step) bool {
	switch {
	case second.Move == battlefield.Hold: // «остаться в ангаре и отдыхать»
		return !first.Aimed() && l.isWord(&d.vocabulary.stay, main.verb) && !l.is(awaitWord, next.verb)
	case !first.Aimed(): // «развернуться и атаковать»
		isDrill := first.Move == battlefield.Defend && main.verb < main.end && !l.isVerb(main.verb) && battlefield.Harms(second.Move)
		returns := first.Move == battlefield.Retreat && second.Move == battlefield.Join
		return l.is(preludeWord, main.verb) || (first.Move == battlefield.March || isDrill || returns) && second.Aimed()
	case first.Move != battlefield.March || travels(second.Move) || second.Aimed() && second.Aim() != first.Aim():
		return false
	}
	// «Отправляю егерей в лес, пусть разведают», «войти в село и зачистить его»
	isErrand := main.sends || words.EndsIn(l.tokens[next.start].Text, "пусть", "пускай")
	switch {
	case second.Move == battlefield.Support:
		return first.Target != nil && first.Target.Side == u.Side
	case isErrand, battlefield.Storms(second.Move) && d.isHeld(u, first.Aim()):
		return true
	}
	isThere := second.Aimed() || !slices.ContainsFunc(next.words, func(i int) bool { return l.tokens[i].Marks == 0 })
	isLater := l.anyOf(main.end, next.verb, l.marked(thenWord))
	takesIt := battlefield.Storms(second.Move) && first.Place != nil && second.Place == first.Place
	works := second.Move == battlefield.Sabotage || second.Move == battlefield.Mine || second.Move == battlefield.Recon
	return isThere && !isLater && (works || takesIt)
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
func (d *dispatch) step(u *battlefield.Unit, l *line, c clause) (s battlefield.Step, ok bool) {
	defer func() { l.claimWording(c, s) }()
	s.Move = l.moveFor(u, c)
	if c.strange != "" {
		d.complain("unknown-verb", "verb", c.strange, "move", d.Rules.Move(s.Move).Name)
	}
	a := d.aims(u, l, c, s.Move)
	if s.Move == battlefield.Hold {
		placed := a.sector != battlefield.Nowhere || a.places != nil || a.relative.at != battlefield.Nowhere
		if l.is(notWord, c.verb) { // «прекратить огонь по D-8»
			l.claim(c.start, c.end)
			return s, true
		}
		if !placed || c.object > c.verb+1 && !l.is(awaitWord, c.verb) {
			return s, true
		}
		s.Move, a.units = battlefield.Defend, nil // to wait somewhere is to take up a position
	}
	s.Move, a = d.fireOrSupport(u, l, c, s.Move, a)
	if a.another != battlefield.Nowhere {
		d.complain("second-target", "taken", d.Grid.Name(a.sector), "other", d.Grid.Name(a.another))
	}
	if grid := d.Grid; a.sector != battlefield.Nowhere && grid.Width > 0 && !grid.Holds(a.sector) {
		d.problem("off-the-map", battlefield.AboutLine(d.text, "beyond-the-edge", "sector", grid.Name(a.sector)))
		return s, false
	}
	if !d.pickGround(u, l, &s, a) || !d.pickTarget(u, l, &s, a.units) {
		return s, false
	}
	if !s.Aimed() && a.wrongSide != nil && (battlefield.Harms(s.Move) || s.Move == battlefield.Support) {
		code := "own-target"
		if s.Move == battlefield.Support {
			code = "enemy-supported"
		}
		d.complainOf(a.wrongSide, code)
		return s, false
	}
	s.Move = d.fitMove(u, l, c, s, a)
	if !s.Aimed() {
		d.follow(u, l, &s, d.onward(u, l, c, s.Move))
	}
	if s.Move == battlefield.March && s.Place != nil && s.Place.Terrain == "river" && l.isWord(&d.vocabulary.cross, c.verb) {
		d.cross(u, l, c, &s)
	} else if a.relative.at == battlefield.Nowhere {
		d.noteRoughly(u, l, c, s)
	}
	if s.Move == battlefield.Defend && !s.Aimed() && u.Arm.Flies && l.isWord(&d.vocabulary.stay, c.verb) {
		s.Move = battlefield.Hold
	}
	if s.Move == battlefield.Join {
		d.fitJoin(u, &s)
	}
	if s.Move == battlefield.Support && s.Target == nil && s.Aimed() {
		d.supportAt(u, &s)
	}
	return s, s.Aimed() || d.doesWithoutTarget(l, c, s.Move)
}

// moveFor returns what a clause's verb means for this type of unit.
func (l *line) moveFor(u *battlefield.Unit, c clause) string {
	move := u.Reads(c.move)
	if move == battlefield.Airstrike && u.Arm.Fire[battlefield.Airstrike] == 0 {
		move = battlefield.Bombard
	}
	firesBack := move == battlefield.Bombard && !u.Fires() && l.opposes(c)
	if firesBack || move == battlefield.Retreat && l.stations(c) {
		return battlefield.Defend
	}
	return move
}

// fireOrSupport changes a move, and its aims with it, where guns defend or support by firing, or fire in a friend's support.
func (d *dispatch) fireOrSupport(u *battlefield.Unit, l *line, c clause, move string, a aims) (string, aims) {
	fire := u.Reads(battlefield.Attack)
	if move == battlefield.Defend && u.Fires() && l.opposes(c) {
		if enemy := d.aims(u, l, c, fire); len(enemy.units) > 0 { // guns stop tanks by firing on them
			move, a = fire, enemy
		}
	}
	namesOnlyAnEnemy := len(a.units) == 0 && a.wrongSide != nil && a.wrongSide.Side != u.Side
	if move == battlefield.Support && u.Fires() && namesOnlyAnEnemy {
		move, a = fire, d.aims(u, l, c, fire) // «поддержать огнём по заставе»
	}
	if move == battlefield.Bombard && len(a.units) == 0 && a.wrongSide != nil && c.object > c.verb+1 {
		// «поддержать огнём атаку полка»
		if verb, _ := find(&d.vocabulary.verbs, l.tokens[:c.verb+1], c.verb); verb.meaning == battlefield.Support {
			return battlefield.Support, d.aims(u, l, c, battlefield.Support)
		}
	}
	return move, a
}

// fitJoin finds whom a unit joins. Units of two types cannot become one, so the one only goes to the other.
func (d *dispatch) fitJoin(u *battlefield.Unit, s *battlefield.Step) {
	if s.Target == nil && len(d.last) > 1 { // «Первой и второй роте объединиться»
		if s.Target = d.last[0]; s.Target == u {
			s.Target = nil
			if !s.Aimed() {
				s.Move = battlefield.Hold
			}
		}
	}
	if s.Move == battlefield.Join && !s.Aimed() {
		if i := slices.IndexFunc(d.own(), func(o *battlefield.Unit) bool { return isPartOf(u, o) }); i >= 0 {
			s.Target = d.own()[i]
		}
	}
	if s.Move == battlefield.Join && (s.Target == nil || s.Target.Side != u.Side || s.Target.TypeID != u.TypeID) {
		s.Move = battlefield.March
	}
	if s.Move == battlefield.Join {
		s.Place, s.Sector = nil, battlefield.Nowhere
	}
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
	i := slices.IndexFunc(d.Units, func(o *battlefield.Unit) bool {
		return o != u && o.Side == u.Side && o.Strength > 0 && o.Start == s.Sector
	})
	if i >= 0 {
		s.Target = d.Units[i]
		return
	}
	if !u.Fires() && !d.isHeld(u, s.Sector) {
		s.Move = battlefield.Defend
	}
}
