package action

import (
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// Clauses are what a tag says besides its move, each kind in the order written.
type Clauses struct {
	Given     []Given
	Stats     []Stat
	Modifiers []Modifier
	// Dice and Total are the writer's own working, which is held against the ruling's.
	Dice  []Dice
	Total *int
	// Rest is what one of the GM's bookkeeping moves is left to read for itself.
	Rest []string
}

// Dice are a roll as a tag spells it out: "1д20+6".
type Dice struct {
	Sides   int
	Bonus   *int
	Written string
}

// Given is a clause as a tag gives it. A clause that holds a list is given once for each element.
type Given struct {
	*rulebook.Clause
	// Written is the whole clause, and Text its value, as the player typed them.
	// For a Word, Text is the option's id.
	Written, Text string
	Number        int
	HasNumber     bool
	Actor         *game.Actor
	Item          *game.Item
	// Among are the several targets, Actor included, that the clause names.
	Among []*game.Actor
}

// Stat is a value that a clause names bare.
type Stat struct {
	ID string
	// Times is the multiplier, 1 if left out.
	Times      int
	Multiplied bool
	// Stated is its value, if the writer has copied that in.
	Stated  *int
	Written string
}

// Modifier is a clause of the form "label ±N".
type Modifier struct {
	game.Modifier
	Written string
	// Backed is set by a mechanic that finds the bonus on the sheet, so that it is no claim.
	Backed bool
}

// Clause returns the first clause given with this id. Its fields are zero if there is none.
func (c *Clauses) Clause(id string) Given {
	for _, g := range c.Given {
		if g.ID == id {
			return g
		}
	}
	return Given{}
}

// Has reports whether the clause was given.
func (c *Clauses) Has(id string) bool { return c.Clause(id).Clause != nil }

// All returns the clauses given with this id or in this group, in order.
func (c *Clauses) All(idOrGroup string) []Given {
	var all []Given
	for _, g := range c.Given {
		if g.ID == idOrGroup || g.Group == idOrGroup {
			all = append(all, g)
		}
	}
	return all
}

// Number returns a clause's number, or fallback if it has none.
func (c *Clauses) Number(id string, fallback int) int {
	if g := c.Clause(id); g.HasNumber {
		return g.Number
	}
	return fallback
}

// itemName is the text itself in a game that takes any words for a weapon.
func (g Given) itemName() string {
	if g.Item != nil {
		return g.Item.Name
	}
	return g.Text
}
