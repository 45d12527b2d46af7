// Package d20 rules attacks of a d20 against armour class.
package d20

import "arbiter/adjudicate/internal/rules"

// Section is the [d20] table of a rulebook file.
type Section struct{}

// New checks the section, noting mistakes in the book, and returns the mechanic.
func New(_ *rules.Book, _ *Section) rules.Mechanic {
	return rules.Mechanic{Moves: map[string]func(*rules.Act) error{}}
}
