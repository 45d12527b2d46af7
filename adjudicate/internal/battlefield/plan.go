package battlefield

// A plan is what a unit will try this round, worked out before any dice.
type plan struct {
	// Route holds the sectors that its movement points reach; goal may lie beyond.
	Route []Waypoint
	Goal  Cell
	// Quarry is a unit that it attacks wherever it finds it near.
	Quarry *Unit
	// Task is done after taskAfter sectors of the route.
	Task      *Step
	TaskAfter int
	Digs      bool
	// Host is the friend that it joins if they end the round together.
	Host *Unit
	// Sortie is an attack that it still makes, though the GM has ruled that it ends elsewhere.
	Sortie *Sortie

	Made   bool
	Points float64
	Spent  bool // the route has used up the round
}

type Waypoint struct {
	At   Cell
	Move string
}

// A Sortie storms a waypoint from the sector before it.
type Sortie struct {
	Waypoint
	From Cell
}

// End is where the route leaves the unit if nothing stops it.
func (u *Unit) End() Cell {
	if n := len(u.Plan.Route); n > 0 {
		return u.Plan.Route[n-1].At
	}
	return u.Start
}

// Leader is the friend whose movement the unit's own depends on.
func (u *Unit) Leader() *Unit {
	for _, s := range u.Order.Steps {
		if s.Target != nil && s.Target.Side == u.Side && (s.Sector == Nowhere || s.Move == Support) {
			return s.Target
		}
	}
	return nil
}

// Reach is how many sectors away the unit can do a task.
func (u *Unit) Reach(move string) int {
	switch move {
	case Recon:
		return max(u.Arm.Sight, 1)
	case Mine, Sabotage:
		return 1
	}
	return max(u.Arm.Range, 1)
}
