package wargame

import (
	"math"
	"slices"
)

const (
	// horizon is how far ahead a route is sought, and so the most that a unit moves.
	horizon = 8
	// detour is how far aside a route may swing.
	detour = 4
)

// path returns the cheapest way from one cell toward another, without the
// first. It goes round impassable ground and avoided cells where it can.
func (f *field) path(from, to cell, avoid func(cell) bool) []cell {
	var straight []cell
	plain := true
	for at := from; at != to && len(straight) < horizon; {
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

// search is A* over the cells near the straight line.
func (f *field) search(from, to cell, avoid func(cell) bool) []cell {
	type visit struct {
		cost float64
		from cell
	}
	low := cell{min(from.col, to.col) - detour, min(from.row, to.row) - detour}
	high := cell{max(from.col, to.col) + detour, max(from.row, to.row) + detour}
	best := map[cell]visit{from: {}}
	open := []cell{from}
	for len(open) > 0 {
		// The spread breaks ties in favour of the straighter way.
		pick, least := 0, math.Inf(1)
		for i, c := range open {
			if guess := best[c].cost + float64(c.distance(to)) + float64(c.spread(to))/1e4; guess < least {
				pick, least = i, guess
			}
		}
		at := open[pick]
		open = slices.Delete(open, pick, pick+1)
		if at == to {
			var path []cell
			for ; at != from; at = best[at].from {
				path = append(path, at)
			}
			slices.Reverse(path)
			return path
		}
		for _, way := range around {
			next := at.plus(way)
			inside := low.col <= next.col && next.col <= high.col && low.row <= next.row && next.row <= high.row && f.grid.holds(next)
			if next != to && (!inside || f.ground[next].Impassable || avoid(next)) {
				continue
			}
			cost := best[at].cost + f.ground[next].cost()
			if old, seen := best[next]; !seen || cost < old.cost {
				best[next] = visit{cost, at}
				open = append(open, next)
			}
		}
	}
	return nil
}
