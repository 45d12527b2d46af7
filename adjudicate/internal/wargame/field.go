package wargame

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Keys of a unit's sheet.
const (
	strengthKey  = "strength"
	qualityKey   = "quality"
	moraleKey    = "morale"
	dugInKey     = "dug-in"
	shortageKey  = "shortage"
	destroyedTag = "destroyed"
)

// What a battle keeps in the scene. A mine tag goes on with "D-7:Side", the
// others with a place's name.
const (
	roundKey         = "battle-round"
	minesPrefix      = "mines:"
	foundMinesPrefix = "mines-found:"
	destroyedPrefix  = "destroyed:"
	foundPrefix      = "found:"
)

// Tags of a place, beside its terrain.
const (
	minesTag   = "mines"
	foundTag   = "found"
	sidePrefix = "side:"
)

// usualType is for a unit whose sheet names none.
const usualType = "infantry"

// A field is the battle as the round finds it, with the orders given. Playing
// the round does not change it.
type field struct {
	rules *Rules
	state game.State
	grid  grid
	// units are in the cast's order, the dead among them.
	units   []*unit
	places  []*place
	ground  map[cell]terrain
	mines   []minefield
	weather string

	names    *roster
	lines    []game.OrderLine
	problems []game.Problem
	scratch  scratch
}

type unit struct {
	*game.Actor
	id     int
	side   string
	typeID string
	kind   unitType
	start  cell
	hidden bool

	strength, quality, morale, dugIn, shortage int

	order order
	plan  plan
}

type place struct {
	game.Place
	at                cell
	side, terrain     string
	hidden, destroyed bool
}

type minefield struct {
	at    cell
	side  string
	found bool
	// place is set for mines that the sheets put there.
	place *place
}

func (r *Rules) newField(state game.State) *field {
	f := &field{rules: r, state: state, grid: gridOf(state.Cast), ground: map[cell]terrain{}}
	for i := range state.Actors {
		if state.Actors[i].Kind == game.Unit {
			f.units = append(f.units, f.newUnit(&state.Actors[i], len(f.units)))
		}
	}
	for _, p := range state.Places {
		f.addPlace(p)
	}
	for _, tag := range state.Scene.Tags {
		if _, ok := r.Weather[tag]; ok {
			f.weather = tag
		}
		if prefix, rest, _ := strings.Cut(tag, ":"); prefix+":" == minesPrefix || prefix+":" == foundMinesPrefix {
			sector, side, _ := strings.Cut(rest, ":")
			f.addMines(minefield{at: f.grid.cell(sector), side: side, found: prefix+":" == foundMinesPrefix})
		}
	}
	return f
}

func (f *field) newUnit(actor *game.Actor, id int) *unit {
	value := func(key string, usual int) int {
		if given, ok := actor.Values[key]; ok {
			return max(given, 0)
		}
		return usual
	}
	m := f.rules.Model
	u := &unit{
		Actor: actor, id: id, side: actor.Side, typeID: usualType, start: f.grid.cell(actor.Sector), hidden: actor.Has(game.Hidden),
		strength: value(strengthKey, m.Strength), quality: value(qualityKey, m.Quality), morale: value(moraleKey, m.Morale),
		dugIn: min(value(dugInKey, 0), m.Deepest), shortage: min(value(shortageKey, 0), m.WorstShortage),
	}
	if actor.Has(destroyedTag) {
		u.strength = 0
	}
	if u.side == "" { // each player is then a side, and the GM another
		u.side = cmp.Or(strings.Join(actor.Players, ", "), "—")
	}
	if i := slices.IndexFunc(actor.Tags, func(tag string) bool { _, ok := f.rules.Types[tag]; return ok }); i >= 0 {
		u.typeID = actor.Tags[i]
	}
	u.kind = f.rules.Types[u.typeID]
	if u.start == nowhere && actor.Sector != "" && u.strength > 0 {
		f.problems = append(f.problems, game.Problem{
			Code: "bad-sector", Private: u.hidden, Message: msg.T("wargame.bad-sheet-sector", "unit", u.Name, "sector", actor.Sector),
		})
	}
	return u
}

func (f *field) addPlace(given game.Place) {
	scene := f.state.Scene
	p := &place{
		Place: given, at: f.grid.cell(given.Sector), destroyed: scene.Has(destroyedPrefix + given.Name),
		hidden: slices.Contains(given.Tags, game.Hidden) && !scene.Has(foundPrefix+given.Name),
	}
	for _, tag := range given.Tags {
		if side, ok := strings.CutPrefix(tag, sidePrefix); ok {
			p.side = side
		} else if _, ok := f.rules.Terrain[tag]; ok && p.terrain == "" {
			p.terrain = tag
		}
	}
	if slices.Contains(given.Tags, minesTag) {
		if !p.destroyed {
			f.addMines(minefield{p.at, p.side, slices.Contains(given.Tags, foundTag) || scene.Has(foundPrefix+p.Name), p})
		}
		return
	}
	f.places = append(f.places, p)
	// Where places share a sector the easiest going counts, as a bridge over a river.
	t, ok := f.rules.Terrain[f.terrainOf(p, p.destroyed)]
	if old, taken := f.ground[p.at]; ok && !p.hidden && p.at != nowhere && (!taken || old.Impassable || !t.Impassable && t.cost() < old.cost()) {
		f.ground[p.at] = t
	}
}

func (f *field) addMines(m minefield) {
	if m.at != nowhere {
		f.mines = append(f.mines, m)
	}
}

func (f *field) terrainOf(p *place, destroyed bool) string {
	if destroyed {
		return cmp.Or(f.rules.Terrain[p.terrain].Ruined, p.terrain)
	}
	return p.terrain
}

func (t terrain) cost() float64 { return cmp.Or(t.Cost, 1) }

func (f *field) unit(name string) *unit {
	if i := slices.IndexFunc(f.units, func(u *unit) bool { return u.Name == name }); i >= 0 {
		return f.units[i]
	}
	return nil
}

// sees reports whether e is an enemy on the map that u knows of.
func (u *unit) sees(e *unit) bool {
	return e.side != u.side && e.strength > 0 && !e.hidden && e.start != nowhere
}

// reaches reports whether u, standing in from, can work on a cell at this range.
// Guns off the map reach all of it.
func (u *unit) reaches(from, to cell, reach int) bool {
	return u.kind.Flies || from == nowhere && u.kind.Range > 1 || from.near(to, reach)
}

// source names a unit's dice. It depends on nothing that a post can change.
func (u *unit) source() string {
	hash := fnv.New32a()
	hash.Write([]byte(u.Name))
	return fmt.Sprintf("u%08x", hash.Sum32())
}
