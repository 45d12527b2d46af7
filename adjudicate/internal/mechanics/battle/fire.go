package battle

import (
	"cmp"
	"slices"
	"sync"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/msg"
)

// Quality and morale change a unit's fire only within these bounds, whatever scale a sheet uses.
const weakest, strongest = 0.4, 2

// labels are the multipliers' names that no rulebook changes.
var labels = sync.OnceValue(func() (l struct{ rate, quality, morale, luck, share msg.Text }) {
	l.rate, l.quality, l.morale = msg.T("wargame.rate"), msg.T("wargame.quality"), msg.T("wargame.morale")
	l.luck, l.share = msg.T("wargame.luck"), msg.T("wargame.share")
	return l
})

// shot works out one unit's fire on another by Lanchester's square law: the
// loss is the shooter's strength times its rate of fire and every multiplier.
// share is how much of the shooter's fire this target draws.
func (b *fight) shot(cause string, by, on *force, share float64) blow {
	m, l := b.Rules.Model, labels()
	fs := make(factors, 0, 6)
	fs.times(l.rate, by.Arm.Fire[cause])
	fs.times(l.quality, min(max(1+m.QualityStep*float64(by.Quality-m.Quality), weakest), strongest))
	fs.times(l.morale, min(max(1+m.MoraleStep*float64(by.Morale-m.Morale), weakest), strongest))
	fs.times(l.luck, 1+m.Swing*float64(by.luck-7))
	fs.times(l.share, share)
	b.condition(&fs, by, cause)
	if cause == battlefield.Assault {
		b.tactics(&fs, by, on)
	} else if cause != battlefield.Flak && by.Plan.TaskAfter > 0 {
		fs.add(b.Rules.Factor("hasty"))
	}
	if exposure, ok := on.Arm.Exposure[cause]; ok {
		fs.times(on.Arm.Name, exposure)
	}
	if cause != battlefield.Flak {
		b.position(&fs, on, cause)
	}
	return blow{loss{cause: cause, by: by, base: by.left, factors: fs}, on}
}

// condition adds what makes up a unit's effectiveness.
func (b *fight) condition(fs *factors, u *force, cause string) {
	if u.suppressed {
		fs.add(b.Rules.Factor("suppressed"))
	}
	if u.disordered {
		fs.add(b.Rules.Factor("disordered"))
	}
	fs.power(b.Rules.Factor("shortage"), u.Shortage)
	if times, ok := b.Rules.Weather[b.Weather].Fire[cause]; ok {
		fs.times(b.Rules.Weather[b.Weather].Name, times)
	}
}

func (b *fight) tactics(fs *factors, by, on *force) {
	if by.stance == battlefield.Retreat {
		fs.add(b.Rules.Factor("rearguard"))
	}
	if by.stance == battlefield.Counterattack && on.exposed() {
		fs.add(b.Rules.Factor("counterblow"))
	}
	if by.Hidden {
		fs.add(b.Rules.Factor("ambush"))
	}
	// Support counts in full from friends as strong as the unit itself.
	help := 0.0
	for _, s := range by.supporters {
		help += float64(s.left)
	}
	if help > 0 {
		f := b.Rules.Factor("support")
		fs.times(f.Label, 1+(f.Times-1)*min(1, help/float64(by.left)))
	}
}

// position adds what the target's ground and stance do to its losses.
func (b *fight) position(fs *factors, on *force, cause string) {
	switch {
	case cause == battlefield.Assault && on.stance == battlefield.Retreat:
		fs.add(b.Rules.Factor("withdrawing"))
	case cause == battlefield.Bombard && on.stance == battlefield.Counterattack:
		fs.add(b.Rules.Factor("caught"))
	case cause != battlefield.Assault && on.exposed():
		fs.add(b.Rules.Factor("in-the-open"))
	}
	if on.storming {
		if t := b.Ground[on.front]; cause == battlefield.Assault && t.Crossing > 0 {
			fs.times(t.Name, t.Crossing)
		}
		return
	}
	if t := b.Ground[on.at]; t.Cover > 0 {
		fs.times(t.Name, t.Cover)
	}
	if on.defending() {
		fs.add(b.Rules.Factor("defending"))
	}
	fs.power(b.Rules.Factor("dug-in"), on.trenches)
}

// defending reports whether the unit stands where it was told to defend.
func (u *force) defending() bool { return u.Plan.Digs && u.at == u.End() && !u.storming }

// doing returns the unit's task if it is this move and the unit got far enough
// to do it, with the sector that it works from.
func (u *force) doing(move string) (*battlefield.Step, battlefield.Cell) {
	task := u.Plan.Task
	if task == nil || task.Move != move || u.left == 0 && !u.doomed || u.taken < u.Plan.TaskAfter {
		return nil, battlefield.Nowhere
	}
	if u.Plan.TaskAfter == 0 {
		return task, u.Start
	}
	return task, u.Plan.Route[u.Plan.TaskAfter-1].At
}

// fire resolves all bombardments, or all air strikes with the fire that meets them.
func (b *fight) fire(move string) {
	var blows []blow
	for _, u := range b.active {
		task, from := u.doing(move)
		if task == nil {
			continue
		}
		at, targets := b.targets(u, task)
		if !u.Reaches(from, at, u.Reach(move)) && !u.Reaches(from, task.Aim(), u.Reach(move)) {
			u.note("too-far", battlefield.Nowhere).intent = true
			continue
		}
		if len(targets) == 1 && targets[0].Unit == task.Target && !targets[0].unseen {
			u.note("account."+move+"-unit", battlefield.Nowhere, "unit", task.Target.Name)
		} else {
			u.note(move, at).secret = task.Target != nil && b.force(task.Target).unseen
		}
		for _, e := range targets {
			blows = append(blows, b.shot(move, u, e, shareOf(e, targets)))
			if move == battlefield.Airstrike {
				blows = append(blows, b.shot(battlefield.Flak, e, u, 1))
			}
		}
	}
	land(blows)
	for _, blow := range blows {
		if blow.cause == battlefield.Bombard && blow.by.Arm.Range > 1 {
			blow.on.suppressed = true
		}
	}
}

// shareOf divides fire on a sector by the targets' strength. The reply prints the share, so it counts only
// the targets that its readers know of.
func shareOf(on *force, targets []*force) float64 {
	all := 0
	for _, e := range targets {
		if !e.unseen || on.unseen && e.Side == on.Side {
			all += e.left
		}
	}
	return float64(on.left) / float64(all)
}

// targets lists whom a unit's fire falls on, and where.
func (b *fight) targets(u *force, task *battlefield.Step) (battlefield.Cell, []*force) {
	if task.Target != nil {
		if e := b.force(task.Target); u.opposes(e) {
			return cmp.Or(e.storms(), e.at), []*force{e}
		}
	}
	var targets []*force
	for e := range b.around(task.Aim()) {
		if u.opposes(e) && e.passed(task.Aim()) && (task.Move == battlefield.Bombard || !e.unseen) {
			targets = append(targets, e)
		}
	}
	return task.Aim(), targets
}

// storms returns the sector that the unit fights for, if any.
func (u *force) storms() battlefield.Cell {
	if u.storming {
		return u.front
	}
	return battlefield.Nowhere
}

// passed reports whether the unit was in a sector, or stormed it, at any time in the round.
func (u *force) passed(at battlefield.Cell) bool {
	return at != battlefield.Nowhere && (u.Start == at || u.storms() == at || u.entered(at))
}

// entered reports whether the unit's march took it into a sector.
func (u *force) entered(at battlefield.Cell) bool {
	return slices.ContainsFunc(u.Plan.Route[:u.taken], func(w battlefield.Waypoint) bool { return w.At == at })
}

// effectiveness is the percentage of its main fire that a unit's condition leaves it.
func (b *fight) effectiveness(u *force) int {
	cause := battlefield.Assault
	for _, other := range []string{battlefield.Bombard, battlefield.Airstrike} {
		if u.Arm.Fire[other] > u.Arm.Fire[cause] {
			cause = other
		}
	}
	var fs factors
	b.condition(&fs, u, cause)
	percent := 100.0
	for _, f := range fs {
		percent *= f.Times
	}
	return int(percent + 0.5)
}
