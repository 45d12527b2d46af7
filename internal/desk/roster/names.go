package roster

import (
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// Names finds the exact name of anything in a cast by what a person wrote.
func Names(cast game.Cast) *words.Index[string] {
	var index words.Index[string]
	add := func(names []string) {
		for _, name := range names {
			index.Add(name, names[0])
		}
	}
	for _, actor := range cast.Actors {
		add(actor.Names())
	}
	for _, place := range cast.Places {
		add(place.Names())
	}
	for _, item := range cast.Items {
		add(item.Names())
	}
	return &index
}
