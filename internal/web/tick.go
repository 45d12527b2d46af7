package web

import (
	"slices"

	"arbiter/internal/game"
)

// tick is a checkbox, a radio button or an option of a select.
type tick struct {
	game.Named
	On bool
}

func ticks(all []game.Named, on ...string) []tick {
	list := make([]tick, len(all))
	for i, named := range all {
		list[i] = tick{named, slices.Contains(on, named.ID)}
	}
	return list
}
