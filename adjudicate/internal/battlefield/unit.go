package battlefield

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// A Unit is a sheet as the round finds it, with its order and its plan.
type Unit struct {
	*game.Actor
	ID     int
	Side   string
	TypeID string
	Arm    unitType
	Start  Cell
	Hidden bool

	Strength, Quality, Morale, DugIn, Shortage int

	Order Order
	// Waiting are its orders whose conditions are not met.
	Waiting []Order
	Plan    plan

	// Parent is the unit that it is split from this round. Detached is what such parts have taken of the sheet's strength.
	Parent   *Unit
	Detached int

	// Call is what the GM has ruled for it, and Pin the sector of that call.
	Call game.UnitCall
	Pin  Cell
}

// NewUnit reads a unit's sheet.
func (f *Field) NewUnit(actor *game.Actor, id int) *Unit {
	value := func(key string, usual int) int {
		if given, ok := actor.Values[key]; ok {
			return max(given, 0)
		}
		return usual
	}
	m := f.Rules.Model
	u := &Unit{
		Actor: actor, ID: id, Side: actor.Side, Start: f.Grid.Cell(actor.Sector), Hidden: actor.Has(game.Hidden),
		Strength: value(StrengthKey, m.Strength), Quality: value(QualityKey, m.Quality), Morale: value(MoraleKey, m.Morale),
		DugIn: min(value(DugInKey, 0), m.Deepest), Shortage: min(value(ShortageKey, 0), m.WorstShortage),
	}
	if actor.Has(DestroyedTag) {
		u.Strength = 0
	}
	if u.Side == "" { // each player is then a side, and the GM another
		u.Side = cmp.Or(strings.Join(actor.Players, ", "), "—")
	}
	u.TypeID = cmp.Or(f.Rules.typeAmong(actor.Tags), usualType)
	u.Arm = f.Rules.Types[u.TypeID]
	if u.Start == Nowhere && actor.Sector != "" && u.Strength > 0 {
		f.Problems = append(f.Problems, game.Problem{
			Code: "bad-sector", Private: u.Hidden, Message: msg.T("wargame.bad-sheet-sector", "unit", u.Name, "sector", actor.Sector),
		})
	}
	return u
}

// Reads returns the move that an order of this one means for the unit's type: guns that are told to attack bombard.
func (u *Unit) Reads(move string) string { return cmp.Or(u.Arm.Reads[move], move) }

// Fires reports whether the unit attacks from afar, and not by storm.
func (u *Unit) Fires() bool { return u.Arm.Reads[Attack] != "" }

// Sees reports whether e is an enemy on the map that u knows of.
func (u *Unit) Sees(e *Unit) bool {
	return e.Side != u.Side && e.Strength > 0 && !e.Hidden && e.Start != Nowhere
}

// Reaches reports whether u, standing in from, can work on a cell at this range.
// Guns off the map reach all of it.
func (u *Unit) Reaches(from, to Cell, reach int) bool {
	return u.Arm.Flies || from == Nowhere && u.Arm.Range > 1 || from.Near(to, reach)
}

// Source names a unit's dice. It depends on nothing that a post can change.
func (u *Unit) Source() string {
	hash := fnv.New32a()
	hash.Write([]byte(cmp.Or(u.DiceName, u.Name)))
	return fmt.Sprintf("u%08x", hash.Sum32())
}
