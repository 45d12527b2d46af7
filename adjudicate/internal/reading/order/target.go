package order

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/msg"
)

// verbless reads an order that is only a destination or a target: «в D-4», «по
// заставе». Any other word may be a verb that is not known, and is allowed only
// to guns and aircraft, which have one thing to do to a target.
func (d *dispatch) verbless(u *battlefield.Unit, l *line, words []int) []clause {
	c := clause{move: battlefield.March, words: words, verb: len(l.tokens)}
	pointed := strings.Contains(l.folded, "→") || strings.Contains(l.folded, "->")
	for _, i := range words {
		switch {
		case l.is(againstWord, i):
			c.move, pointed = battlefield.Attack, true
		case l.is(towardWord, i):
			pointed = true
		case l.idle(i), l.points(i), l.is(sectorWord, i), l.is(enemyWord, i), l.is(fromWord, i):
		default:
			c.strange = cmp.Or(c.strange, l.tokens[i].Text)
		}
	}
	a := d.aims(u, l, c, c.move)
	if len(a.units) > 0 && a.units[0].unit.Side != u.Side {
		c.move = battlefield.Attack
	}
	fires := c.move == battlefield.Attack && u.Arm.Reads[battlefield.Attack] != ""
	if !pointed || !a.found() || c.strange != "" && !fires {
		return nil
	}
	return []clause{c}
}

// likelyOrder words what an order with an unknown verb most likely wants of the
// unit, place or sector that it names, or returns "".
func (d *dispatch) likelyOrder(u *battlefield.Unit, l *line, words []int) string {
	a := d.aims(u, l, clause{words: words, verb: len(l.tokens)}, battlefield.March)
	var aim string
	move := battlefield.March
	switch {
	case len(a.units) > 0 && a.units[0].unit.Side == u.Side:
		move, aim = battlefield.Support, a.units[0].unit.Name
	case len(a.units) > 0:
		move, aim = battlefield.Attack, a.units[0].unit.Name
	case a.sector != battlefield.Nowhere:
		aim = d.reader.Grid.Name(a.sector)
	case a.places != nil:
		aim = a.places[0].place.Name
	default:
		return ""
	}
	lang := msg.EN
	if l.tokens[words[0]].Text[0] > 'z' {
		lang = msg.RU
	}
	return u.Name + " — " + d.reader.Rules.Move(move).Name.In(lang) + ": " + aim
}

// doesWithoutTarget reports what a step that is aimed at nothing may have meant
// for its target, and whether the step can stand all the same.
func (d *dispatch) doesWithoutTarget(u *battlefield.Unit, l *line, c clause, move string) bool {
	needsOne := battlefield.Harms(move) || move == battlefield.March || move == battlefield.Support
	for _, i := range c.words {
		if l.idle(i) || l.commands(i) || l.word(i).forms != nil || l.is(enemyWord, i) || l.is(articleWord, i) || l.is(pronounWord, i) {
			continue
		}
		if near := d.reader.names.misspelt(l.tokens[i].Text, d.visibleTo(u)); near != "" && !l.names(i) {
			d.suggest(d.complain("misspelt-target", "name", l.tokens[i].Text, "near", near), l, i, near)
			return !needsOne
		}
		worksOnGround := move == battlefield.Recon || move == battlefield.Mine
		placed := l.isTerrain(i) || l.tokens[i].Quoted || l.follows(nearWord, i) || worksOnGround && i == c.object
		if placed && !needsOne && (i < c.verb || i >= c.object) && !l.leaves(i) {
			d.complain("unknown-target", "name", l.tokens[i].Text)
			break
		}
	}
	return true
}

// aimMain finds a target for a main order that names none: a follow-up's, or
// the nearest enemy if the words leave no room for anything else.
func (d *dispatch) aimMain(u *battlefield.Unit, l *line, c clause, steps []battlefield.Step) []battlefield.Step {
	main := &steps[0]
	// «найти и уничтожить батареи»
	worksOnGround := main.Move == battlefield.Recon || main.Move == battlefield.Mine
	if worksOnGround && !main.Aimed() && len(steps) > 1 && len(c.words) == 0 && battlefield.Harms(steps[1].Move) {
		main.Target, main.Place, main.Sector = steps[1].Target, steps[1].Place, steps[1].Sector
	}
	// «отойти и закрепиться у моста»
	thenSettles := len(steps) > 1 && (steps[1].Move == battlefield.March || steps[1].Move == battlefield.Defend)
	if main.Move == battlefield.Retreat && !main.Aimed() && thenSettles {
		main.Place, main.Sector = steps[1].Place, steps[1].Sector
	}
	if main.Move == battlefield.Support && !main.Aimed() {
		main.Target = d.attackerBefore(u, l, c)
	}
	if main.Aimed() || !battlefield.Harms(main.Move) && main.Move != battlefield.March && main.Move != battlefield.Support {
		return steps
	}
	if i := slices.IndexFunc(steps, battlefield.Step.Aimed); i >= 0 {
		if main.Move == battlefield.March {
			if c.slight {
				return steps[1:]
			}
			return steps // the follow-up says where
		}
		if next := steps[i]; main.Move != battlefield.Support && (next.Target == nil || next.Target.Side != u.Side) {
			main.Target, main.Place, main.Sector = next.Target, next.Place, next.Sector
			return steps
		}
	}
	vague := !slices.ContainsFunc(c.words, func(i int) bool { return !l.idle(i) && !l.is(forwardWord, i) && !l.commands(i) }) ||
		slices.ContainsFunc(c.words, func(i int) bool { return l.is(enemyWord, i) }) &&
			!slices.ContainsFunc(c.words, func(i int) bool { return l.word(i).kind != "" || l.tokens[i].Quoted })
	enemy := d.reader.NearestEnemy(u)
	if vague && enemy != nil && main.Move != battlefield.Support && main.Move != battlefield.Sabotage {
		main.Target = enemy
		d.complain("nearest-target", "target", enemy.Name)
		return steps
	}
	d.complain("no-target", "unit", u.Name)
	return steps[:1]
}

// attackerBefore returns the unit of the order before, if that is whom the words
// can only mean: «Гром атакует, Стена поддерживает атаку».
func (d *dispatch) attackerBefore(u *battlefield.Unit, l *line, c clause) *battlefield.Unit {
	if len(d.former) != 1 || d.former[0] == u || d.former[0].Side != u.Side || d.reader.orders[d.former[0].ID].from != d {
		return nil
	}
	named := slices.ContainsFunc(c.words, func(i int) bool { return !l.idle(i) && !l.commands(i) && !l.is(pronounWord, i) })
	refersBack := slices.ContainsFunc(c.words, func(i int) bool { return l.is(pronounWord, i) })
	attacks := battlefield.Storms(d.reader.orders[d.former[0].ID].steps[0].Move)
	if named || !attacks && !refersBack {
		return nil
	}
	return d.former[0]
}

// fitMove returns the move that a verb means with this target: to destroy a bridge
// is sabotage, and to burn tanks or to advance on them is an attack.
func (d *dispatch) fitMove(u *battlefield.Unit, l *line, c clause, s battlefield.Step, a aims) string {
	hostile := s.Target != nil && s.Target.Side != u.Side
	switch {
	case s.Move == battlefield.Retreat && a.places != nil && a.places[0].start == c.object && l.is(regainWord, c.verb):
		return cmp.Or(u.Arm.Reads[battlefield.Counterattack], battlefield.Counterattack)
	case c.wrecks && s.Move == battlefield.Attack && s.Target == nil &&
		s.Place != nil && d.reader.Rules.Terrain[s.Place.Terrain].Ruined != "":
		return battlefield.Sabotage
	case c.wrecks && s.Move == battlefield.Sabotage &&
		(hostile && u.Arm.Knack[battlefield.Sabotage] <= 0 || s.Aimed() && u.Arm.Reads[battlefield.Attack] != ""),
		s.Move == battlefield.March && hostile && (u.Arm.Flies || l.follows(ontoWord, a.units[0].start)):
		return cmp.Or(u.Arm.Reads[battlefield.Attack], battlefield.Attack)
	}
	return s.Move
}
