package battle

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
)

// assault resolves all close combat at once, and marks the units that it beats.
func (b *fight) assault() {
	for _, u := range b.active {
		u.foes = slices.DeleteFunc(u.foes, func(e *force) bool { return e.left == 0 })
		slices.SortFunc(u.foes, func(x, y *force) int { return x.ID - y.ID })
	}
	b.gatherSupport()
	var blows []blow
	before := make([]int, len(b.forces))
	for _, u := range b.active {
		before[u.ID] = u.left
		if u.left == 0 {
			continue
		}
		for _, e := range u.foes {
			blows = append(blows, b.shot(battlefield.Assault, u, e, 1/float64(len(u.foes))))
		}
	}
	land(blows)
	b.takeFixedLosses()
	for _, u := range b.active {
		if before[u.ID] == 0 || len(u.foes) == 0 {
			continue
		}
		var theirs, theirLoss float64
		for _, e := range u.foes {
			theirs, theirLoss = theirs+float64(before[e.ID]), theirLoss+float64(before[e.ID]-e.left)
		}
		u.assaultLoss = float64(before[u.ID]-u.left) / float64(before[u.ID])
		u.beaten = u.assaultLoss >= b.Rules.Model.BeatenLoss && u.assaultLoss >= b.Rules.Model.BeatenRatio*theirLoss/theirs
	}
}

// gatherSupport gives each unit the friends that are near enough, and free, to help it.
func (b *fight) gatherSupport() {
	for _, u := range b.active {
		task, from := u.doing(battlefield.Support)
		if task == nil {
			continue
		}
		led, reach := b.force(task.Target), u.Reach(battlefield.Support)
		near := u.Reaches(from, led.at, reach) || u.Reaches(u.at, led.at, reach) || led.storming && u.Reaches(from, led.front, reach)
		switch {
		case len(u.foes) > 0:
			u.note("support-tied", battlefield.Nowhere).intent = true
		case !near:
			u.note("support-far", battlefield.Nowhere).intent = true
		case len(led.foes) > 0 && led.left > 0:
			led.supporters, u.unseen = append(led.supporters, u), false
			u.note("support-given", battlefield.Nowhere, "unit", led.Name)
		}
	}
}
