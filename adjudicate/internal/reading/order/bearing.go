package order

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
)

// locate works out the sector that stands in a relation to an anchor.
func (d *dispatch) locate(u *battlefield.Unit, l *line, c clause, r relation, to anchor) bearing {
	b := bearing{at: to.at, start: r.start, end: r.end, guessed: true}
	ahead := d.facing(u)
	if to.unit != nil && to.unit.Side != u.Side && (r.kind == behindWord || r.kind == frontWord) {
		ahead = opposite(ahead)
	}
	way := r.way
	switch r.kind {
	case northWord:
		b.guessed = false
	case behindWord:
		way = opposite(ahead)
		if c.move == battlefield.March && d.isCrossing(to) { // «за реку» is across it
			way = ahead
		}
	case frontWord:
		way = ahead
	case leftWord:
		way = leftOf(ahead)
	case rightWord:
		way = opposite(leftOf(ahead))
	case flankWord, aroundWord:
		if way = l.side(c, ahead); way == battlefield.Nowhere {
			way = leftOf(ahead)
			if u.Start.Distance(to.at.Plus(opposite(way))) < u.Start.Distance(to.at.Plus(way)) || !d.Grid.Holds(to.at.Plus(way)) {
				way = opposite(way)
			}
		}
	case alongWord:
		if to.place != nil && len(to.place.Cells) > 1 && c.move == battlefield.March {
			far, _ := d.offset(to.at, cmp.Or(l.side(c, ahead), ahead), max(int(u.Arm.Speed), 1))
			b.at = to.place.Nearest(far)
		}
		return b
	case betweenWord:
		if other, end := d.anchorAt(u, l, l.past(articleWord, l.past(joinWord, r.end))); other.at != battlefield.Nowhere {
			b.at, b.end = battlefield.Cell{Col: (to.at.Col + other.at.Col) / 2, Row: (to.at.Row + other.at.Row) / 2}, end
		}
		return b
	}
	n, sure := l.distance(c)
	at, whole := d.offset(to.at, way, max(n, 1))
	b.at, b.guessed = at, b.guessed || !sure || !whole
	return b
}

// anchorAt reads the sector, place or unit at token i, and returns the token after it.
func (d *dispatch) anchorAt(u *battlefield.Unit, l *line, i int) (anchor, int) {
	if i >= len(l.tokens) {
		return anchor{thing: &thing{}}, i
	}
	found := bestBy(d.names.mentions(l, i, d.visibleTo(u)), func(m mention) int { return m.rank })
	if at := l.sector(i); found == nil || at != battlefield.Nowhere && found[0].rank != byName {
		return anchor{at, &thing{}}, i + 1
	}
	m := nearestOf(found, u.Start)
	return anchor{m.nearest(u.Start), m.thing}, m.end
}

func nearestOf(found []mention, from battlefield.Cell) mention {
	return slices.MinFunc(found, func(a, b mention) int { return from.Distance(a.nearest(from)) - from.Distance(b.nearest(from)) })
}

// nearest returns the thing's sector, or that of its sectors which is nearest to a cell.
func (t *thing) nearest(from battlefield.Cell) battlefield.Cell {
	if t.place != nil {
		return t.place.Nearest(from)
	}
	return t.unit.Start
}

// onward works out where a clause with a direction and no anchor sends a unit: "two sectors back", «на север».
func (d *dispatch) onward(u *battlefield.Unit, l *line, c clause, move string) bearing {
	b := bearing{start: c.start, end: c.end}
	n, sure := l.distance(c)
	var way battlefield.Cell
	for i := c.start; i < c.end && way == battlefield.Nowhere; i++ {
		if !l.follows(fromWord, i) && l.word(i).forms == nil {
			way = l.heading(i)
		}
	}
	if way == battlefield.Nowhere {
		sideways := func(i int) bool { return l.is(leftWord|rightWord, i) && !l.follows(fromWord, i) }
		turns := l.anyOf(c.start, c.end, sideways) && (goes(move) || !battlefield.Harms(move) && !l.is(opposeWord, c.verb))
		if n == 0 && (!turns || c.verb < c.end && l.is(preludeWord, c.verb) && c.end < len(l.tokens)) { // "wheel left and charge"
			return b
		}
		b.guessed, way = true, d.facing(u)
		if turns {
			way = l.side(c, way)
		} else if move == battlefield.Retreat || l.anyOf(c.start, c.end, l.marked(backWord)) {
			way = opposite(way)
		}
	}
	if u.Start == battlefield.Nowhere {
		return b
	}
	steps := n
	if n == 0 {
		steps = 1
		if !b.guessed { // as far as a round's march could reach
			steps = max(int(u.Arm.Speed), 1)
		}
	}
	at, whole := d.offset(u.Start, way, steps)
	b.at, b.guessed = at, b.guessed || !sure || n > 0 && !whole
	return b
}

// side returns the way that a clause gives by the compass, or by left and right.
func (l *line) side(c clause, ahead battlefield.Cell) battlefield.Cell {
	for i := c.start; i < c.end; i++ {
		switch {
		case l.heading(i) != battlefield.Nowhere:
			return l.heading(i)
		case l.is(leftWord, i):
			return leftOf(ahead)
		case l.is(rightWord, i):
			return opposite(leftOf(ahead))
		}
	}
	return battlefield.Nowhere
}

// distance returns how many sectors a clause speaks of, or 0. The map has no scale, so miles and paces are not sure.
func (l *line) distance(c clause) (n int, sure bool) {
	const farthest = 5
	for i := c.start; i < c.end; i++ {
		n, end := l.count(i)
		if end < c.end && end > i && l.is(sectorWord, end) {
			return n, true
		}
		if end == i && l.is(sectorWord, i) && l.anyOf(i+1, min(i+3, c.end), l.isHeading) && !l.anyOf(i+1, min(i+2, c.end), l.points) {
			return 1, true // «на клетку назад»
		}
		if end > i && l.word(i).forms == nil && l.anyOf(end, min(end+3, c.end), l.isHeading) {
			if n > farthest {
				n = 1
			}
			return n, l.isHeading(end)
		}
	}
	return 0, true
}

// offset goes some sectors one way, and reports whether the map had room for them all.
func (r *reader) offset(at, way battlefield.Cell, n int) (battlefield.Cell, bool) {
	for ; n > 0 && r.Grid.Holds(at.Plus(way)); n-- {
		at = at.Plus(way)
	}
	return at, n == 0
}

// facing returns the point of the compass in which the enemy's known units lie from the unit's side, on the whole.
func (r *reader) facing(u *battlefield.Unit) battlefield.Cell {
	var ours, theirs battlefield.Cell
	var friends, enemies int
	for _, o := range r.Units {
		if u.Sees(o) {
			theirs, enemies = theirs.Plus(o.Start), enemies+1
		} else if o.Side == u.Side && o.Strength > 0 && o.Start != battlefield.Nowhere {
			ours, friends = ours.Plus(o.Start), friends+1
		}
	}
	east, south := theirs.Col*friends-ours.Col*enemies, theirs.Row*friends-ours.Row*enemies
	if max(east, -east) > max(south, -south) {
		return battlefield.Cell{Col: cmp.Compare(east, 0)}
	}
	return battlefield.Cell{Row: cmp.Or(cmp.Compare(south, 0), -1)}
}

func opposite(way battlefield.Cell) battlefield.Cell {
	return battlefield.Cell{Col: -way.Col, Row: -way.Row}
}

func leftOf(way battlefield.Cell) battlefield.Cell {
	return battlefield.Cell{Col: way.Row, Row: -way.Col}
}

// cross aims a march over a river at its far bank.
func (d *dispatch) cross(u *battlefield.Unit, l *line, c clause, s *battlefield.Step) {
	river, at := s.Place, s.Sector
	b, farthest := bearing{start: c.verb, end: c.end, guessed: true}, 0
	for _, point := range compass {
		bank := at.Plus(point.way)
		away := (at.Col-u.Start.Col)*point.way.Col + (at.Row-u.Start.Row)*point.way.Row
		if away > farthest && d.Grid.Holds(bank) && !slices.Contains(river.Cells, bank) {
			b.at, farthest = bank, away
		}
	}
	if b.at == battlefield.Nowhere {
		l.disown(c.verb)
		return
	}
	s.Place = nil
	d.follow(u, l, s, b)
}
