package main

import (
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type episodeLedgerCommand struct{ episodeID }

type ledgerJSON struct {
	Time    time.Time    `json:"time"`
	Kind    string       `json:"kind"`
	Draft   string       `json:"draft"`
	Effects []effectJSON `json:"effects"`
}

type effectJSON struct {
	Kind  string `json:"kind"`
	Actor string `json:"actor"`
	Key   string `json:"key"`
	Delta int    `json:"delta"`
	Text  string `json:"text"`
}

func describeEffect(e game.Effect, lang msg.Lang) effectJSON {
	return effectJSON{Kind: string(e.Kind), Actor: e.Actor, Key: e.Key, Delta: e.Delta, Text: draft.EffectText(e).In(lang)}
}

func (c *episodeLedgerCommand) Run(a *app) error {
	if _, _, err := c.find(a); err != nil {
		return err
	}
	entries, err := stored(a, func(tx *storage.Tx) ([]storage.LedgerEntry, error) { return tx.Ledger(c.Episode) })
	if err != nil {
		return err
	}
	list, lines := []ledgerJSON{}, []msg.Text{}
	for _, entry := range entries {
		row := ledgerJSON{Time: entry.Time, Kind: string(entry.Kind), Effects: []effectJSON{}}
		if entry.Draft != 0 {
			row.Draft = idText(entry.Draft)
		}
		lines = append(lines, msg.T("episode.ledger-"+row.Kind, "time", timeText(entry.Time), "draft", row.Draft))
		for _, e := range entry.Effects {
			if row.Effects = append(row.Effects, describeEffect(e, a.lang)); !e.Quiet {
				lines = append(lines, msg.Raw("  "+draft.EffectText(e).In(a.lang)))
			}
		}
		list = append(list, row)
	}
	if len(lines) == 0 {
		lines = append(lines, msg.T("episode.ledger-empty"))
	}
	return a.report(list, msg.Join(lines, "\n"))
}
