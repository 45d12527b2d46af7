package order

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// verbless reads an order that is only a destination or a target: «в D-4», «по
// заставе». Any other word may be a verb that is not known.
func (d *dispatch) verbless(u *battlefield.Unit, l *line, said saying) []clause {
	if said.loose == nil || said.negated && !slices.ContainsFunc(said.loose, l.points) {
		return nil
	}
	c := clause{start: said.loose[0], end: slices.Max(said.loose) + 1, move: battlefield.March, words: said.loose, verb: len(l.tokens)}
	pointed, placed := strings.Contains(l.text, "→") || strings.Contains(l.text, "->"), false
	for _, i := range c.words {
		_, counted := l.count(i)
		switch {
		case l.is(againstWord, i):
			c.move, pointed = battlefield.Attack, true
		case l.isHeading(i), l.is(towardWord|behindWord|frontWord|betweenWord|nearWord, i):
			pointed, placed = true, true
		case l.idle(i), l.points(i), l.is(sectorWord|enemyWord|fromWord|articleWord|dittoWord, i):
		case counted > i, l.is(linkWord, i), l.tokens[i].Is(words.AnyRole), l.isPronoun(i):
		default:
			c.strange = cmp.Or(c.strange, l.tokens[i].Text)
		}
	}
	if verb := l.strangeVerb(c.start, c.end); verb != "" {
		c.strange = verb
	} else if c.move == battlefield.Attack && u.Fires() && words.IsRussian(c.strange) {
		c.strange = "" // «фугасами по мосту» lacks no verb
	}
	follows := func(i int) bool { return l.is(behindWord, i) && l.isPronoun(i+1) }
	if slices.ContainsFunc(c.words, follows) && d.formerSteps() != nil { // «Танки — на мост, пехота за ними»
		return []clause{c}
	}
	a := d.aims(u, l, c, c.move)
	hostile := len(a.units) > 0 && a.units[0].unit.Side != u.Side && (a.sector == battlefield.Nowhere || !placed)
	shares := said.after != "" && said.after != battlefield.Hold && (!hostile || !travels(said.after))
	switch {
	case c.strange != "":
		c.move = d.guessMove(u, l, c, a)
		pointed = c.move != ""
	case shares && (!placed || said.after == battlefield.Retreat):
		c.move, pointed = said.after, true // «Пушки бьют по мосту, миномёты — по лесу»
	case hostile:
		c.move = battlefield.Attack
	case a.places != nil && !u.Fires() && l.isWhere(a.places[0].start) && !placed:
		c.move = battlefield.Defend
	}
	if !pointed || !a.found() && !d.aims(u, l, c, c.move).found() && d.onward(u, l, c, c.move).at == battlefield.Nowhere {
		return nil
	}
	return []clause{c}
}

// guessMove returns what a verb that is not known most likely asks of this unit with this target, or "".
func (d *dispatch) guessMove(u *battlefield.Unit, l *line, c clause, a aims) string {
	fires, scouts := u.Fires(), u.Arm.Sight > 1 && u.Arm.Knack[battlefield.Recon] > 0
	at := a.sector
	if a.places != nil {
		at = a.places[0].nearest(u.Start)
	}
	hostile := len(a.units) > 0 && a.units[0].unit.Side != u.Side && !l.leaves(a.units[0].start)
	builds := u.Arm.Knack[battlefield.Mine] > 0
	first := slices.IndexFunc(c.words, l.points)
	switch {
	case hostile && scouts:
		return battlefield.Recon
	case hostile, d.isHeld(u, at), fires && c.move == battlefield.Attack:
		return battlefield.Attack
	case len(a.units) > 0 && a.units[0].unit.Side != u.Side:
		return ""
	case len(a.units) > 0 && at == battlefield.Nowhere && !l.follows(nearWord, a.units[0].start) && a.relative.at == battlefield.Nowhere:
		return battlefield.Support
	case l.hasObject(c) && scouts:
		return battlefield.Recon
	case l.hasObject(c) && fires:
		return battlefield.Attack
	case l.hasObject(c) && builds: // to blow a thing up is too much to guess
		return ""
	case l.hasObject(c), first >= 0 && l.isWhere(c.words[first]):
		return battlefield.Defend
	}
	return battlefield.March
}

// isHeld reports whether the unit sees an enemy in a sector.
func (r *reader) isHeld(u *battlefield.Unit, at battlefield.Cell) bool {
	return slices.ContainsFunc(r.Units, func(e *battlefield.Unit) bool { return u.Sees(e) && e.Start == at })
}

// isWhere reports whether the name at token i tells where, and not where to: «у моста», «в деревне», "in the wood".
func (l *line) isWhere(i int) bool {
	at := i - 1
	for l.is(articleWord, at) || at >= 0 && l.tokens[at].Is(words.Pronoun) {
		at--
	}
	if at < 0 {
		return false
	}
	if l.is(towardWord, at) {
		return words.EndsIn(l.tokens[i].Text, "е", "ах", "ях", "лесу", "мосту") && words.IsRussian(l.tokens[i].Text)
	}
	return l.isWord(&l.reader.vocabulary.where, at)
}

// hasObject reports whether a clause names something with no preposition: «чинят мост у брода».
func (l *line) hasObject(c clause) bool {
	first := slices.IndexFunc(c.words, l.points)
	return first >= 0 && !l.anyOf(min(c.start, c.words[0]), c.words[first], func(i int) bool {
		return l.is(prepositionWord|behindWord|frontWord, i) || l.isHeading(i)
	})
}

// ditto returns the order before, for a unit that is told «то же самое».
func (d *dispatch) ditto(u *battlefield.Unit, l *line, said saying) []battlefield.Step {
	repeats := slices.ContainsFunc(said.loose, l.marked(dittoWord))
	// «Первому наступать на село с севера, второму — с востока»
	repeats = repeats || len(said.loose) > 1 && l.is(fromWord, said.loose[0]) && slices.ContainsFunc(said.loose, l.isHeading)
	if !repeats || slices.ContainsFunc(said.loose, l.points) {
		return nil
	}
	steps := slices.Clone(d.formerSteps())
	if slices.ContainsFunc(steps, func(s battlefield.Step) bool { return s.Target == u }) {
		return nil
	}
	for i, s := range steps {
		if s.Move == battlefield.Airstrike && !u.Arm.Flies {
			s.Move = battlefield.Attack
		}
		steps[i].Move = u.Reads(s.Move)
	}
	return steps
}
