package wargame

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/msg"
)

// verbless reads an order that is only a destination or a target: «в D-4», «по
// заставе». Any other word may be a verb that is not known, and is allowed only
// to guns and aircraft, which have one thing to do to a target.
func (d *dispatch) verbless(u *unit, l *line, words []int) []clause {
	c := clause{move: march, words: words, verb: len(l.tokens)}
	pointed := strings.Contains(l.folded, "→") || strings.Contains(l.folded, "->")
	for _, i := range words {
		switch {
		case l.is(againstWord, i):
			c.move, pointed = attack, true
		case l.is(towardWord, i):
			pointed = true
		case !l.idle(i) && !l.names(i) && !l.is(sectorWord, i) && !l.is(enemyWord, i) && !l.is(fromWord, i) && l.tokens[i].sector == nowhere:
			c.strange = cmp.Or(c.strange, l.tokens[i].text)
		}
	}
	a := d.aims(u, l, c, c.move)
	if len(a.units) > 0 && a.units[0].unit.side != u.side {
		c.move = attack
	}
	fires := c.move == attack && u.kind.Reads[attack] != ""
	if !pointed || !a.found() || c.strange != "" && !fires {
		return nil
	}
	return []clause{c}
}

// likelyOrder words what an order with an unknown verb most likely wants of the
// unit, place or sector that it names, or returns "".
func (d *dispatch) likelyOrder(u *unit, l *line, words []int) string {
	a := d.aims(u, l, clause{words: words, verb: len(l.tokens)}, march)
	var aim string
	move := march
	switch {
	case len(a.units) > 0 && a.units[0].unit.side == u.side:
		move, aim = support, a.units[0].unit.Name
	case len(a.units) > 0:
		move, aim = attack, a.units[0].unit.Name
	case a.sector != nowhere:
		aim = d.field.grid.name(a.sector)
	case a.places != nil:
		aim = a.places[0].place.Name
	default:
		return ""
	}
	lang := msg.EN
	if l.tokens[words[0]].text[0] > 'z' {
		lang = msg.RU
	}
	return u.Name + " — " + d.field.rules.move(move).Name.In(lang) + ": " + aim
}

// doesWithoutTarget reports what a step that is aimed at nothing may have meant
// for its target, and whether the step can stand all the same.
func (d *dispatch) doesWithoutTarget(u *unit, l *line, c clause, move string) bool {
	needsOne := harms(move) || move == march || move == support
	for _, i := range c.words {
		if l.idle(i) || l.commands(i) || l.word(i).forms != nil || l.is(enemyWord, i) || l.is(articleWord, i) || l.is(pronounWord, i) {
			continue
		}
		if near := d.field.names.misspelt(l.tokens[i].text, d.visibleTo(u)); near != "" && !l.names(i) {
			d.suggest(d.complain("misspelt-target", "name", l.tokens[i].text, "near", near), l, i, near)
			return !needsOne
		}
		placed := l.isTerrain(i) || l.tokens[i].quoted || l.follows(nearWord, i) || (move == recon || move == mine) && i == c.object
		if placed && !needsOne && (i < c.verb || i >= c.object) && !l.leaves(i) {
			d.complain("unknown-target", "name", l.tokens[i].text)
			break
		}
	}
	return true
}

// aimMain finds a target for a main order that names none: a follow-up's, or
// the nearest enemy if the words leave no room for anything else.
func (d *dispatch) aimMain(u *unit, l *line, c clause, steps []step) []step {
	main := &steps[0]
	if (main.move == recon || main.move == mine) && !main.aimed() && len(steps) > 1 && len(c.words) == 0 && harms(steps[1].move) { // «найти и уничтожить батареи»
		main.target, main.place, main.sector = steps[1].target, steps[1].place, steps[1].sector
	}
	if main.move == retreat && !main.aimed() && len(steps) > 1 && (steps[1].move == march || steps[1].move == defend) { // «отойти и закрепиться у моста»
		main.place, main.sector = steps[1].place, steps[1].sector
	}
	if main.move == support && !main.aimed() {
		main.target = d.attackerBefore(u, l, c)
	}
	if main.aimed() || !harms(main.move) && main.move != march && main.move != support {
		return steps
	}
	if i := slices.IndexFunc(steps, step.aimed); i >= 0 {
		if main.move == march {
			if c.slight {
				return steps[1:]
			}
			return steps // the follow-up says where
		}
		if next := steps[i]; main.move != support && (next.target == nil || next.target.side != u.side) {
			main.target, main.place, main.sector = next.target, next.place, next.sector
			return steps
		}
	}
	vague := !slices.ContainsFunc(c.words, func(i int) bool { return !l.idle(i) && !l.is(forwardWord, i) && !l.commands(i) }) ||
		slices.ContainsFunc(c.words, func(i int) bool { return l.is(enemyWord, i) }) &&
			!slices.ContainsFunc(c.words, func(i int) bool { return l.word(i).kind != "" || l.tokens[i].quoted })
	if enemy := d.field.nearestEnemy(u); vague && enemy != nil && main.move != support && main.move != sabotage {
		main.target = enemy
		d.complain("nearest-target", "target", enemy.Name)
		return steps
	}
	d.complain("no-target", "unit", u.Name)
	return steps[:1]
}

// attackerBefore returns the unit of the order before, if that is whom the words
// can only mean: «Гром атакует, Стена поддерживает атаку».
func (d *dispatch) attackerBefore(u *unit, l *line, c clause) *unit {
	if len(d.former) != 1 || d.former[0] == u || d.former[0].side != u.side || d.former[0].order.from != d {
		return nil
	}
	named := slices.ContainsFunc(c.words, func(i int) bool { return !l.idle(i) && !l.commands(i) && !l.is(pronounWord, i) })
	if named || !storms(d.former[0].order.steps[0].move) && !slices.ContainsFunc(c.words, func(i int) bool { return l.is(pronounWord, i) }) {
		return nil
	}
	return d.former[0]
}

func (f *field) nearestEnemy(u *unit) *unit {
	var nearest *unit
	for _, e := range f.units {
		if u.sees(e) && (nearest == nil || u.start.spread(e.start) < u.start.spread(nearest.start)) {
			nearest = e
		}
	}
	return nearest
}

// fitMove returns the move that a verb means with this target: to destroy a bridge
// is sabotage, and to burn tanks or to advance on them is an attack.
func (d *dispatch) fitMove(u *unit, l *line, c clause, s step, a aims) string {
	hostile := s.target != nil && s.target.side != u.side
	switch {
	case s.move == retreat && a.places != nil && a.places[0].start == c.object && l.is(regainWord, c.verb):
		return cmp.Or(u.kind.Reads[counterattack], counterattack)
	case c.wrecks && s.move == attack && s.target == nil && s.place != nil && d.field.rules.Terrain[s.place.terrain].Ruined != "":
		return sabotage
	case c.wrecks && s.move == sabotage && (hostile && u.kind.Knack[sabotage] <= 0 || s.aimed() && u.kind.Reads[attack] != ""),
		s.move == march && hostile && (u.kind.Flies || l.follows(ontoWord, a.units[0].start)):
		return cmp.Or(u.kind.Reads[attack], attack)
	}
	return s.move
}
