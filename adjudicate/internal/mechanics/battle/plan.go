package battle

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
)

// A planner works out what each unit will try, from its order and the map.
type planner struct {
	*battlefield.Field
	// held lists the units by the sectors that they start in.
	held map[battlefield.Cell][]*battlefield.Unit
}

// enemiesOf tests for the sectors in which a unit knows of an enemy.
func (f planner) enemiesOf(u *battlefield.Unit) func(battlefield.Cell) bool {
	return func(c battlefield.Cell) bool { return slices.ContainsFunc(f.held[c], u.Sees) }
}

func makePlans(field *battlefield.Field) {
	f := planner{field, map[battlefield.Cell][]*battlefield.Unit{}}
	for _, u := range f.Units {
		f.held[u.Start] = append(f.held[u.Start], u)
	}
	f.findHosts()
	f.breakCircles()
	for _, u := range f.Units {
		f.makePlan(u)
	}
}

// breakCircles stops units that follow or support each other in a ring: none has anywhere to go.
func (f planner) breakCircles() {
	visitor := make([]*battlefield.Unit, len(f.Units))
	for _, first := range f.Units {
		u := first
		for u != nil && visitor[u.ID] == nil {
			visitor[u.ID], u = first, u.Leader()
		}
		if u == nil || visitor[u.ID] != first {
			continue
		}
		ring, names := []*battlefield.Unit{u}, []string{u.Name}
		for next := u.Leader(); next != u; next = next.Leader() {
			ring, names = append(ring, next), append(names, next.Name)
		}
		for _, member := range ring {
			member.Plan.Made = true
			f.leadToPin(member)
		}
		f.Doubt(u, "circular-orders", "units", strings.Join(names, ", "))
		f.Problems[len(f.Problems)-1].Private = slices.ContainsFunc(ring, func(m *battlefield.Unit) bool {
			return m.Hidden || m.Order.Private
		})
	}
}

func (f planner) makePlan(u *battlefield.Unit) {
	if !u.Plan.Made {
		u.Plan.Made, u.Plan.Points = true, u.Arm.Speed
		f.planSteps(u)
		f.leadToPin(u)
	}
}

// isMovement tells the moves that take a unit somewhere from the tasks.
func isMovement(move string) bool {
	return move == battlefield.March || move == battlefield.Retreat || move == battlefield.Defend || move == battlefield.Join ||
		battlefield.Storms(move)
}

func (f planner) planSteps(u *battlefield.Unit) {
	p := &u.Plan
	leader := u.Leader()
	if leader != nil {
		f.makePlan(leader)
	}
	steps := u.Order.Steps
	for i := range steps {
		s := &steps[i]
		aim := s.Aim()
		if leader != nil && s.Target == leader && s.Sector == battlefield.Nowhere {
			aim = leader.End()
		}
		switch {
		case s.Move == battlefield.Hold:
		case u.Morale == 0 && battlefield.Harms(s.Move):
			f.Doubt(u, "routed")
			return
		case aim == battlefield.Nowhere && s.Aimed() && s.Move != battlefield.Support:
			f.Doubt(u, "off-the-map")
			return
		case isMovement(s.Move):
			f.planMovement(u, s, aim, i == 0)
		case p.Task == nil:
			f.planTask(u, s, aim)
		}
	}
}

func (f planner) planMovement(u *battlefield.Unit, s *battlefield.Step, aim battlefield.Cell, main bool) {
	p := &u.Plan
	if s.Move == battlefield.Retreat && aim == battlefield.Nowhere && main {
		aim = f.rear(u)
	}
	if battlefield.Storms(s.Move) && s.Target != nil && p.Quarry == nil {
		p.Quarry = s.Target
	}
	// "Move to C-7 and attack" storms C-7.
	if n := len(p.Route); n > 0 && battlefield.Storms(s.Move) && (aim == battlefield.Nowhere || aim == u.End()) {
		p.Route[n-1].Move = s.Move
	}
	if aim != battlefield.Nowhere {
		f.extendRoute(u, aim, 0, s.Move)
	}
	if s.Move == battlefield.Defend && (p.Task == nil || p.Task.Move == battlefield.Support) {
		p.Digs = !p.Spent
	}
}

func (f planner) planTask(u *battlefield.Unit, s *battlefield.Step, aim battlefield.Cell) {
	p := &u.Plan
	reach := u.Reach(s.Move)
	switch {
	case s.Move == battlefield.Support && s.Target == nil && s.Aimed(): // fire in aid of whoever fights there
		if !u.Fires() {
			f.planMovement(u, &battlefield.Step{Move: battlefield.Attack, Sector: aim}, aim, false)
			return
		}
		s = new(*s)
		s.Move = u.Reads(battlefield.Attack)
	case !s.Aimed() && s.Move != battlefield.Mine && s.Move != battlefield.Recon:
		return
	}
	far := aim != battlefield.Nowhere && !u.Reaches(u.End(), aim, reach)
	if s.Move == battlefield.Support && far {
		far = !u.Reaches(u.End(), s.Target.Start, reach)
	}
	if far && s.Move == battlefield.Bombard && s.Target == nil && reach > 1 {
		f.Doubt(u, "out-of-range", "range", reach)
		return
	}
	if far && (s.Move != battlefield.Bombard || reach <= 1) {
		f.extendRoute(u, aim, reach, battlefield.March)
	}
	if !p.Spent {
		p.Task, p.TaskAfter = s, len(p.Route)
	}
}

// extendRoute leads the unit toward a cell until it is within reach, or out of movement points.
func (f planner) extendRoute(u *battlefield.Unit, to battlefield.Cell, reach int, move string) {
	p := &u.Plan
	if p.Spent || u.End() == to {
		return
	}
	p.Goal = to
	if u.Arm.Flies || u.End() == battlefield.Nowhere { // it lands there, or enters the map there
		if len(p.Route) == 0 {
			p.Route = []battlefield.Waypoint{{At: to, Move: move}}
		}
		return
	}
	enemyIn := f.enemiesOf(u)
	avoids := func(c battlefield.Cell) bool { return !battlefield.Storms(move) && enemyIn(c) }
	for _, next := range f.Path(u, u.End(), to, p.Points, avoids) {
		if u.End().Distance(to) <= reach {
			p.Goal = u.End()
			return
		}
		// A neighbouring sector is never too far for a unit that can move at all.
		cost := f.Ground[next].Effort()
		if f.Bars(u, next) || cost > p.Points && (len(p.Route) > 0 || u.Arm.Speed == 0) {
			break
		}
		p.Points -= cost
		p.Route = append(p.Route, battlefield.Waypoint{At: next, Move: move})
	}
	p.Spent = u.End().Distance(to) > reach
	if p.Spent && len(p.Route) == 0 {
		f.Doubt(u, "no-way", "sector", f.Grid.Name(to))
	}
}

// rear is the neighbouring sector farthest from the nearest enemy.
func (f planner) rear(u *battlefield.Unit) battlefield.Cell {
	enemy := f.NearestEnemy(u)
	if enemy == nil || u.Start == battlefield.Nowhere {
		return battlefield.Nowhere
	}
	return f.Away(u, u.Start, enemy.Start, f.enemiesOf(u))
}
