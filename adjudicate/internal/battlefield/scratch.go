package battlefield

import "slices"

func Zeroed[T any](kept *[]T, length int) []T {
	*kept = slices.Grow((*kept)[:0], length)[:length]
	clear(*kept)
	return *kept
}
