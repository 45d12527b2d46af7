package battlefield

import (
	"cmp"
	"math"
	"slices"
)

const (
	// fastest bounds a type's speed.
	fastest = 8
	// detour is how far aside a route may swing, and how far it looks beyond the round's march.
	detour = 4
)

// Bars reports whether a sector's terrain keeps the unit out. A sector with none is open to ships and troops alike.
func (f *Field) Bars(u *Unit, c Cell) bool {
	t, hasTerrain := f.Ground[c]
	if u.Arm.Floats {
		return hasTerrain && !t.Navigable
	}
	return t.Impassable
}

// Path returns a unit's cheapest way from one cell toward another, without the
// first. It goes round impassable ground and avoided cells where it can.
func (f *Field) Path(u *Unit, from, to Cell, points float64, avoid func(Cell) bool) []Cell {
	barred := func(c Cell) bool { return f.Bars(u, c) || avoid(c) }
	var straight []Cell
	plain := true
	for at := from; at != to && len(straight) < int(max(points, 0))+detour; {
		at = at.toward(to)
		straight = append(straight, at)
		if at != to && (f.Ground[at].Effort() > 1 || barred(at)) {
			plain = false
		}
	}
	if plain {
		return straight
	}
	if found := f.search(from, straight[len(straight)-1], barred); found != nil {
		return found
	}
	return straight
}

// A visit is what a search knows of a cell.
type visit struct {
	// step is the cost of entering: 0 until it is looked up, infinite if barred.
	step, cost, guess float64
	from              Cell
}

// search is A* over the cells near the straight line.
func (f *Field) search(from, to Cell, barred func(Cell) bool) []Cell {
	low := Cell{min(from.Col, to.Col) - detour, min(from.Row, to.Row) - detour}
	high := Cell{max(from.Col, to.Col) + detour, max(from.Row, to.Row) + detour}
	width := high.Col - low.Col + 1
	visits := Zeroed(&f.visits, width*(high.Row-low.Row+1))
	visitOf := func(c Cell) *visit { return &visits[(c.Row-low.Row)*width+c.Col-low.Col] }
	visitOf(from).step = math.Inf(1)

	for open := []Cell{from}; len(open) > 0; {
		at := slices.MinFunc(open, func(a, b Cell) int { return cmp.Compare(visitOf(a).guess, visitOf(b).guess) })
		open = slices.DeleteFunc(open, func(c Cell) bool { return c == at })
		if at == to {
			var path []Cell
			for ; at != from; at = visitOf(at).from {
				path = append(path, at)
			}
			slices.Reverse(path)
			return path
		}
		for _, way := range around {
			next := at.Plus(way)
			if next.Col < low.Col || next.Col > high.Col || next.Row < low.Row || next.Row > high.Row {
				continue
			}
			v := visitOf(next)
			if v.step == 0 {
				v.step, v.cost = f.Ground[next].Effort(), math.Inf(1)
				if next != to && (!f.Grid.Holds(next) || barred(next)) {
					v.step = math.Inf(1)
				}
			}
			if cost := visitOf(at).cost + v.step; cost < v.cost {
				// The spread breaks ties in favour of the straighter way.
				v.cost, v.guess, v.from = cost, cost+float64(next.Distance(to))+float64(next.spread(to))/1e4, at
				open = append(open, next)
			}
		}
	}
	return nil
}

// Away picks the open neighbour of a cell that leads most directly from a threat.
func (f *Field) Away(u *Unit, from, threat Cell, barred func(Cell) bool) Cell {
	best := Nowhere
	for _, way := range around {
		c := from.Plus(way)
		if !f.Grid.Holds(c) || f.Bars(u, c) || barred(c) {
			continue
		}
		if best == Nowhere || c.Distance(threat) > best.Distance(threat) {
			best = c
		} else if c.Distance(threat) == best.Distance(threat) && c == from.straightAwayFrom(threat) {
			best = c
		}
	}
	return best
}
