package battle

import (
	"iter"

	"arbiter/adjudicate/internal/battlefield"
)

// A vicinity lists for each sector, in the cast's order, the units that may come into it or next to it this round.
// It spares every unit a look at every other.
type vicinity map[battlefield.Cell][]int

func vicinityOf(f *battlefield.Field) vicinity {
	v := vicinity{}
	for _, u := range f.Units {
		if u.Strength > 0 {
			v.cover(u.ID, u.Start)
			for _, w := range u.Plan.Route {
				v.cover(u.ID, w.At)
			}
		}
	}
	return v
}

// cover lists a unit around a sector of its route.
func (v vicinity) cover(id int, at battlefield.Cell) {
	// A unit ends at most one sector off its route, driven back or storming. One that is sent further is covered again.
	const reach = 2
	for col := at.Col - reach; col <= at.Col+reach; col++ {
		for row := at.Row - reach; row <= at.Row+reach; row++ {
			c := battlefield.Cell{Col: col, Row: row}
			if ids := v[c]; len(ids) == 0 || ids[len(ids)-1] != id {
				v[c] = append(ids, id)
			}
		}
	}
}

// around gives every unit that is in a sector or beside it, and some that are not.
func (b *fight) around(at battlefield.Cell) iter.Seq[*force] {
	return func(yield func(*force) bool) {
		for _, id := range b.vicinity[at] {
			if !yield(&b.forces[id]) {
				return
			}
		}
	}
}

func (b *fight) anyAround(at battlefield.Cell, is func(*force) bool) bool {
	for e := range b.around(at) {
		if is(e) {
			return true
		}
	}
	return false
}
