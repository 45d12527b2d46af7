package wargame

import (
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
)

// Section is the [wargame] table of a rulebook file.
type Section struct{}

// Layers are the files that lie under every rulebook and give the section its defaults.
func Layers() [][]byte { return nil }

// New checks the section, noting mistakes in the book, and returns what
// prepares units and what resolves their orders.
func New(_ *rules.Book, _ *Section) (rules.Mechanic, rules.Battles) {
	return rules.Mechanic{}, func(*rules.Book, game.Round) (*game.Battle, []game.Problem, error) { return nil, nil, nil }
}
