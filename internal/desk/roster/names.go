package roster

import (
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// Names finds the exact name of anything in a cast by what a person wrote.
func Names(cast game.Cast) *words.Index[string] {
	var index words.Index[string]
	add := func(name string, aliases []string) {
		for _, alias := range append([]string{name}, aliases...) {
			index.Add(alias, name)
		}
	}
	for _, a := range cast.Actors {
		add(a.Name, a.Aliases)
	}
	for _, p := range cast.Places {
		add(p.Name, p.Aliases)
	}
	for _, i := range cast.Items {
		add(i.Name, i.Aliases)
	}
	return &index
}
