package publicjson

import (
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

type Changed struct {
	ID string `json:"id"`
}

type DiceLine struct {
	Line string `json:"line"`
}

type Closed struct {
	Line     string   `json:"line"`
	Files    []string `json:"files"`
	Warnings []string `json:"warnings"`
}

type LedgerEntry struct {
	Time     time.Time `json:"time"`
	Kind     string    `json:"kind"`
	Draft    string    `json:"draft"`
	Effects  []Effect  `json:"effects"`
	Reversed bool      `json:"reversed"`
}

type Binned struct {
	Campaign string `json:"campaign"`
	// Episode is empty for a whole campaign.
	Episode string    `json:"episode"`
	Title   string    `json:"title"`
	Removed time.Time `json:"removed"`
}

type Effect struct {
	Kind  string `json:"kind"`
	Actor string `json:"actor"`
	Key   string `json:"key"`
	Delta int    `json:"delta"`
	Text  string `json:"text"`
	// To is given for a value, or a number of items, that was set and not merely changed.
	To     *int `json:"to,omitempty"`
	Secret bool `json:"secret"`
}

func NewEffect(e game.Effect, lang msg.Lang) Effect {
	effect := Effect{
		Kind: string(e.Kind), Actor: e.Actor, Key: e.Key, Delta: e.Delta, Text: draft.EffectText(e).In(lang), Secret: e.Secret(),
	}
	if e.Set {
		effect.To = new(e.Before + e.Delta)
	}
	return effect
}
