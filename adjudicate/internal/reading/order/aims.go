package order

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// aims is what a clause's words point at: the first of each sort.
type aims struct {
	sector battlefield.Cell
	// relative is a sector given by its relation to something named.
	relative bearing
	// another is a second sector, which the move has no use for.
	another       battlefield.Cell
	units, places []mention
	// wrongSide is a unit named that the move cannot be aimed at.
	wrongSide *battlefield.Unit
}

func (a aims) found() bool {
	return a.sector != battlefield.Nowhere || len(a.units) > 0 || a.places != nil || a.relative.at != battlefield.Nowhere
}

// visibleTo tests for the things that a unit's order may be aimed at.
func (d *dispatch) visibleTo(u *battlefield.Unit) func(*thing) bool {
	return func(t *thing) bool {
		if t.place != nil {
			return !t.place.Hidden || d.gm || t.place.Side == u.Side
		}
		return t.unit != u && t.unit.Strength > 0 && (!t.unit.Hidden || d.gm || t.unit.Side == u.Side)
	}
}

func (d *dispatch) aims(u *battlefield.Unit, l *line, c clause, move string) aims {
	visible := d.visibleTo(u)
	var a, early, passed aims
	var last mention
	for _, i := range c.words {
		if last.start <= i && i < last.end {
			continue
		}
		into := &a
		if i < c.verb && c.object > 0 { // «у моста атаковать гарнизон» is aimed at the garrison
			into = &early
		}
		sector := l.sector(i)
		if b := d.bearingAt(u, l, c, move, i); b.at != battlefield.Nowhere {
			if a.relative.at == battlefield.Nowhere {
				a.relative = b
			}
			last = mention{start: i, end: b.end}
			continue
		}
		governed := move == battlefield.March && i == c.object && i > c.verb+1 // «не отставать от танков»
		if l.leaves(i) && !governed || i < c.verb && sector != battlefield.Nowhere && sector == u.Start {
			into = &passed
		}
		// None of these is a target: «не гарнизон, а танки», «ждать удара из D-8», «атаковать вслед за танками».
		negated := i > c.verb+1 && l.runsOn(i) && l.endsAt(notWord, i)
		isThreat := stays(move) && l.follows(sourceWord, i) && !l.isWord(&d.vocabulary.roughly, max(i-2, 0))
		isAside := battlefield.Harms(move) && i > c.object && l.follows(asideWord, i) && !l.is(asideWord, c.object-1)
		if negated || isThreat || isAside {
			into = new(aims)
		}
		found := slices.DeleteFunc(d.names.mentions(l, i, visible), func(m mention) bool { return m.vague && m.unit != nil })
		if len(found) > 0 && found[0].vague {
			into = &passed // "hit them in the flank" is about a place only if nothing else is named
		}
		switch {
		case sector != battlefield.Nowhere && (len(found) == 0 || found[0].rank != byName):
			if into.sector == battlefield.Nowhere {
				into.sector = sector
			} else if into.sector != sector {
				into.another = sector
			}
		case len(found) > 0:
			last = found[0]
			hostile := l.hostile(last) || last.rank == byKind && move == battlefield.March && l.follows(ontoWord, i) ||
				c.move == battlefield.Defend && (l.is(opposeWord, c.verb) || l.qualifies(last))
			into.take(u, move, found, hostile)
		}
	}
	if !a.found() {
		early.wrongSide = cmp.Or(a.wrongSide, early.wrongSide)
		a = early
	}
	// "Attack across the river" has nothing else to go by; "fall back from the river" needs nothing.
	refersBack := slices.ContainsFunc(c.words, func(i int) bool { return l.is(pronounWord, i) && i == c.object })
	if !a.found() && move != battlefield.Retreat && !refersBack {
		a.sector, a.places = passed.sector, passed.places
		// «вступить в бой с заставой»
		if len(passed.units) > 0 && (battlefield.Storms(move) || l.follows(withWord, passed.units[0].start)) {
			a.units = passed.units
		}
	}
	if !a.found() && c.earlier != nil {
		if before := d.aims(u, l, clause{start: c.start, move: c.move, words: c.earlier, verb: c.verb}, move); before.found() {
			return before
		}
	}
	return a
}

// bearingAt works out the sector, if the name at token i is only something to go by.
func (d *dispatch) bearingAt(u *battlefield.Unit, l *line, c clause, move string, i int) bearing {
	if !l.points(i) || !l.has(relationWord) || l.is(troopsWord, i) || l.isHeading(i) {
		return bearing{}
	}
	to, end := d.anchorAt(u, l, i)
	if to.at == battlefield.Nowhere {
		return bearing{}
	}
	c.start = min(c.start, i)
	if r, ok := l.relationTo(c, i, end); ok && l.locates(r, u, move, to) {
		return d.locate(u, l, c, r, to)
	}
	return bearing{}
}

func (a *aims) take(u *battlefield.Unit, move string, found []mention, hostile bool) {
	var units, places []mention
	for _, m := range found {
		switch {
		case m.place != nil:
			places = append(places, m)
		case m.unit.Side == u.Side && (battlefield.Harms(move) || hostile), m.unit.Side != u.Side && move == battlefield.Support:
			a.wrongSide = m.unit
		default:
			units = append(units, m)
		}
	}
	if a.places == nil {
		a.places = bestBy(places, func(m mention) int { return m.rank })
	}
	if len(a.units) == 0 {
		a.units = bestBy(units, func(m mention) int {
			score := 2 * m.rank
			if m.remove == 0 { // its name has the word
				score += 2
			}
			if m.unit.Side == u.Side && move != battlefield.Recon {
				score++
			}
			return score
		})
		// A unit that defends or falls back does not go to the enemy that it names.
		if move == battlefield.Defend || move == battlefield.Retreat {
			a.units = slices.DeleteFunc(a.units, func(m mention) bool { return m.unit.Side != u.Side })
		}
	}
}

// leaves reports whether token i follows a word such as "from": «из сектора D-7».
func (l *line) leaves(i int) bool { return l.follows(fromWord, i) }

// hostile reports whether a word beside the mention calls it the enemy's.
func (l *line) hostile(m mention) bool {
	return l.is(enemyWord, m.start-1) || l.runsOn(m.end) && l.is(enemyWord, m.end)
}

// qualifies reports whether a type only describes the word after it: «отражение танковой атаки».
func (l *line) qualifies(m mention) bool {
	return m.rank == byKind && l.runsOn(m.end) && battlefield.Storms(l.word(m.end).verb.meaning)
}

// pickGround settles on the sector that a step is aimed at, and reports whether the words allow only one.
func (d *dispatch) pickGround(u *battlefield.Unit, l *line, s *battlefield.Step, a aims) bool {
	from := cmp.Or(a.sector, a.relative.at, u.Start)
	if a.places != nil {
		first := a.places[0].place
		unlike := func(m mention) bool {
			return m.place.Name != first.Name && (first.Terrain == "" || m.place.Terrain != first.Terrain)
		}
		if a.sector == battlefield.Nowhere && slices.ContainsFunc(a.places, unlike) {
			d.ambiguous(l, a.places)
			return false
		}
		p := nearestOf(a.places, from).place
		if a.sector == battlefield.Nowhere || a.sector == p.Nearest(from) {
			s.Place, s.Sector = p, p.Nearest(from)
		}
	}
	s.Sector = cmp.Or(a.sector, s.Sector)
	// Beside a target of its own, a relation only describes it: "the guns behind the hill".
	target := s.Sector
	if target == battlefield.Nowhere && len(a.units) > 0 && (a.units[0].unit.Side == u.Side || s.Move != battlefield.March) {
		target = a.units[0].unit.Start
	}
	if target == battlefield.Nowhere {
		d.follow(u, l, s, a.relative)
	} else if a.relative.at.Near(target, 1) {
		l.claim(a.relative.start, a.relative.end)
	}
	return true
}

// noteRoughly reports a clause that leaves it open where the unit is to be: «где-нибудь у моста», «мористее».
func (d *dispatch) noteRoughly(u *battlefield.Unit, l *line, c clause, s battlefield.Step) {
	if !travels(s.Move) {
		return
	}
	for _, i := range c.words {
		isComparative := l.tokens[i].Marks == 0 && !l.names(i) && !s.Aimed() && words.EndsIn(l.tokens[i].Text, "ее")
		if l.word(i).claimed || !isComparative && !l.isWord(&d.vocabulary.roughly, i) {
			continue
		}
		if s.Aim() == battlefield.Nowhere {
			l.disown(i)
		} else {
			d.complain("guessed-sector", "words", l.quote(i, max(c.end, i+1)), "unit", u.Name, "sector", d.Grid.Name(s.Aim()))
		}
		return
	}
}

// follow aims a step at a sector that was worked out, and reports one that is a guess.
func (d *dispatch) follow(u *battlefield.Unit, l *line, s *battlefield.Step, b bearing) {
	if b.at == battlefield.Nowhere {
		return
	}
	s.Sector = b.at
	l.claim(b.start, b.end)
	for i := max(b.start-3, 0); i < min(b.end+3, len(l.tokens)); i++ { // its distance
		if _, end := l.count(i); end > i && !l.names(i) {
			l.claim(i, end)
		}
	}
	if b.guessed {
		d.complain("guessed-sector", "words", l.quote(b.start, b.end), "unit", u.Name, "sector", d.Grid.Name(b.at))
	}
}
