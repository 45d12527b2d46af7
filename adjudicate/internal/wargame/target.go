package wargame

import (
	"slices"
	"strings"
)

// verbless reads an order that is only a destination or a target: «в D-4», «по
// заставе». Any other word may be a verb that is not known, so it allows none.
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
			return nil
		}
	}
	a := d.aims(u, l, c, c.move)
	if !pointed || a.sector == nowhere && len(a.units) == 0 && a.places == nil {
		return nil
	}
	if len(a.units) > 0 && a.units[0].unit.side != u.side {
		c.move = attack
	}
	return []clause{c}
}

// doesWithoutTarget reports what a step that is aimed at nothing may have meant
// for its target, and whether the step can stand all the same.
func (d *dispatch) doesWithoutTarget(u *unit, l *line, c clause, move string) bool {
	needsOne := harms(move) || move == march || move == support
	for _, i := range c.words {
		if l.idle(i) || l.commands(i) || l.word(i).forms != nil || l.is(enemyWord, i) || l.is(articleWord, i) {
			continue
		}
		if near := d.field.names.misspelt(l.tokens[i].text, d.visibleTo(u)); near != "" && !l.names(i) {
			d.suggest(d.complain("misspelt-target", "name", l.tokens[i].text, "near", near), l, i, near)
			return !needsOne
		}
		placed := l.isTerrain(i) || l.tokens[i].quoted || l.follows(nearWord, i) || (move == recon || move == mine) && i == c.verb+1
		if placed && !needsOne && !l.leaves(i) {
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
	if main.aimed() || !harms(main.move) && main.move != march && main.move != support {
		return steps
	}
	if i := slices.IndexFunc(steps, step.aimed); i >= 0 {
		if main.move == march {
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

func (f *field) nearestEnemy(u *unit) *unit {
	var nearest *unit
	for _, e := range f.units {
		if u.sees(e) && (nearest == nil || u.start.spread(e.start) < u.start.spread(nearest.start)) {
			nearest = e
		}
	}
	return nearest
}
