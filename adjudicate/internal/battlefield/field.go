// Package battlefield is what the reader of orders and the battle share: the wargame's tables, the
// map, the units and their orders.
package battlefield

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Keys of a unit's sheet.
const (
	StrengthKey  = "strength"
	QualityKey   = "quality"
	MoraleKey    = "morale"
	DugInKey     = "dug-in"
	ShortageKey  = "shortage"
	DestroyedTag = "destroyed"
)

// usualType is for a unit whose sheet names none.
const usualType = "infantry"

// A Field is the battle as the round finds it, with the orders given. Playing
// the round does not change it.
type Field struct {
	Rules *Section
	State game.State
	Grid  grid
	// Units are those in the battle, in the cast's order, the dead among them.
	Units   []*Unit
	Places  []*Place
	Ground  map[Cell]terrain
	Mines   []Minefield
	Weather string

	Problems []game.Problem
	// visits is memory that each search for a way takes over from the last.
	visits []visit
}

// A Place is a place of the sheets or the map, or painted terrain, as the round finds it.
type Place struct {
	game.Place
	// Cells are its sectors, and At the first of them. One that is not on the map has none.
	Cells             []Cell
	At                Cell
	Side, Terrain     string
	Hidden, Destroyed bool
	// Label is its name or, for painted terrain, the terrain's.
	Label msg.Text
}

// Nearest returns the sector of the place that is meant by one who stands in from.
func (p *Place) Nearest(from Cell) Cell {
	if len(p.Cells) == 0 || from == Nowhere {
		return p.At
	}
	return slices.MinFunc(p.Cells, func(a, b Cell) int {
		return cmp.Or(from.Distance(a)-from.Distance(b), from.spread(a)-from.spread(b))
	})
}

type Minefield struct {
	At    Cell
	Side  string
	Found bool
	// Place is set for mines that the sheets put there.
	Place *Place
}

// NewField lays out the units, places and mines of a state.
func NewField(r *Section, state game.State) *Field {
	f := &Field{Rules: r, State: state, Grid: gridOf(state), Ground: map[Cell]terrain{}}
	for i := range state.Actors {
		if state.Actors[i].InBattle() {
			f.Units = append(f.Units, f.NewUnit(&state.Actors[i], len(f.Units)))
		}
	}
	if state.Ground != nil {
		f.paint(state.Ground.Terrain)
	}
	for _, given := range state.Places {
		if slices.Contains(given.Tags, game.MinesTag) {
			f.addMinedPlace(given)
		} else {
			f.addPlace(given)
		}
	}
	for _, tag := range state.Scene.Tags {
		if _, ok := r.Weather[tag]; ok {
			f.Weather = tag
		}
		if prefix, rest, _ := strings.Cut(tag, ":"); prefix+":" == game.MinesPrefix || prefix+":" == game.FoundMinesPrefix {
			sector, side, _ := strings.Cut(rest, ":")
			f.addMines(Minefield{At: f.Grid.Cell(sector), Side: side, Found: prefix+":" == game.FoundMinesPrefix})
		}
	}
	return f
}

// paint makes places with no name. What can be ruined is a place in each sector, so that one charge takes one bridge.
func (f *Field) paint(terrain map[string][]string) {
	for _, id := range slices.Sorted(maps.Keys(terrain)) {
		t, known := f.Rules.Terrain[id]
		switch {
		case !known:
		case t.Ruined == "":
			f.addPlace(game.Place{Key: game.KeyMark, Tags: []string{id}}.Covering(terrain[id]))
		default:
			for _, sector := range terrain[id] {
				f.addPlace(game.Place{Key: game.PatchKey(sector), Sector: sector, Tags: []string{id}})
			}
		}
	}
}

func (f *Field) newPlace(given game.Place) *Place {
	scene := f.State.Scene
	p := &Place{
		Place: given, Terrain: f.Rules.terrainAmong(given.Tags), Label: msg.Raw(given.Name),
		Destroyed: scene.Has(game.DestroyedPrefix + given.SceneKey()),
		Hidden:    slices.Contains(given.Tags, game.Hidden) && !scene.Has(game.FoundPrefix+given.SceneKey()),
	}
	for _, sector := range given.AllSectors() {
		if at := f.Grid.Cell(sector); at != Nowhere {
			p.Cells, p.At = append(p.Cells, at), cmp.Or(p.At, at)
		}
	}
	for _, tag := range given.Tags {
		if side, ok := strings.CutPrefix(tag, game.SidePrefix); ok {
			p.Side = side
		}
	}
	if given.Name == "" {
		p.Label = f.Rules.Terrain[p.Terrain].Name
	}
	return p
}

func (f *Field) addPlace(given game.Place) {
	p := f.newPlace(given)
	f.Places = append(f.Places, p)
	t, ok := f.Rules.Terrain[f.TerrainOf(p, p.Destroyed)]
	if !ok || p.Hidden {
		return
	}
	// Where places share a sector the easiest going counts, as a bridge over a river.
	for _, at := range p.Cells {
		if old, taken := f.Ground[at]; !taken || old.Impassable || !t.Impassable && t.Effort() < old.Effort() {
			f.Ground[at] = t
		}
	}
}

func (f *Field) addMinedPlace(given game.Place) {
	for _, field := range given.Minefields() {
		if p := f.newPlace(field); !p.Destroyed {
			found := slices.Contains(p.Tags, game.FoundTag) || f.State.Scene.Has(game.FoundPrefix+p.SceneKey())
			f.addMines(Minefield{At: p.At, Side: p.Side, Found: found, Place: p})
		}
	}
}

func (f *Field) addMines(m Minefield) {
	if m.At != Nowhere {
		f.Mines = append(f.Mines, m)
	}
}

// TerrainOf returns the terrain of a place, or of its ruins.
func (f *Field) TerrainOf(p *Place, destroyed bool) string {
	if destroyed {
		return cmp.Or(f.Rules.Terrain[p.Terrain].Ruined, p.Terrain)
	}
	return p.Terrain
}

// Effort is the movement points that it takes to enter.
func (t terrain) Effort() float64 { return cmp.Or(t.Cost, 1) }

func (f *Field) Unit(name string) *Unit {
	if i := slices.IndexFunc(f.Units, func(u *Unit) bool { return u.Name == name }); i >= 0 {
		return f.Units[i]
	}
	return nil
}

func (f *Field) Sides() []string {
	var sides []string
	for _, u := range f.Units {
		if !slices.Contains(sides, u.Side) {
			sides = append(sides, u.Side)
		}
	}
	return sides
}

func (f *Field) NearestEnemy(u *Unit) *Unit {
	var nearest *Unit
	for _, e := range f.Units {
		if u.Sees(e) && (nearest == nil || u.Start.spread(e.Start) < u.Start.spread(nearest.Start)) {
			nearest = e
		}
	}
	return nearest
}
