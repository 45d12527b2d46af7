package publicjson

import (
	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Rulebook is a rulebook as `rules show` prints it.
type Rulebook struct {
	Name     string    `json:"name"`
	About    string    `json:"about"`
	Moves    []Move    `json:"moves"`
	Settings []Setting `json:"settings"`
	Values   []Option  `json:"values"`
	Tags     []Option  `json:"tags"`
}

// Move is something that an action can declare.
type Move struct {
	Option
	About    string   `json:"about"`
	Aliases  []string `json:"aliases"`
	GM       bool     `json:"gm"`
	Only     []string `json:"only"`
	Clauses  []Clause `json:"clauses"`
	Stats    []Option `json:"stats"`
	Outcomes []Option `json:"outcomes"`
}

// Clause is something that may follow a move.
type Clause struct {
	Option
	Kind     string   `json:"kind"`
	Required bool     `json:"required"`
	Options  []Option `json:"options"`
}

// Setting is a decision that a campaign can change. A number has no Values.
type Setting struct {
	Option
	Value  string   `json:"value"`
	Values []Option `json:"values"`
}

// NewRulebook describes a rulebook.
func NewRulebook(d adjudicate.Description, lang msg.Lang) Rulebook {
	one := func(n game.Named) Option { return Option{ID: n.ID, Name: n.Name.In(lang)} }
	many := func(named []game.Named) []Option {
		options := make([]Option, len(named))
		for i, n := range named {
			options[i] = one(n)
		}
		return options
	}
	book := Rulebook{Name: d.Name.In(lang), About: d.About.In(lang), Settings: []Setting{}, Values: []Option{}, Tags: many(d.Tags)}
	for _, m := range d.Moves {
		move := Move{
			Option: one(m.Named), About: m.About.In(lang), Aliases: List(m.Aliases),
			GM: m.GM, Only: List(m.Only), Stats: many(m.Stats), Outcomes: many(m.Outcomes),
		}
		for _, c := range m.Clauses {
			move.Clauses = append(move.Clauses, Clause{Option: one(c.Named), Kind: c.Kind, Required: c.Required, Options: many(c.Options)})
		}
		book.Moves = append(book.Moves, move)
	}
	for _, s := range d.Settings {
		book.Settings = append(book.Settings, Setting{Option: one(s.Named), Value: s.Value, Values: many(s.Values)})
	}
	for _, v := range d.Values {
		book.Values = append(book.Values, one(v.Named))
	}
	return book
}
