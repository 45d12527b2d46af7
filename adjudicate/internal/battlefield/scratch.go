package battlefield

import "slices"

// Zeroed returns a list of zeros, in memory that is kept for the next call.
func Zeroed[T any](kept *[]T, length int) []T {
	*kept = slices.Grow((*kept)[:0], length)[:length]
	clear(*kept)
	return *kept
}
