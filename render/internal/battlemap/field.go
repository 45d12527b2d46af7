package battlemap

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// A spot is a sector's column, from 0, and row; or a step from one sector to another.
type spot struct{ col, row int }

func (s spot) plus(step spot) spot { return spot{s.col + step.col, s.row + step.row} }

func (s spot) point() point { return point{float64(s.col), float64(s.row)} }

// field is a battle sorted by sector, as the picture and the text grid both need it.
type field struct {
	*game.Battle
	lang      msg.Lang
	columns   []rune
	low, high spot
	// units are in the order of their numbers.
	units    []*unit
	standing map[spot][]*unit
	terrains []*terrain
	ground   map[spot][]*terrain
}

type unit struct {
	game.UnitResult
	number int
}

type terrain struct {
	sign
	id, name, colour string
	// spots are its sectors, each once.
	spots []spot
}

func newField(b *game.Battle, lang msg.Lang) *field {
	f := &field{Battle: b, lang: lang, columns: []rune(b.Columns), standing: map[spot][]*unit{}, ground: map[spot][]*terrain{}}
	f.frame()
	f.numberUnits()
	f.sortGround()
	return f
}

func (f *field) spot(sector string) (spot, bool) {
	letter, digits, _ := strings.Cut(sector, "-")
	first, _ := utf8.DecodeRuneInString(letter)
	row, err := strconv.Atoi(digits)
	col := slices.Index(f.columns, first)
	return spot{col, row}, err == nil && col >= 0
}

func (f *field) holds(s spot) bool { return s == f.nearest(s) }

// nearest returns a sector, or the closest one in the frame.
func (f *field) nearest(s spot) spot {
	return spot{min(max(s.col, f.low.col), f.high.col), min(max(s.row, f.low.row), f.high.row)}
}

func (f *field) letter(col int) string {
	if col >= len(f.columns) {
		return ""
	}
	return string(f.columns[col])
}

// frame takes in the whole of a sized map. Any other is fitted to what is on it, and to the goals just beyond.
func (f *field) frame() {
	var spots []spot
	add := func(sector string) {
		if s, ok := f.spot(sector); ok {
			spots = append(spots, s)
		}
	}
	for _, u := range f.Units {
		add(u.From)
		add(u.To)
	}
	for _, l := range f.Landmarks {
		add(l.Sector)
	}
	for _, m := range f.Mines {
		add(m.Sector)
	}
	sized := f.Width > 0 && f.Height > 0
	if sized || len(spots) == 0 {
		spots = append(spots, spot{0, 1}, spot{max(f.Width-1, 0), max(f.Height, 1)})
	}
	f.low, f.high = spots[0], spots[0]
	stretch := func(s spot) {
		f.low = spot{min(f.low.col, s.col), min(f.low.row, s.row)}
		f.high = spot{max(f.high.col, s.col), max(f.high.row, s.row)}
	}
	for _, s := range spots {
		stretch(s)
	}
	const beyond = 2
	for _, u := range f.Units {
		for _, step := range u.Steps {
			if s, ok := f.spot(step.Sector); ok && !sized && s.point().minus(f.nearest(s).point()).length() < beyond+1 {
				stretch(s)
			}
		}
	}
}

// numberUnits counts side by side. Hidden units come last, so the rest have the same numbers on everybody's map.
// One that has joined another is no longer on the map.
func (f *field) numberUnits() {
	for _, hidden := range []bool{false, true} {
		isOther := func(u game.UnitResult) bool { return u.Hidden != hidden || u.Into != "" }
		some := game.Battle{Units: slices.DeleteFunc(slices.Clone(f.Units), isOther)}
		for _, side := range some.Sides() {
			for _, u := range some.Units {
				if u.Side == side {
					f.units = append(f.units, &unit{u, len(f.units) + 1})
				}
			}
		}
	}
	// The living come first in their sector, which may have no room to show all.
	for _, alive := range []bool{true, false} {
		for _, u := range f.units {
			if s, ok := f.spot(u.To); ok && u.isAlive() == alive {
				f.standing[s] = append(f.standing[s], u)
			}
		}
	}
}

func (u *unit) isAlive() bool { return u.Strength.After > 0 }

// bySide groups the units for a legend.
func (f *field) bySide() [][]*unit {
	var groups [][]*unit
	for _, u := range f.units {
		i := slices.IndexFunc(groups, func(g []*unit) bool { return g[0].Side == u.Side })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], u)
	}
	return groups
}

func (f *field) sortGround() {
	var taken []sign
	for _, l := range f.Landmarks {
		s, ok := f.spot(l.Sector)
		if !ok || l.Terrain == "" {
			continue
		}
		i := slices.IndexFunc(f.terrains, func(t *terrain) bool { return t.id == l.Terrain })
		if i < 0 {
			// A round stored by an earlier release has no legend.
			t := &terrain{id: l.Terrain, name: cmp.Or(f.Legend.Terrain[l.Terrain].In(f.lang), l.Name, l.Terrain), colour: l.Colour}
			t.sign = signFor(t.id, t.name, signs().Terrain, taken)
			i, f.terrains, taken = len(f.terrains), append(f.terrains, t), append(taken, t.sign)
		}
		if t := f.terrains[i]; !slices.Contains(f.ground[s], t) {
			t.spots, f.ground[s] = append(t.spots, s), append(f.ground[s], t)
		}
	}
}

// has reports whether a sector holds terrain that joins up in one of these ways.
func (f *field) has(s spot, kinds ...string) bool {
	return slices.ContainsFunc(f.ground[s], func(t *terrain) bool { return slices.Contains(kinds, t.As) })
}

// A place is all the sectors that share a name.
type place struct {
	game.Landmark
	spots []spot
}

func (f *field) places() []*place {
	var places []*place
	named := map[string]*place{}
	for _, l := range f.Landmarks {
		if s, ok := f.spot(l.Sector); ok && l.Name != "" {
			if named[l.Name] == nil {
				named[l.Name] = &place{Landmark: l}
				places = append(places, named[l.Name])
			}
			named[l.Name].spots = append(named[l.Name].spots, s)
		}
	}
	return places
}

// label crosses out a place that is destroyed, and brackets one that is hidden.
func (p *place) label() string {
	switch {
	case p.Destroyed:
		return ruinMark + " " + p.Name
	case p.Hidden:
		return "(" + p.Name + ")"
	}
	return p.Name
}

func (f *field) word(key string, args ...any) string { return msg.T(key, args...).In(f.lang) }

// where is a unit's sector, in words if it has none.
func (f *field) where(u *unit) string { return cmp.Or(u.To, f.word("battle.off-map")) }
