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
func (f planner) leadToPin(u *battlefield.Unit) {
	if u.Pin == battlefield.Nowhere {
		return
	}
	p := &u.Plan
	p.Quarry, p.Digs = nil, p.Digs && u.Pin == u.End()
	kept := 0
	if u.Pin != u.Start {
		kept = 1 + slices.IndexFunc(p.Route, func(w battlefield.Waypoint) bool { return w.At == u.Pin })
	}
	from := u.Start
	if i := f.firstAttack(u); i >= kept {
		enemy := p.Route[i]
		if kept == 0 && liesBeyond(u.Pin, enemy.At, u.Start) {
			kept, from = i+1, enemy.At
		} else if i > 0 {
			p.Sortie = &battlefield.Sortie{Waypoint: enemy, From: p.Route[i-1].At}
		} else {
			p.Sortie = &battlefield.Sortie{Waypoint: enemy, From: u.Start}
		}
	}
	if kept > 0 && p.Route[kept-1].At == u.Pin || u.Pin == u.Start {
		p.Route = p.Route[:kept]
	} else {
		p.Route = slices.Concat(p.Route[:kept], f.wayToPin(u, from))
	}
	// A task that lay further along the old route is done from the new end, if it can be.
	if p.Task != nil && p.TaskAfter > kept {
		p.TaskAfter = len(p.Route)
		if !u.Reaches(u.Pin, p.Task.Aim(), u.Reach(p.Task.Move)) {
			p.Task = nil
		}
	}
}

// firstAttack finds the waypoint where a unit's route storms an enemy that it knows of, or is -1.
func (f planner) firstAttack(u *battlefield.Unit) int {
	enemyIn := f.enemiesOf(u)
	return slices.IndexFunc(u.Plan.Route, func(w battlefield.Waypoint) bool { return battlefield.Storms(w.Move) && enemyIn(w.At) })
}

// liesBeyond reports whether a sector is on the far side of an enemy, as seen from start.
func liesBeyond(c, enemy, start battlefield.Cell) bool {
	return start != battlefield.Nowhere && c.Distance(enemy) < c.Distance(start) && start.Distance(enemy) < start.Distance(c)
}

// makeSorties starts the fights of units that the GM has kept from the sector that they attack. They enter no
// sector on the way there, so they strike no mines and find nobody who is hidden.
func (b *fight) makeSorties() {
	for _, u := range b.active {
		s := u.Plan.Sortie
		if s == nil || u.left == 0 {
			continue
		}
		for e := range b.around(s.At) {
			inReach := s.From == u.Start || e.at.Near(s.From, 1)
			if e.Start == s.At && !e.Hidden && u.opposes(e) && inReach {
				engage(u, e)
				u.sallied = true
			}
		}
		if u.sallied && !u.storming {
			u.storming, u.front, u.stance = true, s.At, s.Move
		}
	}
}

// forgoes reports whether a step is an attack that did not happen, for a unit whose sector the GM has fixed.
func (u *force) forgoes(s battlefield.Step) bool {
	if !u.pinned() || !battlefield.Storms(s.Move) {
		return false
	}
	return !slices.ContainsFunc(u.foes, func(e *force) bool { return e.Unit == s.Target || e.passed(s.Aim()) })
}

func (f planner) wayToPin(u *battlefield.Unit, from battlefield.Cell) (route []battlefield.Waypoint) {
	move, path := battlefield.March, []battlefield.Cell{u.Pin}
	if n := len(u.Plan.Route); n > 0 {
		move = u.Plan.Route[n-1].Move
	}
	if !u.Arm.Flies && from != battlefield.Nowhere {
		path = f.Path(u, from, u.Pin, float64(from.Distance(u.Pin)), f.enemiesOf(u))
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
			u.doomed = u.left > 0 && *u.Call.Loss == u.Strength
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
		if u.sallied && u.front != u.Pin { // it claims no ground where it fought
			u.storming, u.front = false, battlefield.Nowhere
		}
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
		if call.Loss != nil && *call.Loss == 0 { // any other figure is marked where the loss is told
			u.note("fight.gm-loss", battlefield.Nowhere, "loss", 0)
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
