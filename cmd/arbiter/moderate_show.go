package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/storage"
)

func (e episodeID) docket(a *app) (moderate.Docket, error) {
	service, err := a.moderation()
	if err != nil {
		return moderate.Docket{}, err
	}
	return service.DocketOf(a.ctx, e.Episode)
}

type moderateShowCommand struct{ episodeID }

func (c *moderateShowCommand) Run(a *app) error {
	docket, err := c.docket(a)
	if err != nil {
		return err
	}
	lines := []string{msg.T("moderate.pacing", "pacing", moderate.PacingText(docket.Turn.Pacing, docket.Turn.Hours)).In(a.lang)}
	lines = append(lines, docketLines(docket, a.lang)...)
	if len(docket.Open()) == 0 {
		lines = append(lines, msg.T("moderate.no-findings").In(a.lang))
	}
	for _, f := range docket.Findings {
		if f.Decision != "" {
			lines = append(lines, fmt.Sprintf("%s  %s: %s — %s", f.ID,
				f.Author.Name, msg.Excerpt(f.Quote, 60), f.DecisionText().In(a.lang)))
		}
		if f.Note != "" {
			lines = append(lines, "    "+strings.ReplaceAll(f.Note, "\n", "\n    "))
		}
	}
	for _, record := range docket.Players {
		if !record.SuggestRemoval {
			lines = append(lines, record.Text().In(a.lang))
		}
	}
	for _, permission := range docket.Permissions {
		lines = append(lines, logLine(permission, docket.Zone, a.lang))
	}
	return a.report(publicjson.NewDocket(docket, a.lang), msg.Raw(strings.Join(lines, "\n")))
}

// docketLines are what needs the GM's eye: who is awaited, open findings, and whom to remove.
func docketLines(docket moderate.Docket, lang msg.Lang) []string {
	lines := turnLines(docket.Episode, docket.Turn, lang)
	for _, away := range docket.Away {
		lines = append(lines, away.In(lang))
	}
	for _, f := range docket.Open() {
		lines = append(lines, "? "+msg.T("moderate.finding", "post", f.Post, "player", f.Author.Name, "message", f.Message).In(lang),
			fmt.Sprintf("  arbiter moderate dismiss|allow|uphold|rewrite %d %s", docket.Episode, f.ID))
	}
	return slices.Concat(lines, suggestionLines(docket, lang))
}

func suggestionLines(docket moderate.Docket, lang msg.Lang) []string {
	var lines []string
	for _, record := range docket.Players {
		if record.SuggestRemoval {
			command := fmt.Sprintf("  arbiter moderate remove %d %s", docket.Episode, shellQuoted(record.Account))
			lines = append(lines, "! "+record.Text().In(lang), command)
		}
	}
	return lines
}

type moderateLogCommand struct{ episodeID }

func (c *moderateLogCommand) Run(a *app) error {
	docket, err := c.docket(a)
	if err != nil {
		return err
	}
	text := msg.T("moderate.empty-log")
	if len(docket.Log) > 0 {
		var lines []string
		for _, entry := range docket.Log {
			lines = append(lines, logLine(entry, docket.Zone, a.lang))
		}
		text = msg.Raw(strings.Join(lines, "\n"))
	}
	return a.report(publicjson.NewLog(docket.Log, a.lang), text)
}

func logLine(m storage.Moderation, zone *time.Location, lang msg.Lang) string {
	parts := []string{"#" + publicjson.ID(m.ID), timeText(m.Time, zone), m.GM, m.FindingID, moderate.EntryText(m).In(lang)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "  ")
}
