// Package pools rules pools of d6.
package pools

import "arbiter/adjudicate/internal/rules"

// Section is the [pools] table of a rulebook file.
type Section struct{}

// New checks the section, noting mistakes in the book, and returns the mechanic.
func New(_ *rules.Book, _ *Section) rules.Mechanic {
	return rules.Mechanic{Moves: map[string]func(*rules.Act) error{}}
}
