package wargame

import "slices"

// testNerve tests each unit that has lost heavily. A failure costs a point of morale.
func (b *fight) testNerve() {
	m := b.rules.Model
	for _, u := range b.active {
		steps := int(float64(u.strength-u.left)/float64(u.strength)/m.NerveLoss + 1e-9)
		if steps == 0 || u.left == 0 {
			continue
		}
		rolled := b.roll(u.unit, "nerve")
		key := "nerve-held"
		if rolled+u.morale < m.Nerve+steps {
			key, u.shaken, u.spirit = "nerve-failed", true, max(u.spirit-1, 0)
		}
		u.note(key, nowhere, "roll", rolled, "morale", u.morale, "need", m.Nerve+steps)
	}
}

// yields reports whether close combat has broken the unit's will.
func (u *force) yields() bool { return u.beaten || u.shaken }

// fallBack drives out the units that yield a sector which an enemy storms or shares.
func (b *fight) fallBack() {
	pressed := make([]*force, len(b.forces))
	for _, u := range b.active {
		if u.left > 0 && u.yields() {
			if i := slices.IndexFunc(u.foes, func(e *force) bool {
				return e.left > 0 && !e.yields() && (e.storming && e.front == u.at || e.at == u.at)
			}); i >= 0 {
				pressed[u.id] = u.foes[i]
			}
		}
	}
	for _, u := range b.active {
		if pressed[u.id] == nil {
			continue
		}
		to := b.away(u.at, pressed[u.id].at, func(c cell) bool {
			return slices.ContainsFunc(b.active, func(e *force) bool { return (e.at == c || e.front == c) && u.opposes(e) })
		})
		if to == nowhere {
			u.note("trapped", u.at)
			var fs factors
			fs.times(labels().rate, b.rules.Model.TrappedLoss)
			u.suffer(loss{cause: trapped, base: u.left, factors: fs})
			continue
		}
		u.note("driven-out", u.at)
		u.at, u.trenches, u.driven = to, 0, true
		b.tread(u, to)
	}
}

// advance lets units into the sectors that stopped them, where no enemy is left.
// Of enemies who claim one sector, the one that lost less in the fight gets it.
func (b *fight) advance() {
	claims := func(u *force) bool { return u.front != nowhere && u.left > 0 && !u.driven && !u.yields() }
	var entering []*force
	for _, u := range b.active {
		if claims(u) && !slices.ContainsFunc(b.active, func(e *force) bool {
			return (e.at == u.front || e.front == u.front && claims(e) && e.assaultLoss <= u.assaultLoss) && u.opposes(e)
		}) {
			entering = append(entering, u)
		}
	}
	for _, u := range entering {
		u.at, u.trenches = u.front, 0
		if !u.storming {
			b.tread(u, u.front)
		}
	}
}

// settle ends the round: outcomes are told, trenches dug and supplies counted.
func (b *fight) settle() {
	b.chartMines()
	m := b.rules.Model
	for _, u := range b.active {
		if u.left == 0 {
			continue
		}
		b.tellOutcome(u)
		if u.defending() && !u.driven && u.trenches < m.Deepest && !u.kind.Flies {
			u.trenches++
			u.note("dug-in", u.at, "level", u.trenches)
		}
		switch {
		case b.cutOff(u):
			u.wants = min(u.wants+1, m.WorstShortage)
			u.note("cut-off", nowhere)
		case u.wants > 0:
			u.wants--
		}
		if u.morale == 0 && len(u.losses) == 0 {
			u.spirit = 1
			u.note("rallied", nowhere)
		}
	}
}

func (b *fight) tellOutcome(u *force) {
	switch {
	case u.driven:
	case u.storming && u.at == u.front:
		u.note("took", u.at)
	case u.storming:
		u.note("repulsed", u.front)
	case u.front != nowhere && u.at != u.front:
		u.note("blocked", u.front).intent = true
	case len(u.foes) > 0 && u.taken > 0:
		u.note("fought-on-the-move", nowhere)
	case len(u.foes) > 0:
		u.note("held", u.at)
	case u.plan.goal != nowhere && u.at != u.plan.goal:
		u.note("under-way", u.plan.goal).intent = true
	}
}

// cutOff reports whether enemies stand on two opposite sides of a unit that
// has neither a friend nor a depot beside it.
func (b *fight) cutOff(u *force) bool {
	if u.kind.Flies {
		return false
	}
	var enemies []cell
	for _, o := range b.active {
		switch {
		case !u.at.near(o.at, 1) || o == u || o.left == 0 || o.unseen:
		case o.side == u.side:
			return false
		case o.at != u.at:
			enemies = append(enemies, o.at)
		}
	}
	between := slices.ContainsFunc(enemies, func(e cell) bool {
		return slices.Contains(enemies, cell{2*u.at.col - e.col, 2*u.at.row - e.row})
	})
	return between && !slices.ContainsFunc(b.places, func(p *place) bool {
		return b.rules.Terrain[p.terrain].Supplies && !p.destroyed && (p.side == "" || p.side == u.side) && u.at.near(p.at, 1)
	})
}
