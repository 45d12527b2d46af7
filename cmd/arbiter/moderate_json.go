package main

import (
	"cmp"
	"time"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type moderationJSON struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	GM      string    `json:"gm"`
	Measure string    `json:"measure"`
	Player  string    `json:"player"`
	Finding string    `json:"finding"`
	Text    string    `json:"text"`
}

func logAsJSON(log []storage.Moderation, lang msg.Lang) []moderationJSON {
	entries := []moderationJSON{}
	for _, m := range log {
		entries = append(entries, moderationJSON{idText(m.ID), m.Time, m.GM, string(m.Measure), m.Player, m.FindingID, moderate.EntryText(m).In(lang)})
	}
	return entries
}

type docketJSON struct {
	Findings    []breachJSON     `json:"findings"`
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
