package wargame

import (
	"cmp"
	"slices"
	"sync"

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
// The fire is divided evenly among a number of targets.
func (b *fight) shot(cause string, by, on *force, targets int) blow {
	m, l := b.rules.Model, labels()
	fs := make(factors, 0, 6)
	fs.times(l.rate, by.kind.Fire[cause])
	fs.times(l.quality, min(max(1+m.QualityStep*float64(by.quality-m.Quality), weakest), strongest))
	fs.times(l.morale, min(max(1+m.MoraleStep*float64(by.morale-m.Morale), weakest), strongest))
	fs.times(l.luck, 1+m.Swing*float64(by.luck-7))
	fs.times(l.share, 1/float64(targets))
	b.condition(&fs, by, cause)
	if cause == assault {
		b.tactics(&fs, by, on)
	} else if cause != flak && by.plan.taskAfter > 0 {
		fs.add(b.rules.factor("hasty"))
	}
	if exposure, ok := on.kind.Exposure[cause]; ok {
		fs.times(on.kind.Name, exposure)
	}
	if cause != flak {
		b.position(&fs, on, cause)
	}
	return blow{loss{cause: cause, by: by, base: by.left, factors: fs}, on}
}

// condition adds what makes up a unit's effectiveness.
func (b *fight) condition(fs *factors, u *force, cause string) {
	if u.suppressed {
		fs.add(b.rules.factor("suppressed"))
	}
	if u.disordered {
		fs.add(b.rules.factor("disordered"))
	}
	fs.power(b.rules.factor("shortage"), u.shortage)
	if times, ok := b.rules.Weather[b.weather].Fire[cause]; ok {
		fs.times(b.rules.Weather[b.weather].Name, times)
	}
}

func (b *fight) tactics(fs *factors, by, on *force) {
	if by.stance == retreat {
		fs.add(b.rules.factor("rearguard"))
	}
	if by.stance == counterattack && on.exposed() {
		fs.add(b.rules.factor("counterblow"))
	}
	if by.hidden {
		fs.add(b.rules.factor("ambush"))
	}
	// Support counts in full from friends as strong as the unit itself.
	help := 0.0
	for _, s := range by.supporters {
		help += float64(s.left)
	}
	if help > 0 {
		f := b.rules.factor("support")
		fs.times(f.Label, 1+(f.Times-1)*min(1, help/float64(by.left)))
	}
}

// position adds what the target's ground and stance do to its losses.
func (b *fight) position(fs *factors, on *force, cause string) {
	switch {
	case cause == assault && on.stance == retreat:
		fs.add(b.rules.factor("withdrawing"))
	case cause == bombard && on.stance == counterattack:
		fs.add(b.rules.factor("caught"))
	case cause != assault && on.exposed():
		fs.add(b.rules.factor("in-the-open"))
	}
	if on.storming {
		if t := b.ground[on.front]; cause == assault && t.Crossing > 0 {
			fs.times(t.Name, t.Crossing)
		}
		return
	}
	if t := b.ground[on.at]; t.Cover > 0 {
		fs.times(t.Name, t.Cover)
	}
	if on.defending() {
		fs.add(b.rules.factor("defending"))
	}
	fs.power(b.rules.factor("dug-in"), on.trenches)
}

// defending reports whether the unit stands where it was told to defend.
func (u *force) defending() bool { return u.plan.digs && u.at == u.end() && !u.storming }

// doing returns the unit's task if it is this move and the unit got far enough
// to do it, with the sector that it works from.
func (u *force) doing(move string) (*step, cell) {
	task := u.plan.task
	if task == nil || task.move != move || u.left == 0 || u.taken < u.plan.taskAfter {
		return nil, nowhere
	}
	if u.plan.taskAfter == 0 {
		return task, u.start
	}
	return task, u.plan.route[u.plan.taskAfter-1].at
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
		if !u.reaches(from, at, u.reach(move)) && !u.reaches(from, task.aim(), u.reach(move)) {
			u.note("too-far", nowhere).intent = true
			continue
		}
		u.note(move, at).secret = task.target != nil && b.force(task.target).unseen
		for _, e := range targets {
			if move == bombard { // shells fall on all who are in the sector
				blows = append(blows, b.shot(bombard, u, e, 1))
			} else {
				blows = append(blows, b.shot(airstrike, u, e, len(targets)), b.shot(flak, e, u, 1))
			}
		}
	}
	land(blows)
	for _, blow := range blows {
		if blow.cause == bombard && blow.by.kind.Range > 1 {
			blow.on.suppressed = true
		}
	}
}

// targets lists whom a unit's fire falls on, and where.
func (b *fight) targets(u *force, task *step) (cell, []*force) {
	if task.target != nil {
		if e := b.force(task.target); u.opposes(e) {
			return cmp.Or(e.storms(), e.at), []*force{e}
		}
	}
	var targets []*force
	for _, e := range b.active {
		if u.opposes(e) && e.passed(task.aim()) && (task.move == bombard || !e.unseen) {
			targets = append(targets, e)
		}
	}
	return task.aim(), targets
}

// storms returns the sector that the unit fights for, if any.
func (u *force) storms() cell {
	if u.storming {
		return u.front
	}
	return nowhere
}

// passed reports whether the unit was in a sector, or stormed it, at any time in the round.
func (u *force) passed(at cell) bool {
	return at != nowhere && (u.start == at || u.storms() == at ||
		slices.ContainsFunc(u.plan.route[:u.taken], func(w waypoint) bool { return w.at == at }))
}

// effectiveness is the percentage of its main fire that a unit's condition leaves it.
func (b *fight) effectiveness(u *force) int {
	cause := assault
	for _, other := range []string{bombard, airstrike} {
		if u.kind.Fire[other] > u.kind.Fire[cause] {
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
