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
	Time    time.Time `json:"time"`
	Kind    string    `json:"kind"`
	Draft   string    `json:"draft"`
	Effects []Effect  `json:"effects"`
}

type Effect struct {
	Kind  string `json:"kind"`
	Actor string `json:"actor"`
	Key   string `json:"key"`
	Delta int    `json:"delta"`
	Text  string `json:"text"`
}

func NewEffect(e game.Effect, lang msg.Lang) Effect {
	return Effect{Kind: string(e.Kind), Actor: e.Actor, Key: e.Key, Delta: e.Delta, Text: draft.EffectText(e).In(lang)}
}
