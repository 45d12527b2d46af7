package wargame

import "slices"

// assault resolves all close combat at once, and marks the units that it beats.
func (b *fight) assault() {
	for _, u := range b.active {
		u.foes = slices.DeleteFunc(u.foes, func(e *force) bool { return e.left == 0 })
		slices.SortFunc(u.foes, func(x, y *force) int { return x.id - y.id })
	}
	b.gatherSupport()
	var blows []blow
	before := make([]int, len(b.forces))
	for _, u := range b.active {
		if before[u.id] = u.left; u.left == 0 {
			continue
		}
		for _, e := range u.foes {
			blows = append(blows, b.shot(assault, u, e, len(u.foes)))
		}
	}
	land(blows)
	for _, u := range b.active {
		if before[u.id] == 0 || len(u.foes) == 0 {
			continue
		}
		var theirs, theirLoss float64
		for _, e := range u.foes {
			theirs, theirLoss = theirs+float64(before[e.id]), theirLoss+float64(before[e.id]-e.left)
		}
		u.assaultLoss = float64(before[u.id]-u.left) / float64(before[u.id])
		u.beaten = u.assaultLoss >= b.rules.Model.BeatenLoss && u.assaultLoss >= b.rules.Model.BeatenRatio*theirLoss/theirs
	}
}

// gatherSupport gives each unit the friends that are near enough, and free, to help it.
func (b *fight) gatherSupport() {
	for _, u := range b.active {
		task, from := u.doing(support)
		if task == nil {
			continue
		}
		led, reach := b.force(task.target), u.reach(support)
		near := u.reaches(from, led.at, reach) || u.reaches(u.at, led.at, reach) || led.storming && u.reaches(from, led.front, reach)
		switch {
		case len(u.foes) > 0:
			u.note("support-tied", nowhere).intent = true
		case !near:
			u.note("support-far", nowhere).intent = true
		case len(led.foes) > 0 && led.left > 0:
			led.supporters, u.unseen = append(led.supporters, u), false
			u.note("support-given", nowhere, "unit", led.Name)
		}
	}
}
