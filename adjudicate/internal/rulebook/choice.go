package rulebook

import (
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Choice defines a decision that a move can offer.
type Choice struct {
	ID     string   `toml:"id"`
	Prompt msg.Text `toml:"prompt"`
	GM     bool     `toml:"gm"`
	// Optional is an offer that never stays pending. UpTo accepts fewer picks than allowed.
	Optional bool     `toml:"optional"`
	UpTo     bool     `toml:"up-to"`
	Options  []Option `toml:"option"`
}

func (c Choice) id() string { return c.ID }

// Option is one answer to a choice.
type Option struct {
	Entry
	// Text is said when the option is picked.
	Text   msg.Text `toml:"text"`
	Cost   int      `toml:"cost"`
	Repeat bool     `toml:"repeat"`
	// Effects belong to the options of plain moves.
	Effects []Effect `toml:"effects"`
}

func (c Choice) Offered() []game.Option {
	options := make([]game.Option, len(c.Options))
	for i, o := range c.Options {
		options[i] = game.Option{Named: o.Named(), Aliases: o.Aliases, Cost: o.Cost, Repeat: o.Repeat}
	}
	return options
}

// Choice returns the definition of one of the move's choices, or else of the book's, or nil.
func (b *Book) Choice(move *Move, kind string) *Choice {
	if move != nil {
		if c := Find(move.Choices, kind); c != nil {
			return c
		}
	}
	return Find(b.Choices, kind)
}
