package battle

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
)

// march moves every unit a sector at a time, all at once, until each has
// arrived or met something.
func (b *fight) march() {
	for {
		var movers []*force
		for _, u := range b.active {
			if u.moving = !u.stopped && u.left > 0 && u.taken < len(u.Plan.Route); u.moving {
				u.stance = u.next().Move
				movers = append(movers, u)
			}
		}
		if movers == nil {
			break
		}
		for _, u := range movers {
			b.lookAhead(u)
			if u.pinned() && u.next().At != u.Pin { // it fights its way past
				u.stopped, u.storming, u.front = false, false, battlefield.Nowhere
			}
		}
		for _, u := range movers {
			ahead := u.next().At
			if !u.stopped {
				u.at, u.taken, u.trenches = ahead, u.taken+1, 0
			}
			if !u.stopped || u.storming {
				b.tread(u, ahead)
			}
		}
	}
	b.makeContact()
	b.makeSorties()
}

func (u *force) next() battlefield.Waypoint { return u.Plan.Route[u.taken] }

// lookAhead stops a unit whose next sector an enemy holds, or steps into at the same moment.
func (b *fight) lookAhead(u *force) {
	ahead := u.next().At
	friendly := false
	for e := range b.around(ahead) {
		switch {
		case e.at != ahead || e.left == 0:
		case e.Side == u.Side:
			friendly = true
		default:
			u.stopped, u.front = true, ahead
			if battlefield.Storms(u.stance) || e.Hidden || u.pinned() {
				u.storming = true
				engage(u, e)
			}
		}
	}
	if u.stopped || friendly {
		return
	}
	for e := range b.around(ahead) {
		if e.moving && e.next().At == ahead && e.Side != u.Side {
			u.stopped, u.front, u.storming = true, ahead, true
			engage(u, e)
		}
	}
}

// makeContact adds the fights that the march's end brings about.
func (b *fight) makeContact() {
	for _, u := range b.active {
		if u.left == 0 || u.Plan.Quarry == nil {
			continue
		}
		// An attack follows a unit that slips into a sector next to the attacker.
		q := b.force(u.Plan.Quarry)
		if u.opposes(q) && u.at.Near(q.at, 1) && (q.taken > 0 || q.Plan.Quarry == u.Unit) && len(u.foes) == 0 {
			u.storming, u.front = true, q.at
		}
	}
	for _, u := range b.active {
		if u.left == 0 || u.at == battlefield.Nowhere {
			continue
		}
		for e := range b.around(u.at) {
			if (e.at == u.at || u.storming && e.at == u.front) && u.opposes(e) {
				engage(u, e)
			}
		}
	}
}

// engage puts two units into close combat, where neither stays hidden.
func engage(a, b *force) {
	if !slices.Contains(a.foes, b) {
		a.foes, b.foes = append(a.foes, b), append(b.foes, a)
	}
	a.unseen, b.unseen = false, false
}

// tread takes a unit over whatever mines its enemies have in a sector.
func (b *fight) tread(u *force, at battlefield.Cell) {
	if u.Arm.Flies {
		return
	}
	for _, m := range b.mines {
		if m.At != at || m.Side == u.Side {
			continue
		}
		var fs factors
		fs.times(u.Arm.Name, u.Arm.Exposure[battlefield.Mines])
		if m.Found {
			fs.add(b.Rules.Factor("known-mines"))
		}
		u.suffer(loss{cause: battlefield.Mines, base: u.left, factors: fs})
		u.stopped, u.disordered = u.stopped || !u.pinned(), true
		u.note("mines-hit", at)
		b.struck = append(b.struck, tripped{at, u})
	}
}

// A tripped minefield is charted only when the round ends, so that all who
// enter it in one round fare alike.
type tripped struct {
	at battlefield.Cell
	by *force
}

// chartMines makes known the mines that anyone was seen to strike, and lets
// engineers lift those that they have walked into.
func (b *fight) chartMines() {
	for _, t := range b.struck {
		if t.by.Arm.ClearsMines && t.by.left > 0 && t.by.at == t.at {
			b.lift(t.by, t.at)
		}
		for i := range b.mines {
			if m := &b.mines[i]; m.At == t.at && m.Side != t.by.Side && !t.by.unseen {
				m.Found = true
			}
		}
	}
}

func (b *fight) lift(u *force, at battlefield.Cell) {
	before := len(b.mines)
	b.mines = slices.DeleteFunc(b.mines, func(m battlefield.Minefield) bool { return m.At == at && m.Side != u.Side })
	if len(b.mines) < before {
		u.note("mines-lifted", at)
	}
}
