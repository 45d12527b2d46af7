package battle

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
)

// testNerve tests each unit that has lost heavily. A failure costs a point of morale.
func (b *fight) testNerve() {
	m := b.Rules.Model
	for _, u := range b.active {
		steps := int(float64(u.Strength-u.left)/float64(u.Strength)/m.NerveLoss + 1e-9)
		if steps == 0 || u.left == 0 {
			continue
		}
		rolled := b.roll(u.Unit, "nerve")
		key := "nerve-held"
		if rolled+u.Morale < m.Nerve+steps {
			key, u.shaken, u.spirit = "nerve-failed", true, max(u.spirit-1, 0)
		}
		u.note(key, battlefield.Nowhere, "roll", rolled, "morale", u.Morale, "need", m.Nerve+steps)
	}
}

// yields reports whether close combat has broken the unit's will.
func (u *force) yields() bool { return u.beaten || u.shaken }

// fallBack drives out the units that yield a sector which an enemy storms or shares.
func (b *fight) fallBack() {
	pressed := make([]*force, len(b.forces))
	for _, u := range b.active {
		if u.left > 0 && u.yields() && !u.driven && !u.pinned() {
			i := slices.IndexFunc(u.foes, func(e *force) bool {
				return e.left > 0 && !e.yields() && (e.storming && e.front == u.at || e.at == u.at)
			})
			if i >= 0 {
				pressed[u.ID] = u.foes[i]
			}
		}
	}
	for _, u := range b.active {
		if pressed[u.ID] != nil {
			b.driveOut(u, pressed[u.ID].at)
		}
	}
}

// driveOut sends a unit a sector away from a threat, and reports whether it had anywhere to go.
func (b *fight) driveOut(u *force, threat battlefield.Cell) bool {
	to := b.Away(u.Unit, u.at, threat, func(c battlefield.Cell) bool { return b.barred(u, c) })
	if to == battlefield.Nowhere {
		u.note("trapped", u.at)
		var fs factors
		fs.times(labels().rate, b.Rules.Model.TrappedLoss)
		u.suffer(loss{cause: battlefield.Trapped, base: u.left, factors: fs})
		return false
	}
	b.giveWay(u, to)
	return true
}

// barred reports whether an enemy holds a sector or is about to enter it.
func (b *fight) barred(u *force, c battlefield.Cell) bool {
	return b.anyAround(c, func(e *force) bool { return (e.at == c || e.front == c) && u.opposes(e) })
}

func (b *fight) giveWay(u *force, to battlefield.Cell) {
	u.note("driven-out", u.at)
	u.at, u.trenches, u.driven = to, 0, true
	b.tread(u, to)
}

// advance lets units into the sectors that stopped them, where no enemy is left.
// Of enemies who claim one sector, the one that lost less in the fight gets it.
func (b *fight) advance() {
	claims := func(u *force) bool { return u.front != battlefield.Nowhere && u.left > 0 && !u.driven && !u.yields() }
	var entering []*force
	for _, u := range b.active {
		if claims(u) && !b.anyAround(u.front, func(e *force) bool {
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
	m := b.Rules.Model
	for _, u := range b.active {
		if u.left == 0 {
			continue
		}
		b.tellOutcome(u)
		if u.defending() && !u.driven && u.trenches < m.Deepest && !u.Arm.Flies && !u.Arm.Floats && !u.Arm.Spacefaring {
			u.trenches++
			u.note("dug-in", u.at, "level", u.trenches)
		}
		switch {
		case b.cutOff(u):
			u.wants = min(u.wants+1, m.WorstShortage)
			u.note("cut-off", battlefield.Nowhere)
		case u.wants > 0:
			u.wants--
		}
		if u.Morale == 0 && len(u.losses) == 0 && u.left == u.Strength {
			u.spirit = 1
			u.note("rallied", battlefield.Nowhere)
		}
	}
}

func (b *fight) tellOutcome(u *force) {
	switch {
	case u.driven:
	case u.storming && u.at == u.front:
		u.note("took", u.at)
	case u.sallied:
		u.note("account.attacked", u.Plan.Sortie.At)
	case u.storming:
		u.note("repulsed", u.front)
	case u.front != battlefield.Nowhere && u.at != u.front:
		u.note("blocked", u.front).intent = true
	case len(u.foes) > 0 && u.taken > 0:
		u.note("fought-on-the-move", battlefield.Nowhere)
	case len(u.foes) > 0:
		u.note("held", u.at)
	case u.Plan.Goal == battlefield.Nowhere || u.at == u.Plan.Goal:
	case !u.Arm.Flies && b.Bars(u.Unit, u.Plan.Goal):
		u.note("account.no-way", u.Plan.Goal).intent = true
	default:
		u.note("under-way", u.Plan.Goal).intent = true
	}
}

// cutOff reports whether enemies stand on two opposite sides of a unit that
// has neither a friend nor a depot beside it.
func (b *fight) cutOff(u *force) bool {
	if u.Arm.Flies {
		return false
	}
	var enemies []battlefield.Cell
	for o := range b.around(u.at) {
		switch {
		case !u.at.Near(o.at, 1) || o == u || o.left == 0 || o.unseen:
		case o.Side == u.Side:
			return false
		case o.at != u.at:
			enemies = append(enemies, o.at)
		}
	}
	between := slices.ContainsFunc(enemies, func(e battlefield.Cell) bool {
		return slices.Contains(enemies, battlefield.Cell{Col: 2*u.at.Col - e.Col, Row: 2*u.at.Row - e.Row})
	})
	return between && !slices.ContainsFunc(b.Places, func(p *battlefield.Place) bool {
		return b.Rules.Terrain[p.Terrain].Supplies && !p.Destroyed && (p.Side == "" || p.Side == u.Side) && touches(p, u.at)
	})
}
