package wargame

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

// path returns the cheapest way from one cell toward another, without the
// first. It goes round impassable ground and avoided cells where it can.
func (f *field) path(from, to cell, points float64, avoid func(cell) bool) []cell {
	var straight []cell
	plain := true
	for at := from; at != to && len(straight) < int(max(points, 0))+detour; {
		at = at.toward(to)
		straight = append(straight, at)
		if t := f.ground[at]; at != to && (t.Impassable || t.cost() > 1 || avoid(at)) {
			plain = false
		}
	}
	if plain {
		return straight
	}
	if found := f.search(from, straight[len(straight)-1], avoid); found != nil {
		return found
	}
	return straight
}

// A visit is what a search knows of a cell.
type visit struct {
	// step is the cost of entering: 0 until it is looked up, infinite if barred.
	step, cost, guess float64
	from              cell
}

// search is A* over the cells near the straight line.
func (f *field) search(from, to cell, avoid func(cell) bool) []cell {
	low := cell{min(from.col, to.col) - detour, min(from.row, to.row) - detour}
	high := cell{max(from.col, to.col) + detour, max(from.row, to.row) + detour}
	width := high.col - low.col + 1
	visits := zeroed(&f.scratch.visits, width*(high.row-low.row+1))
	visitOf := func(c cell) *visit { return &visits[(c.row-low.row)*width+c.col-low.col] }
	visitOf(from).step = math.Inf(1)

	for open := []cell{from}; len(open) > 0; {
		at := slices.MinFunc(open, func(a, b cell) int { return cmp.Compare(visitOf(a).guess, visitOf(b).guess) })
		open = slices.DeleteFunc(open, func(c cell) bool { return c == at })
		if at == to {
			var path []cell
			for ; at != from; at = visitOf(at).from {
				path = append(path, at)
			}
			slices.Reverse(path)
			return path
		}
		for _, way := range around {
			next := at.plus(way)
			if next.col < low.col || next.col > high.col || next.row < low.row || next.row > high.row {
				continue
			}
			v := visitOf(next)
			if v.step == 0 {
				v.step, v.cost = f.ground[next].cost(), math.Inf(1)
				if next != to && (!f.grid.holds(next) || f.ground[next].Impassable || avoid(next)) {
					v.step = math.Inf(1)
				}
			}
			if cost := visitOf(at).cost + v.step; cost < v.cost {
				// The spread breaks ties in favour of the straighter way.
				v.cost, v.guess, v.from = cost, cost+float64(next.distance(to))+float64(next.spread(to))/1e4, at
				open = append(open, next)
			}
		}
	}
	return nil
}
