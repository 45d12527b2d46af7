package order

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// doesWithoutTarget reports what a step that is aimed at nothing may have meant
// for its target, and whether the step can stand all the same.
func (d *dispatch) doesWithoutTarget(l *line, c clause, move string) bool {
	needsOne := battlefield.Harms(move) || move == battlefield.March || move == battlefield.Support
	for _, i := range c.words {
		if l.tokens[i].Marks != 0 || l.tokens[i].Is(words.AnyRole) || l.commands(i) || l.word(i).forms != nil {
			continue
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
		main.AimAs(steps[1])
	}
	// «отойти и закрепиться у моста»
	thenSettles := len(steps) > 1 && (steps[1].Move == battlefield.March || steps[1].Move == battlefield.Defend)
	if main.Move == battlefield.Retreat && !main.Aimed() && thenSettles {
		main.Place, main.Sector = steps[1].Place, steps[1].Sector
	}
	coversRetreat := main.Move == battlefield.Support && slices.ContainsFunc(c.words, func(i int) bool {
		noun, _ := find(&d.vocabulary.nouns, l.tokens, i)
		return noun.meaning == battlefield.Retreat
	})
	if coversRetreat && !main.Aimed() && len(d.former) != 1 { // a rearguard stands its ground
		main.Move = battlefield.Defend
	}
	if (main.Move == battlefield.Support || main.Move == battlefield.March) && !main.Aimed() {
		main.Target = d.attackerBefore(u, l, c, main.Move)
	}
	// «Вихрь атакует заставу, гаубицы её обстреливают»
	if told := d.formerSteps(); told != nil && battlefield.Harms(main.Move) && !main.Aimed() {
		refersBack := slices.ContainsFunc(c.words, l.marked(pronounWord|dittoWord))
		if refersBack && (told[0].Target == nil || told[0].Target.Side != u.Side) {
			main.AimAs(told[0])
		}
	}
	if main.Move == battlefield.Recon && !main.Aimed() {
		if main.Target = d.hinted(u, l, c); main.Target != nil {
			d.complain("nearest-target", "target", main.Target.Name)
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
			main.AimAs(next)
			if o := l.past(articleWord, c.object); o > 0 && o < c.end && l.tokens[o].Marks == 0 && !l.commands(o) && !l.names(o) {
				l.word(o).unread = true // it had an object of its own
			}
			return steps
		}
	}
	if enemy := d.namedBefore(u, l, c); enemy != nil && battlefield.Harms(main.Move) && main.Move != battlefield.Sabotage {
		main.Target = enemy
		d.complain("nearest-target", "target", enemy.Name)
		return steps
	}
	namesNothing := !slices.ContainsFunc(c.words, func(i int) bool { return !l.idle(i) && !l.is(forwardWord, i) && !l.commands(i) })
	saysWhich := slices.ContainsFunc(c.words, func(i int) bool { return l.word(i).kind != "" || l.tokens[i].Quoted })
	vague := namesNothing || slices.ContainsFunc(c.words, l.marked(enemyWord)) && !saysWhich
	enemy := cmp.Or(d.hinted(u, l, c), d.NearestEnemy(u))
	if vague && enemy != nil && main.Move != battlefield.Support && main.Move != battlefield.Sabotage {
		main.Target = enemy
		d.complain("nearest-target", "target", enemy.Name)
		return steps
	}
	d.complain("no-target", "unit", u.Name)
	return steps[:1]
}

// namedBefore returns the enemy that the line last named before a clause: «Всё по заставе! Гаубицы дают залп».
func (d *dispatch) namedBefore(u *battlefield.Unit, l *line, c clause) *battlefield.Unit {
	for i := min(c.start, len(l.tokens)) - 1; i >= 0; i-- {
		found := d.names.mentions(l, i, func(t *thing) bool { return t.unit != nil && u.Sees(t.unit) })
		if len(found) == 1 && found[0].remove == 0 && !found[0].vague {
			return found[0].unit
		}
	}
	return nil
}

// hinted returns an enemy whose name holds a word too general to name it: «колонна» for «Бронеколонна».
func (d *dispatch) hinted(u *battlefield.Unit, l *line, c clause) *battlefield.Unit {
	for _, i := range c.words {
		if !l.is(troopsWord, i) {
			continue
		}
		for _, e := range d.Units {
			if u.Sees(e) && strings.Contains(words.Fold(e.Name), words.Stem(l.tokens[i].Text)) {
				return e
			}
		}
	}
	return nil
}

// attackerBefore returns the unit of the order before, if that is whom the words
// can only mean: «Гром атакует, Стена поддерживает атаку».
func (d *dispatch) attackerBefore(u *battlefield.Unit, l *line, c clause, move string) *battlefield.Unit {
	if d.formerSteps() == nil || d.former[0] == u || d.former[0].Side != u.Side {
		return nil
	}
	follows := l.anyOf(c.start, c.end, l.marked(behindWord|dittoWord))
	if move == battlefield.March && !follows {
		return nil
	}
	for _, i := range c.words { // they may have named another
		if l.tokens[i].Marks == 0 && !l.commands(i) {
			l.word(i).unread = true
		}
	}
	return d.former[0]
}

// fitMove returns the move that a verb means with this target: to destroy a bridge
// is sabotage, and to burn tanks or to advance on them is an attack.
func (d *dispatch) fitMove(u *battlefield.Unit, l *line, c clause, s battlefield.Step, a aims) string {
	hostile := s.Target != nil && s.Target.Side != u.Side
	isObject := a.places != nil && a.places[0].start == c.object
	switch {
	case s.Move == battlefield.March && c.wrecks && isObject: // «рвать мост», but «рвать к мосту»
		return battlefield.Sabotage
	case s.Move == battlefield.Attack && s.Target == nil && s.Aimed() && !d.isHeld(u, s.Sector) &&
		c.object == c.verb+1 && l.isWord(&d.vocabulary.haste, c.verb):
		return battlefield.March
	case s.Move == battlefield.Retreat && isObject && l.is(regainWord, c.verb):
		return u.Reads(battlefield.Counterattack)
	case s.Move == battlefield.Bombard && hostile && u.Arm.Range <= 1 && c.wrecks: // «подавить пехоту» with no guns
		return battlefield.Attack
	case c.wrecks && s.Move == battlefield.Attack && s.Target == nil &&
		s.Place != nil && (d.Rules.Terrain[s.Place.Terrain].Ruined != "" ||
		u.Arm.Knack[battlefield.Sabotage] > 0 && !d.isHeld(u, s.Sector)):
		return battlefield.Sabotage
	case c.wrecks && s.Move == battlefield.Sabotage &&
		(hostile && u.Arm.Knack[battlefield.Sabotage] <= 0 || u.Fires()),
		s.Move == battlefield.March && hostile && (u.Arm.Flies || l.follows(ontoWord, a.units[0].start)):
		return u.Reads(battlefield.Attack)
	}
	return s.Move
}

// aimByCondition finds a target for a waiting order that names none: the place or the enemy of its condition, or else
// what the unit is to watch or work on meanwhile.
func (d *dispatch) aimByCondition(u *battlefield.Unit, hangs *condition, s *battlefield.Step, refersBack bool) {
	if refersBack && hangs.spot != nil && (hangs.threat == nil || s.Move == battlefield.Sabotage) && s.Move != battlefield.Support {
		s.Place, s.Sector = hangs.spot, hangs.spot.Nearest(u.Start)
		return
	}
	if !battlefield.Harms(s.Move) {
		return
	}
	if hangs.threat != nil && u.Sees(hangs.threat) && s.Move != battlefield.Sabotage {
		s.Target = hangs.threat
		return
	}
	if now := d.orders[u.ID]; now.from == d {
		for _, told := range now.steps {
			if told.Target != nil && told.Target.Side != u.Side || told.Place != nil && s.Move == battlefield.Sabotage {
				s.AimAs(told)
			}
		}
	}
}

// aimFollowUp finds a target for a later task that names none. With none it would do nothing, so its verb counts as unread.
func (d *dispatch) aimFollowUp(u *battlefield.Unit, l *line, c clause, s, before battlefield.Step) battlefield.Step {
	bare := !slices.ContainsFunc(c.words, func(i int) bool { return l.tokens[i].Marks == 0 && !l.commands(i) })
	switch {
	case s.Move == battlefield.Support:
		if s.Target = d.attackerBefore(u, l, c, s.Move); s.Target == nil && before.Target != nil && before.Target.Side == u.Side {
			s.Target = before.Target
		}
	case battlefield.Storms(s.Move) && !bare && before.Move != battlefield.March && !battlefield.Harms(before.Move):
		l.disown(min(c.verb, c.end-1))
		return s
	case s.Move != battlefield.Sabotage && s.Move != battlefield.Bombard && s.Move != battlefield.Airstrike:
		return s
	case bare && before.Target != nil && before.Target.Side != u.Side, bare && before.Target == nil && s.Move == battlefield.Sabotage:
		s.AimAs(before)
	}
	if !s.Aimed() && s.Move != before.Move && before.Move != battlefield.Defend && c.verb < c.end && l.isVerb(c.verb) {
		l.disown(c.verb)
	}
	return s
}
