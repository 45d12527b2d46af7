package order

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// verbless reads an order that is only a destination or a target: «в D-4», «по
// заставе». Any other word may be a verb that is not known.
func (d *dispatch) verbless(u *battlefield.Unit, l *line, said saying) []clause {
	if said.loose == nil || said.negated {
		return nil
	}
	c := clause{start: said.loose[0], end: slices.Max(said.loose) + 1, move: battlefield.March, words: said.loose, verb: len(l.tokens)}
	pointed, placed := strings.Contains(l.text, "→") || strings.Contains(l.text, "->"), false
	for _, i := range c.words {
		_, counted := l.count(i)
		switch {
		case l.is(againstWord, i):
			c.move, pointed = battlefield.Attack, true
		case l.is(towardWord, i), l.isHeading(i), l.is(behindWord, i), l.is(frontWord, i), l.is(betweenWord, i), l.is(nearWord, i):
			pointed, placed = true, true
		case l.idle(i), l.points(i), l.is(sectorWord, i), l.is(enemyWord, i), l.is(fromWord, i), l.is(articleWord, i), l.is(dittoWord, i):
		case counted > i, l.is(linkWord, i), l.tokens[i].Is(words.AnyRole):
		default:
			c.strange = cmp.Or(c.strange, l.tokens[i].Text)
		}
	}
	a := d.aims(u, l, c, c.move)
	hostile := len(a.units) > 0 && a.units[0].unit.Side != u.Side && (a.sector == battlefield.Nowhere || !placed)
	switch shares := said.after != "" && said.after != battlefield.Hold; {
	case shares && (!placed || said.after == battlefield.Retreat) && (!hostile || !travels(said.after)):
		c.move, pointed = said.after, true // «Пушки бьют по мосту, миномёты — по лесу»
	case hostile:
		c.move = battlefield.Attack
	case a.places != nil && u.Arm.Reads[battlefield.Attack] == "" && slices.ContainsFunc(c.words, l.isAt):
		c.move = battlefield.Defend
	}
	fires := c.move == battlefield.Attack && u.Arm.Reads[battlefield.Attack] != ""
	found := a.found() || d.aims(u, l, c, c.move).found() || d.onward(u, l, c, c.move).at != battlefield.Nowhere
	// With an unknown verb, an enemy is most likely to be attacked and a destination to be reached. The GM is asked.
	likely := c.strange != "" && d.misspeltVerb(l, c.words) < 0 && (hostile && !l.leaves(a.units[0].start) || placed && len(a.units) == 0 && !l.hasObject(c))
	if !found || !likely && (!pointed || c.strange != "" && !fires) {
		return nil
	}
	return []clause{c}
}

// isAt reports whether token i is the "on" of "tanks on the hill", which for guns would name a target.
func (l *line) isAt(i int) bool { return l.tokens[i].Text == "at" || l.tokens[i].Text == "on" }

// hasObject reports whether a clause names something with no preposition: «чинят мост у брода».
func (l *line) hasObject(c clause) bool {
	first := slices.IndexFunc(c.words, l.points)
	return first >= 0 && !slices.ContainsFunc(c.words[:first], func(i int) bool {
		return l.is(prepositionWord, i) || l.isHeading(i) || l.is(behindWord, i) || l.is(frontWord, i)
	})
}

// ditto returns the order before, for a unit that is told «то же самое».
func (d *dispatch) ditto(u *battlefield.Unit, l *line, said saying) []battlefield.Step {
	repeats := slices.ContainsFunc(said.loose, func(i int) bool { return l.is(dittoWord, i) })
	// «Первому наступать на село с севера, второму — с востока»
	repeats = repeats || len(said.loose) > 1 && l.is(fromWord, said.loose[0]) && slices.ContainsFunc(said.loose, l.isHeading)
	if !repeats || len(d.former) == 0 || slices.ContainsFunc(said.loose, l.points) || d.reader.orders[d.former[0].ID].from != d {
		return nil
	}
	steps := slices.Clone(d.reader.orders[d.former[0].ID].steps)
	if slices.ContainsFunc(steps, func(s battlefield.Step) bool { return s.Target == u }) {
		return nil
	}
	for i, s := range steps {
		if s.Move == battlefield.Airstrike && !u.Arm.Flies {
			s.Move = battlefield.Attack
		}
		steps[i].Move = cmp.Or(u.Arm.Reads[s.Move], s.Move)
	}
	return steps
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
		if l.tokens[i].Marks != 0 || l.tokens[i].Is(words.AnyRole) || l.commands(i) || l.word(i).forms != nil {
			continue
		}
		if near := d.reader.names.misspelt(l.tokens[i].Text, d.visibleTo(u)); near != "" && !l.names(i) {
			d.suggest(d.complain("misspelt-target", "name", l.tokens[i].Text, "near", near), l, i, near)
			return !needsOne
		}
		worksOnGround := move == battlefield.Recon || move == battlefield.Mine
		placed := l.isTerrain(i) || l.tokens[i].Quoted || l.follows(nearWord, i) || worksOnGround && i == c.object ||
			move == battlefield.Retreat && l.follows(towardWord, i)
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
	coversRetreat := main.Move == battlefield.Support && slices.ContainsFunc(c.words, func(i int) bool {
		noun, _ := find(&d.reader.vocabulary.nouns, l.tokens, i)
		return noun.meaning == battlefield.Retreat
	})
	if coversRetreat && !main.Aimed() && len(d.former) != 1 { // a rearguard stands its ground
		main.Move = battlefield.Defend
	}
	if (main.Move == battlefield.Support || main.Move == battlefield.March) && !main.Aimed() {
		main.Target = d.attackerBefore(u, l, c, main.Move)
	}
	// «Вихрь атакует заставу, гаубицы её обстреливают»
	if battlefield.Harms(main.Move) && !main.Aimed() && len(d.former) > 0 && d.reader.orders[d.former[0].ID].from == d {
		refersBack := slices.ContainsFunc(c.words, func(i int) bool { return l.is(pronounWord, i) || l.is(dittoWord, i) })
		if told := d.reader.orders[d.former[0].ID].steps; refersBack && told != nil && (told[0].Target == nil || told[0].Target.Side != u.Side) {
			main.Target, main.Place, main.Sector = told[0].Target, told[0].Place, told[0].Sector
		}
	}
	if main.Aimed() || !battlefield.Harms(main.Move) && main.Move != battlefield.March && main.Move != battlefield.Support {
		return steps
	}
	if i := slices.IndexFunc(steps, battlefield.Step.Aimed); i >= 0 {
		if main.Move == battlefield.March {
			return steps[1:] // the follow-up says where
		}
		if next := steps[i]; main.Move != battlefield.Support && (next.Target == nil || next.Target.Side != u.Side) {
			main.Target, main.Place, main.Sector = next.Target, next.Place, next.Sector
			if o := l.past(articleWord, c.object); o > 0 && o < c.end && l.tokens[o].Marks == 0 && !l.commands(o) && !l.names(o) {
				l.word(o).unread = true // it had an object of its own
			}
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
func (d *dispatch) attackerBefore(u *battlefield.Unit, l *line, c clause, move string) *battlefield.Unit {
	if len(d.former) == 0 || d.reader.orders[d.former[0].ID].steps == nil || d.former[0] == u || d.former[0].Side != u.Side || d.reader.orders[d.former[0].ID].from != d {
		return nil
	}
	named := slices.ContainsFunc(c.words, func(i int) bool { return l.tokens[i].Marks == 0 && !l.commands(i) })
	refersBack := slices.ContainsFunc(c.words, func(i int) bool { return l.is(pronounWord, i) })
	follows := l.anyOf(c.start, c.end, func(i int) bool { return l.is(behindWord, i) || l.is(dittoWord, i) })
	if move == battlefield.March && !follows || move == battlefield.Support && named && !refersBack {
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
	case s.Move == battlefield.Bombard && hostile && u.Arm.Range <= 1 && c.wrecks: // «подавить пехоту» with no guns
		return battlefield.Attack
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
