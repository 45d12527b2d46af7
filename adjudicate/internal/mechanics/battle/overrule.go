package battle

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// usualTopMorale bounds the morale that the GM can rule, unless some unit's sheet has more.
const usualTopMorale = 10

// overrule hands the units what the GM has ruled for them, before the round is planned.
func overrule(f *battlefield.Field, calls game.BattleCalls) {
	for _, name := range rulebook.SortedKeys(calls.Results) {
		u, call := f.Unit(name), calls.Results[name]
		if u == nil && isDetachment(calls, name) {
			continue // it has lapsed with its split
		}
		if flaw := callFlaw(f, u, name, call); !flaw.IsZero() {
			f.Problems = append(f.Problems, badCall(msg.T("wargame.bad-result", "unit", name, "what", flaw)))
			continue
		}
		u.Call, u.Pin = call, f.Grid.Cell(call.Sector)
	}
}

func badCall(message msg.Text) game.Problem {
	return game.Problem{Code: game.BadCall, Private: true, Message: message}
}

func callFlaw(f *battlefield.Field, u *battlefield.Unit, name string, call game.UnitCall) msg.Text {
	topMorale := usualTopMorale
	for _, other := range f.Units {
		topMorale = max(topMorale, other.Morale)
	}
	switch {
	case u == nil || u.Strength == 0:
		return msg.T("wargame.no-such-unit", "name", name)
	case call.Loss != nil && (*call.Loss < 0 || *call.Loss > u.Strength):
		return msg.T("wargame.out-of-bounds", "value", *call.Loss, "low", 0, "high", u.Strength)
	case call.Morale != nil && (*call.Morale < 0 || *call.Morale > topMorale):
		return msg.T("fight.bad-morale", "value", *call.Morale, "high", topMorale)
	case call.Sector == "":
		return msg.Text{}
	}
	to := f.Grid.Cell(call.Sector)
	for _, e := range f.Units {
		if to != battlefield.Nowhere && e.Pin == to && e.Side != u.Side {
			return msg.T("fight.pinned-together", "unit", u.Name, "enemy", e.Name, "sector", f.Grid.Name(to))
		}
	}
	return sectorFlaw(f, u, call.Sector)
}

// sectorFlaw says why the GM cannot put a unit in a sector.
func sectorFlaw(f *battlefield.Field, u *battlefield.Unit, sector string) msg.Text {
	switch to := f.Grid.Cell(sector); {
	case to != battlefield.Nowhere && to == u.Start && u.ID >= 0:
	case !f.Grid.Holds(to):
		return msg.T("fight.off-the-map", "sector", sector)
	case f.Bars(u, to) && !u.Arm.Flies:
		return msg.T("fight.impassable", "sector", f.Grid.Name(to), "terrain", f.Ground[to].Name)
	}
	return msg.Text{}
}

func (u *force) pinned() bool { return u.Pin != battlefield.Nowhere }

// leadToPin changes a unit's route so that it ends where the GM has ruled, however far that is.
func (f planner) leadToPin(u *battlefield.Unit, held map[battlefield.Cell][]*battlefield.Unit) {
	if u.Pin == battlefield.Nowhere {
		return
	}
	p := &u.Plan
	p.Quarry, p.Digs = nil, p.Digs && u.Pin == u.End()
	kept := 0
	if u.Pin != u.Start {
		kept = 1 + slices.IndexFunc(p.Route, func(w battlefield.Waypoint) bool { return w.At == u.Pin })
	}
	if kept > 0 || u.Pin == u.Start {
		p.Route = p.Route[:kept]
	} else {
		p.Route = f.wayToPin(u, held)
	}
	// A task that lay further along the old route is done from the new end, if it can be.
	if p.Task != nil && p.TaskAfter > kept {
		p.TaskAfter = len(p.Route)
		if !u.Reaches(u.Pin, p.Task.Aim(), u.Reach(p.Task.Move)) {
			p.Task = nil
		}
	}
}

func (f planner) wayToPin(u *battlefield.Unit, held map[battlefield.Cell][]*battlefield.Unit) (route []battlefield.Waypoint) {
	move, path := battlefield.March, []battlefield.Cell{u.Pin}
	if n := len(u.Plan.Route); n > 0 {
		move = u.Plan.Route[n-1].Move
	}
	if !u.Arm.Flies && u.Start != battlefield.Nowhere {
		enemyIn := func(c battlefield.Cell) bool { return slices.ContainsFunc(held[c], u.Sees) }
		path = f.Path(u, u.Start, u.Pin, float64(u.Start.Distance(u.Pin)), enemyIn)
	}
	for _, at := range path {
		route = append(route, battlefield.Waypoint{At: at, Move: move})
	}
	return route
}

// takeFixedLosses brings each loss that the GM has fixed up to its figure. No blow has taken it beyond.
func (b *fight) takeFixedLosses() {
	for _, u := range b.active {
		if u.Call.Loss != nil {
			u.left = u.Strength - *u.Call.Loss
		}
	}
}

// takePins lets each living pinned unit into its sector, and drives its enemies out.
func (b *fight) takePins() {
	type entry struct {
		*force
		from battlefield.Cell
	}
	var entries []entry
	for _, u := range b.active {
		if u.pinned() && u.left > 0 {
			entries = append(entries, entry{u, u.at})
			if u.at != u.Pin {
				u.at, u.trenches = u.Pin, 0
			}
		}
	}
	for _, u := range entries {
		for e := range b.around(u.at) {
			if e.at == u.at && u.opposes(e) && !b.driveOut(e, u.from) {
				b.breakOut(e)
			}
		}
	}
}

// breakOut takes a trapped unit that cannot stay where it is to the nearest free sector. With none on the map, it is lost.
func (b *fight) breakOut(u *force) {
	const farthest = 99
	for reach := 2; reach <= farthest && u.left > 0; reach++ {
		for col := u.at.Col - reach; col <= u.at.Col+reach; col++ {
			for row := u.at.Row - reach; row <= u.at.Row+reach; row++ {
				if to := (battlefield.Cell{Col: col, Row: row}); b.Grid.Holds(to) && !b.Bars(u.Unit, to) && !b.barred(u, to) {
					b.vicinity.cover(u.ID, to)
					b.giveWay(u, to)
					return
				}
			}
		}
	}
	u.left = 0
}

// noteCalls ends each unit's account with what the GM has ruled. Its morale is set here, after all that could change it.
func (b *fight) noteCalls() {
	for _, u := range b.active {
		call := u.Call
		if call.Loss != nil {
			u.note("fight.gm-loss", battlefield.Nowhere, "loss", u.Strength-u.left)
		}
		if call.Morale != nil && u.size() > 0 {
			u.note("gm-morale", battlefield.Nowhere, "was", u.spirit, "now", *call.Morale)
			u.spirit = *call.Morale
		}
		if u.pinned() && u.left > 0 {
			u.note("gm-sector", u.at)
		}
		if call.Note != "" {
			u.note("gm-note", battlefield.Nowhere, "note", call.Note)
		}
	}
}
