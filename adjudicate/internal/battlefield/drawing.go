package battlefield

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// usualSize is the least width and height that a map with none is drawn in.
const usualSize = 10

// Drawing returns the field for the GM to edit. A map with no size gets one that holds all that is on it.
func (f *Field) Drawing() game.Drawing {
	d := game.Drawing{Cyrillic: string(f.Grid.Letters) == game.CyrillicColumns}
	far := Cell{usualSize, usualSize}
	square := func(c Cell) game.Square {
		far = Cell{max(far.Col, c.Col), max(far.Row, c.Row)}
		return game.Square(c)
	}
	for _, p := range f.Places {
		var squares []game.Square
		for _, at := range p.Cells {
			squares = append(squares, square(at))
		}
		if p.Name == "" {
			for _, at := range squares {
				d.Patches = append(d.Patches, game.Patch{At: at, Terrain: p.Terrain, Destroyed: p.Destroyed})
			}
		} else if squares != nil {
			hidden := slices.Contains(p.Tags, game.Hidden)
			d.Places = append(d.Places, game.DrawnPlace{
				Key: cmp.Or(p.Key, game.KeyMark+strings.ToLower(p.ID)), Name: p.Name, Aliases: p.Aliases, Terrain: p.Terrain, Side: p.Side,
				Squares: squares, Hidden: hidden, Found: hidden && !p.Hidden, Destroyed: p.Destroyed,
			})
		}
	}
	for _, m := range f.Mines {
		d.Mines = append(d.Mines, game.DrawnMines{At: square(m.At), Side: m.Side, Found: m.Found})
	}
	for _, u := range f.Units {
		if u.Strength > 0 {
			d.Units = append(d.Units, drawn(u, square(u.Start)))
		}
	}
	d.Width, d.Height = cmp.Or(f.Grid.Width, far.Col), cmp.Or(f.Grid.Height, far.Row)
	return d
}

func drawn(u *Unit, at game.Square) game.DrawnUnit {
	return game.DrawnUnit{
		ID: u.Actor.ID, At: at, Name: u.Name, Type: u.TypeID, Side: u.Side, Strength: u.Strength, Players: u.Players, Hidden: u.Hidden,
	}
}

// Palette lists what can be put on the field.
func (f *Field) Palette() game.Palette {
	p := game.Palette{Strength: f.Rules.Model.Strength}
	for _, id := range rulebook.SortedKeys(f.Rules.Terrain) {
		t := f.Rules.Terrain[id]
		paint := game.Paint{Named: game.Named{ID: id, Name: t.Name}, Colour: t.Colour, Effort: t.Effort()}
		if t.Impassable {
			paint.Effort = math.MaxInt16
		}
		p.Terrain = append(p.Terrain, paint)
	}
	for _, id := range rulebook.SortedKeys(f.Rules.Types) {
		p.Types = append(p.Types, game.Named{ID: id, Name: f.Rules.Types[id].Name})
	}
	for _, id := range rulebook.SortedKeys(f.Rules.Ages) {
		p.Ages = append(p.Ages, game.Age(f.Rules.Ages[id]))
	}
	for _, actor := range f.State.Actors {
		if actor.Kind != game.Unit || actor.InBattle() {
			continue
		}
		if u := f.NewUnit(&actor, -1); u.Strength > 0 {
			p.Reserves = append(p.Reserves, drawn(u, game.Square{}))
		}
	}
	return p
}
