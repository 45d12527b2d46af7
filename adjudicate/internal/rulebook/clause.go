package rulebook

import "arbiter/internal/game"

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
	// InPlace keeps an early move with this clause where it was posted.
	InPlace bool       `toml:"in-place"`
	Kind    ClauseKind `toml:"kind"`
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
	// Dice are added to a plain move's roll, as a tag's are. A number counts them so many times.
	Dice any `toml:"dice"`
	// Claimed has the GM asked when a player gives the clause to a plain move.
	Claimed bool `toml:"claimed"`
	// Adjustable lets the clause end in "±N", which otherwise makes it a modifier.
	Adjustable bool `toml:"adjustable"`
	// Repeat lets the clause be given again with another value.
	Repeat bool `toml:"repeat"`

	Bare Bare `toml:"-"`
}

// Bare says how a tag can give a clause without its name. A mechanic fills it in.
type Bare struct {
	// OnSheet lists the values that an actor's sheet has for the clause, besides its Options: skills, perks, powers.
	OnSheet func(*game.Actor) []string
	// Deeds holds, by deed, the options that are for it.
	Deeds map[string][]string
	// Aimed options count only after "at": «в голову».
	Aimed bool
	// Says are what can be said, to give the clause, of the one whom it is About.
	Says  []string
	About Whose
	// Ambient marks a thing that a story may mention for its own sake, such as ice or fear.
	Ambient bool
}

// Whose is whom a circumstance is about.
type Whose int

// The two whom it can be about.
const (
	OfActor Whose = iota
	OfTarget
)

// IsList reports whether the clause is given once for each element.
func (c *Clause) IsList() bool { return c.Kind == List || c.Kind == Actors || c.Kind == Items }

func (c *Clause) IsFlag() bool { return c.Kind == "" || c.Kind == Flag }
