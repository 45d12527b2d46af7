package wargame

import (
	"slices"
	"strings"
)

// A plan is what a unit will try this round, worked out before any dice.
type plan struct {
	// route holds the sectors that its movement points reach; goal may lie beyond.
	route []waypoint
	goal  cell
	// quarry is a unit that it attacks wherever it finds it near.
	quarry *unit
	// task is done after taskAfter sectors of the route.
	task      *step
	taskAfter int
	digs      bool

	made   bool
	points float64
	spent  bool // the route has used up the round
}

type waypoint struct {
	at   cell
	move string
}

// end is where the route leaves the unit if nothing stops it.
func (u *unit) end() cell {
	if n := len(u.plan.route); n > 0 {
		return u.plan.route[n-1].at
	}
	return u.start
}

// leader is the friend whose movement the unit's own depends on.
func (u *unit) leader() *unit {
	for _, s := range u.order.steps {
		if s.target != nil && s.target.side == u.side && (s.sector == nowhere || s.move == support) {
			return s.target
		}
	}
	return nil
}

func (f *field) makePlans() {
	f.breakCircles()
	held := map[cell][]*unit{}
	for _, u := range f.units {
		held[u.start] = append(held[u.start], u)
	}
	for _, u := range f.units {
		f.makePlan(u, held)
	}
}

// breakCircles stops units that follow or support each other in a ring: none has anywhere to go.
func (f *field) breakCircles() {
	visitor := make([]*unit, len(f.units))
	for _, first := range f.units {
		u := first
		for u != nil && visitor[u.id] == nil {
			visitor[u.id], u = first, u.leader()
		}
		if u == nil || visitor[u.id] != first {
			continue
		}
		ring, names := []*unit{u}, []string{u.Name}
		for next := u.leader(); next != u; next = next.leader() {
			ring, names = append(ring, next), append(names, next.Name)
		}
		for _, member := range ring {
			member.plan.made = true
		}
		f.doubt(u, "circular-orders", "units", strings.Join(names, ", "))
		f.problems[len(f.problems)-1].Private = slices.ContainsFunc(ring, func(m *unit) bool { return m.hidden || m.order.from.Private })
	}
}

func (f *field) makePlan(u *unit, held map[cell][]*unit) {
	p := &u.plan
	if p.made {
		return
	}
	p.made, p.points = true, u.kind.Speed
	leader := u.leader()
	if leader != nil {
		f.makePlan(leader, held)
	}
	steps := u.order.steps
	for i := range steps {
		s := &steps[i]
		aim := s.aim()
		if leader != nil && s.target == leader && s.sector == nowhere {
			aim = leader.end()
		}
		switch {
		case s.move == hold:
		case u.morale == 0 && harms(s.move):
			f.doubt(u, "routed")
			return
		case aim == nowhere && s.aimed() && s.move != support:
			f.doubt(u, "off-the-map")
			return
		case s.move == march, s.move == retreat, s.move == defend, storms(s.move):
			f.planMovement(u, s, aim, i == 0, held)
		case p.task == nil:
			f.planTask(u, s, aim, held)
		}
	}
}

func (f *field) planMovement(u *unit, s *step, aim cell, main bool, held map[cell][]*unit) {
	p := &u.plan
	if s.move == retreat && aim == nowhere && main {
		aim = f.rear(u, held)
	}
	if storms(s.move) && s.target != nil && p.quarry == nil {
		p.quarry = s.target
	}
	// "Move to C-7 and attack" storms C-7.
	if n := len(p.route); n > 0 && storms(s.move) && (aim == nowhere || aim == u.end()) {
		p.route[n-1].move = s.move
	}
	if aim != nowhere {
		f.extendRoute(u, aim, 0, s.move, held)
	}
	if s.move == defend && (p.task == nil || p.task.move == support) {
		p.digs = !p.spent
	}
}

func (f *field) planTask(u *unit, s *step, aim cell, held map[cell][]*unit) {
	p := &u.plan
	reach := u.reach(s.move)
	switch {
	case s.move == support && s.target == nil && s.aimed(): // fire in aid of whoever fights there
		fire := *s
		if fire.move = u.kind.Reads[attack]; fire.move == "" {
			f.planMovement(u, &step{move: attack, sector: aim}, aim, false, held)
			return
		}
		s = &fire
	case !s.aimed() && s.move != mine && s.move != recon:
		return
	}
	far := aim != nowhere && !u.reaches(u.end(), aim, reach)
	if s.move == support && far {
		far = !u.reaches(u.end(), s.target.start, reach)
	}
	if far && s.move == bombard && s.target == nil && reach > 1 {
		f.doubt(u, "out-of-range", "range", reach)
		return
	}
	if far && (s.move != bombard || reach <= 1) {
		f.extendRoute(u, aim, reach, march, held)
	}
	if !p.spent {
		p.task, p.taskAfter = s, len(p.route)
	}
}

// reach is how many sectors away the unit can do a task.
func (u *unit) reach(move string) int {
	switch move {
	case recon:
		return max(u.kind.Sight, 1)
	case mine, sabotage:
		return 1
	}
	return max(u.kind.Range, 1)
}

// extendRoute leads the unit toward a cell until it is within reach, or out of movement points.
func (f *field) extendRoute(u *unit, to cell, reach int, move string, held map[cell][]*unit) {
	p := &u.plan
	if p.spent || u.end() == to {
		return
	}
	p.goal = to
	if u.kind.Flies || u.end() == nowhere { // it lands there, or enters the map there
		if len(p.route) == 0 {
			p.route = []waypoint{{to, move}}
		}
		return
	}
	enemyIn := func(c cell) bool { return !storms(move) && slices.ContainsFunc(held[c], u.sees) }
	path := f.path(u.end(), to, p.points, enemyIn)
	for _, next := range path {
		if u.end().distance(to) <= reach {
			p.goal = u.end()
			return
		}
		// A neighbouring sector is never too far for a unit that can move at all.
		cost := f.ground[next].cost()
		if f.ground[next].Impassable || cost > p.points && (len(p.route) > 0 || u.kind.Speed == 0) {
			break
		}
		p.points -= cost
		p.route = append(p.route, waypoint{next, move})
	}
	if p.spent = u.end().distance(to) > reach; p.spent && len(p.route) == 0 {
		f.doubt(u, "no-way", "sector", f.grid.name(to))
	}
}

// rear is the neighbouring sector farthest from the nearest enemy.
func (f *field) rear(u *unit, held map[cell][]*unit) cell {
	enemy := f.nearestEnemy(u)
	if enemy == nil || u.start == nowhere {
		return nowhere
	}
	return f.away(u.start, enemy.start, func(c cell) bool { return slices.ContainsFunc(held[c], u.sees) })
}

// away picks the open neighbour of a cell that leads most directly from a threat.
func (f *field) away(from, threat cell, barred func(cell) bool) cell {
	best := nowhere
	for _, way := range around {
		c := from.plus(way)
		if !f.grid.holds(c) || f.ground[c].Impassable || barred(c) {
			continue
		}
		if best == nowhere || c.distance(threat) > best.distance(threat) {
			best = c
		} else if c.distance(threat) == best.distance(threat) && c == from.plus(cell{from.col - from.toward(threat).col, from.row - from.toward(threat).row}) {
			best = c
		}
	}
	return best
}
