package rules

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// ruleStretch rules declarations up to the first that nothing may pass, and returns the rest.
func (r *round) ruleStretch(pending []game.Declaration) (rest []game.Declaration, err error) {
	var waiting []game.Declaration
	var steps, last []step
	staged := false
	for ; len(pending) > 0 && last == nil; pending = pending[1:] {
		found := r.foresee(pending[0])
		_, isPlaced := r.places[pending[0].Source]
		switch goes := found[0].goes(); {
		case goes == rulebook.First && (!isPlaced || waiting == nil):
			if staged, err = waiting != nil, r.ruleAll(found); err != nil {
				return nil, err
			}
		case goes == rulebook.First, goes == rulebook.Between:
			last = found
		default:
			waiting, steps = append(waiting, pending[0]), append(steps, found...)
		}
	}
	if staged { // those waiting may name somebody who has just come
		steps = nil
		for _, d := range waiting {
			steps = append(steps, r.foresee(d)...)
		}
	}
	if err := r.placeNewcomers(steps); err != nil {
		return nil, err
	}
	steps = asArranged(r.inOrder(steps), r.places, func(s step) string { return s.Source })
	return pending, r.ruleAll(append(steps, last...))
}

// placesOf numbers the sources that the GM has arranged. A group's declaration has the place of its first ruling.
func placesOf(order []string) map[string]int {
	places := make(map[string]int, len(order))
	for i, source := range slices.Backward(order) {
		places[source], places[game.DeclarationOf(source)] = i, i
	}
	return places
}

// asArranged puts those that have places into that order, among themselves. The others stay where they are.
func asArranged[T any](list []T, places map[string]int, source func(T) string) []T {
	var at []int
	var placed []T
	for i, one := range list {
		if _, has := places[source(one)]; has {
			at, placed = append(at, i), append(placed, one)
		}
	}
	slices.SortStableFunc(placed, func(a, b T) int { return cmp.Compare(places[source(a)], places[source(b)]) })
	for n, i := range at {
		list[i] = placed[n]
	}
	return list
}

// inOrder sorts simultaneous steps: the GM's bookkeeping that opens them, the early moves, and then
// the rest by initiative, or else as posted. Each still follows what was done to prepare it.
func (r *round) inOrder(steps []step) []step {
	q := queue{steps: steps, done: make([]bool, len(steps)), preparing: map[string][]int{}, helping: map[string][]int{}}
	type rank struct{ step, tier, score int }
	ranks, opening := make([]rank, len(steps)), true
	for i, s := range steps {
		ranks[i] = rank{step: i}
		switch opening = opening && s.isBookkeeping(); {
		case opening:
			ranks[i].tier = 2
		case s.goes() == rulebook.Early:
			ranks[i].tier, q.helping[s.target] = 1, append(q.helping[s.target], i)
		case s.prepares():
			q.preparing[s.actor], q.preparing[s.target] = append(q.preparing[s.actor], i), append(q.preparing[s.target], i)
		}
		if actor := r.state.Actor(s.actor); actor != nil && !s.isBookkeeping() && hasInitiative(&r.state) {
			ranks[i].score = actor.Values[initiativeScore]
		}
	}
	slices.SortStableFunc(ranks, func(a, b rank) int { return cmp.Or(b.tier-a.tier, b.score-a.score) })
	for _, next := range ranks {
		q.take(next.step)
	}
	return q.taken
}

// queue puts steps in line, each after those that it waits for.
type queue struct {
	steps, taken []step
	done         []bool
	// preparing and helping list steps by the name of an actor whom they concern.
	preparing, helping map[string][]int
}

func (q *queue) take(i int) {
	if q.done[i] {
		return
	}
	q.done[i] = true
	s := q.steps[i]
	for _, name := range []string{s.actor, s.target} {
		for name != "" && len(q.preparing[name]) > 0 && q.preparing[name][0] < i {
			first := q.preparing[name][0]
			q.preparing[name] = q.preparing[name][1:]
			q.take(first)
		}
	}
	if helpers := q.helping[s.actor]; s.actor != "" && s.goes() == rulebook.Early {
		delete(q.helping, s.actor)
		for _, helper := range helpers {
			if q.steps[helper].actor != s.target { // two who help each other go as posted
				q.take(helper)
			}
		}
	}
	q.taken = append(q.taken, s)
}
