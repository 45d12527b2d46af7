package rules

import (
	"cmp"
	"math"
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

// inOrder sorts simultaneous steps by initiative, or else leaves them as posted, and brings each early move
// forward to just before the first action that it bears on. Bookkeeping that opens them stays first.
func (r *round) inOrder(steps []step) []step {
	q := newQueue(steps)
	scores, order := make([]int, len(steps)), make([]int, len(steps))
	turns := map[string]int{}
	for i, actor := range r.byInitiative() {
		turns[actor.Name] = len(r.state.Actors) - i
	}
	opening := true
	for i, s := range steps {
		order[i] = i
		if opening = opening && s.isBookkeeping(); opening {
			scores[i] = math.MaxInt
		} else if !s.isBookkeeping() {
			scores[i] = turns[s.actor]
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for _, i := range order {
		q.take(i)
	}
	return q.taken
}

// queue puts steps in line, each after those that it waits for.
type queue struct {
	steps, taken []step
	done         []bool
	// previous is the same actor's step before each, or the step itself.
	previous []int
	// preparing and early list steps by the name of each actor in them.
	preparing, early map[string][]int
}

func newQueue(steps []step) *queue {
	q := &queue{steps: steps, done: make([]bool, len(steps)), preparing: map[string][]int{}, early: map[string][]int{}}
	latest := map[string]int{}
	for i, s := range steps {
		q.previous = append(q.previous, i)
		if before, has := latest[s.actor]; has {
			q.previous[i] = before
		}
		if s.actor != "" && !s.isBookkeeping() {
			latest[s.actor] = i
		}
		for _, name := range s.names() {
			if s.goes() == rulebook.Early {
				q.early[name] = append(q.early[name], i)
			} else if s.prepares() {
				q.preparing[name] = append(q.preparing[name], i)
			}
		}
	}
	return q
}

func (q *queue) take(i int) {
	if q.done[i] {
		return
	}
	q.done[i] = true
	s := q.steps[i]
	q.take(q.previous[i])
	for _, name := range s.names() {
		for len(q.preparing[name]) > 0 && q.preparing[name][0] < i {
			first := q.preparing[name][0]
			q.preparing[name] = q.preparing[name][1:]
			q.take(first)
		}
		for _, early := range q.early[name] {
			if !q.done[early] && s.waitsFor(q.steps[early]) {
				q.take(early)
			}
		}
	}
	q.taken = append(q.taken, s)
}
