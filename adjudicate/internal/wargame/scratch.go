package wargame

import "slices"

// scratch is memory that each line of orders, and each search for a way, takes over from the last.
type scratch struct {
	tokens []token
	senses []sense
	visits []visit
}

func zeroed[T any](kept *[]T, length int) []T {
	*kept = slices.Grow((*kept)[:0], length)[:length]
	clear(*kept)
	return *kept
}
