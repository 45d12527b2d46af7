package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/msg"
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
			lines = append(lines, fmt.Sprintf("%s  %s: %s — %s", f.ID, f.Author.Name, excerpt(f.Quote, 60), f.DecisionText().In(a.lang)))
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
		lines = append(lines, logLine(permission, a.lang))
	}
	return a.report(docketAsJSON(docket, a.lang), msg.Raw(printable(strings.Join(lines, "\n"))))
}

// docketLines are what needs the GM's eye: who is awaited, open findings, and whom to remove.
func docketLines(docket moderate.Docket, lang msg.Lang) []string {
	lines := turnLines(docket.Episode, docket.Turn, lang)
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
			// A name could hold anything, and this line is for pasting into a shell.
			account := "'" + strings.ReplaceAll(record.Account, "'", "") + "'"
			lines = append(lines, "! "+record.Text().In(lang), fmt.Sprintf("  arbiter moderate remove %d %s", docket.Episode, account))
		}
	}
	return lines
}

type moderateLogCommand struct{ episodeID }

type moderationJSON struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	GM      string    `json:"gm"`
	Measure string    `json:"measure"`
	Player  string    `json:"player"`
	Finding string    `json:"finding"`
	Text    string    `json:"text"`
}

func (c *moderateLogCommand) Run(a *app) error {
	docket, err := c.docket(a)
	if err != nil {
		return err
	}
	text := msg.T("moderate.empty-log")
	if len(docket.Log) > 0 {
		var lines []string
		for _, entry := range docket.Log {
			lines = append(lines, logLine(entry, a.lang))
		}
		text = msg.Raw(strings.Join(lines, "\n"))
	}
	return a.report(logAsJSON(docket.Log, a.lang), text)
}

func logLine(m storage.Moderation, lang msg.Lang) string {
	parts := []string{"#" + idText(m.ID), m.Time.Local().Format("2006-01-02 15:04"), m.GM, m.FindingID, moderate.EntryText(m).In(lang)}
	return printable(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "  "))
}

func logAsJSON(log []storage.Moderation, lang msg.Lang) []moderationJSON {
	entries := []moderationJSON{}
	for _, m := range log {
		entries = append(entries, moderationJSON{idText(m.ID), m.Time, m.GM, string(m.Measure), m.Player, m.FindingID, moderate.EntryText(m).In(lang)})
	}
	return entries
}

type docketJSON struct {
	Findings    []breachJSON    `json:"findings"`
	Players     []recordJSON     `json:"players"`
	Permissions []moderationJSON `json:"permissions"`
	Turn        turnJSON         `json:"turn"`
}

type breachJSON struct {
	ID       string `json:"id"`
	Post     string `json:"post"`
	Player   string `json:"player"`
	Code     string `json:"code"`
	Rule     string `json:"rule"`
	Quote    string `json:"quote"`
	About    string `json:"about"`
	Message  string `json:"message"`
	Decision string `json:"decision"`
	Note     string `json:"note"`
}

type recordJSON struct {
	Player         string `json:"player"`
	Upheld         int    `json:"upheld"`
	Removed        bool   `json:"removed"`
	SuggestRemoval bool   `json:"suggest_removal"`
}

type turnJSON struct {
	Pace     string    `json:"pace"`
	Order    []string  `json:"order"`
	Tactical bool      `json:"tactical"`
	Hours    int       `json:"hours"`
	Awaited  []string  `json:"awaited"`
	Deadline time.Time `json:"deadline,omitzero"`
	Stalled  bool      `json:"stalled"`
	Reminder string    `json:"reminder"`
}

func docketAsJSON(docket moderate.Docket, lang msg.Lang) docketJSON {
	out := docketJSON{Findings: []breachJSON{}, Players: []recordJSON{}, Permissions: logAsJSON(docket.Permissions, lang), Turn: turnAsJSON(docket.Turn)}
	for _, f := range docket.Findings {
		out.Findings = append(out.Findings, breachJSON{
			f.ID, f.Post, f.Author.Name, f.Code, f.Rule, f.Quote, f.About, f.Message.In(lang), cmp.Or(string(f.Decision), "open"), f.Note,
		})
	}
	for _, r := range docket.Players {
		out.Players = append(out.Players, recordJSON{r.Player, r.Upheld, r.Removed, r.SuggestRemoval})
	}
	return out
}

func turnAsJSON(t moderate.Turn) turnJSON {
	return turnJSON{cmp.Or(string(t.Pace), "free"), orNone(t.Order), t.Tactical, t.Hours, orNone(t.Awaited), t.Deadline, t.Stalled, t.Reminder}
}

// orNone makes JSON print an empty list in place of null.
func orNone(names []string) []string { return append([]string{}, names...) }
