package wargame

import "slices"

// march moves every unit a sector at a time, all at once, until each has
// arrived or met something.
func (b *fight) march() {
	for {
		var movers []*force
		for _, u := range b.active {
			if !u.stopped && u.left > 0 && u.taken < len(u.plan.route) {
				u.stance = u.next().move
				movers = append(movers, u)
			}
		}
		if movers == nil {
			break
		}
		for _, u := range movers {
			b.lookAhead(u, movers)
		}
		for _, u := range movers {
			ahead := u.next().at
			if !u.stopped {
				u.at, u.taken, u.trenches = ahead, u.taken+1, 0
			}
			if !u.stopped || u.storming {
				b.tread(u, ahead)
			}
		}
	}
	b.makeContact()
}

func (u *force) next() waypoint { return u.plan.route[u.taken] }

// lookAhead stops a unit whose next sector an enemy holds, or steps into at the same moment.
func (b *fight) lookAhead(u *force, movers []*force) {
	ahead := u.next().at
	friendly := false
	for _, e := range b.active {
		switch {
		case e.at != ahead || e.left == 0:
		case e.side == u.side:
			friendly = true
		default:
			u.stopped, u.front = true, ahead
			if storms(u.stance) || e.hidden {
				u.storming = true
				engage(u, e)
			}
		}
	}
	if u.stopped || friendly {
		return
	}
	for _, e := range movers {
		if e.next().at == ahead && e.side != u.side {
			u.stopped, u.front, u.storming = true, ahead, true
			engage(u, e)
		}
	}
}

// makeContact adds the fights that the march's end brings about.
func (b *fight) makeContact() {
	for _, u := range b.active {
		if u.left == 0 || u.plan.quarry == nil {
			continue
		}
		// An attack follows a unit that slips into a sector next to the attacker.
		if q := b.force(u.plan.quarry); u.opposes(q) && u.at.near(q.at, 1) && (q.taken > 0 || q.plan.quarry == u.unit) && len(u.foes) == 0 {
			u.storming, u.front = true, q.at
		}
	}
	for _, u := range b.active {
		if u.left == 0 || u.at == nowhere {
			continue
		}
		for _, e := range b.active {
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
func (b *fight) tread(u *force, at cell) {
	if u.kind.Flies {
		return
	}
	for _, m := range b.mines {
		if m.at != at || m.side == u.side {
			continue
		}
		var fs factors
		fs.times(u.kind.Name, u.kind.Exposure[mines])
		if m.found {
			fs.add(b.rules.factor("known-mines"))
		}
		u.suffer(loss{cause: mines, base: u.left, factors: fs})
		u.stopped, u.disordered = true, true
		u.note("mines-hit", at)
		b.struck = append(b.struck, tripped{at, u})
	}
}

// A tripped minefield is charted only when the round ends, so that all who
// enter it in one round fare alike.
type tripped struct {
	at cell
	by *force
}

// chartMines makes known the mines that anyone was seen to strike, and lets
// engineers lift those that they have walked into.
func (b *fight) chartMines() {
	for _, t := range b.struck {
		if t.by.kind.ClearsMines && t.by.left > 0 && t.by.at == t.at {
			b.lift(t.by, t.at)
		}
		for i := range b.mines {
			if m := &b.mines[i]; m.at == t.at && m.side != t.by.side && !t.by.unseen {
				m.found = true
			}
		}
	}
}

func (b *fight) lift(u *force, at cell) {
	before := len(b.mines)
	b.mines = slices.DeleteFunc(b.mines, func(m minefield) bool { return m.at == at && m.side != u.side })
	if len(b.mines) < before {
		u.note("mines-lifted", at)
	}
}
