package main

import (
	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type episodeLedgerCommand struct{ episodeID }

func (c *episodeLedgerCommand) Run(a *app) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	entries, err := d.Episodes.Ledger(a.ctx, c.Episode)
	if err != nil {
		return err
	}
	list, lines := []publicjson.LedgerEntry{}, []msg.Text{}
	zone := d.Boards.Zone(a.ctx, 0, c.Episode)
	for _, entry := range entries {
		row := publicjson.LedgerEntry{Time: entry.Time, Kind: string(entry.Kind), Effects: []publicjson.Effect{}, Reversed: entry.Reversed}
		if entry.Draft != 0 {
			row.Draft = publicjson.ID(entry.Draft)
		}
		heading := msg.T("episode.ledger-"+row.Kind, "time", timeText(entry.Time, zone), "draft", row.Draft)
		if entry.Reversed {
			heading = msg.Join([]msg.Text{heading, msg.T("episode.ledger-reversed")}, " ")
		}
		lines = append(lines, heading)
		for _, e := range entry.Effects {
			row.Effects = append(row.Effects, publicjson.NewEffect(e, a.lang))
			if !e.Quiet {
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
