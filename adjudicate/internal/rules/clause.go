package rules

import (
	"slices"

	"arbiter/internal/game"
)

// ClauseKind says what follows a clause's name.
type ClauseKind string

// Kinds of clause.
const (
	// Flag is a bare circumstance, the kind of a clause that names none. It may
	// carry a figure if it is Adjustable: "обстрел −10".
	Flag ClauseKind = "flag"
	// Number is an integer, perhaps with a unit: "цель бежит: 17 м".
	Number ClauseKind = "number"
	// Text is anything, and List anything parted by commas.
	Text ClauseKind = "text"
	List ClauseKind = "list"
	// Word is one of the clause's Options.
	Word ClauseKind = "word"
	// OneActor is an actor's name. Actors is a list of them, each perhaps with a
	// number: "Кайс 3, Крук 1". Anything is an actor's name or any other words.
	OneActor ClauseKind = "actor"
	Actors   ClauseKind = "actors"
	Anything ClauseKind = "anything"
	// OneItem is an item that the actor carries, and Items a list of them.
	// AnyItem need only be known to the cast or the rulebook.
	OneItem ClauseKind = "item"
	Items   ClauseKind = "items"
	AnyItem ClauseKind = "any-item"
)

var clauseKinds = []string{"flag", "number", "text", "list", "word", "actor", "actors", "anything", "item", "items", "any-item"}

// Clause defines something that may follow the move in a tag.
type Clause struct {
	Entry
	Kind ClauseKind `toml:"kind"`
	// Group lets a move take many clauses by one word. Every move takes the group "all".
	Group string `toml:"group"`
	// GM refuses the clause from a player.
	GM bool `toml:"gm"`
	// Options are the values of a Word.
	Options []Entry `toml:"option"`
	// Min and Max bound a number.
	Min *int `toml:"min"`
	Max *int `toml:"max"`
	// Default is the number of a Number written bare, which is refused otherwise.
	// Plain moves also use it when the clause is left out.
	Default *int `toml:"default"`
	// Adjustable lets the clause end in "±N", which otherwise makes it a modifier.
	Adjustable bool `toml:"adjustable"`
	// Repeat lets the clause be given again with another value.
	Repeat bool `toml:"repeat"`
}

// Takes reports whether the move accepts the clause.
func (m *Move) Takes(c *Clause) bool {
	return c.Group == "all" || slices.Contains(m.Clauses, c.ID) || m.Need(c.ID) ||
		c.Group != "" && slices.Contains(m.Clauses, c.Group)
}

// Need reports whether the move is refused without the clause.
func (m *Move) Need(clause string) bool { return slices.Contains(m.Needs, clause) }

// Given is a clause as a tag gives it. A clause that holds a list is given once for each element.
type Given struct {
	*Clause
	// Written is the whole clause, and Text its value, as the player typed them.
	// For a Word, Text is the option's id.
	Written, Text string
	Number        int
	HasNumber     bool
	Actor         *game.Actor
	Item          *game.Item
}

// Stat is a value that a clause names bare.
type Stat struct {
	ID string
	// Times is the multiplier, 1 if left out.
	Times   int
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
func (a *Act) Clause(id string) Given {
	for _, g := range a.Given {
		if g.ID == id {
			return g
		}
	}
	return Given{}
}

// Has reports whether the clause was given.
func (a *Act) Has(id string) bool { return a.Clause(id).Clause != nil }

// All returns the clauses given with this id or in this group, in order.
func (a *Act) All(idOrGroup string) []Given {
	var all []Given
	for _, g := range a.Given {
		if g.ID == idOrGroup || g.Group == idOrGroup {
			all = append(all, g)
		}
	}
	return all
}

// Number returns a clause's number, or fallback if it has none.
func (a *Act) Number(id string, fallback int) int {
	if g := a.Clause(id); g.HasNumber {
		return g.Number
	}
	return fallback
}
