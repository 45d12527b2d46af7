package publicjson

import (
	"cmp"
	"time"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type Measure struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	GM      string    `json:"gm"`
	Measure string    `json:"measure"`
	Player  string    `json:"player"`
	Finding string    `json:"finding"`
	Text    string    `json:"text"`
}

func NewLog(log []storage.Moderation, lang msg.Lang) []Measure {
	entries := []Measure{}
	for _, m := range log {
		entries = append(entries, Measure{ID(m.ID), m.Time, m.GM, string(m.Measure), m.Player, m.FindingID, moderate.EntryText(m).In(lang)})
	}
	return entries
}

type Docket struct {
	Findings    []Finding      `json:"findings"`
	Players     []PlayerRecord `json:"players"`
	Permissions []Measure      `json:"permissions"`
	Turn        Turn           `json:"turn"`
}

type Finding struct {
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

type PlayerRecord struct {
	Player         string `json:"player"`
	Upheld         int    `json:"upheld"`
	Removed        bool   `json:"removed"`
	SuggestRemoval bool   `json:"suggest_removal"`
}

type Turn struct {
	Pace     string    `json:"pace"`
	Order    []string  `json:"order"`
	Tactical bool      `json:"tactical"`
	Hours    int       `json:"hours"`
	Awaited  []string  `json:"awaited"`
	Deadline time.Time `json:"deadline,omitzero"`
	Stalled  bool      `json:"stalled"`
	Reminder string    `json:"reminder"`
}

func NewDocket(docket moderate.Docket, lang msg.Lang) Docket {
	out := Docket{
		Findings: []Finding{}, Players: []PlayerRecord{}, Permissions: NewLog(docket.Permissions, lang), Turn: NewTurn(docket.Turn),
	}
	for _, f := range docket.Findings {
		out.Findings = append(out.Findings, Finding{
			f.ID, f.Post, f.Author.Name, f.Code, f.Rule, f.Quote, f.About, f.Message.In(lang), cmp.Or(string(f.Decision), "open"), f.Note,
		})
	}
	for _, r := range docket.Players {
		out.Players = append(out.Players, PlayerRecord{r.Player, r.Upheld, r.Removed, r.SuggestRemoval})
	}
	return out
}

func NewTurn(t moderate.Turn) Turn {
	return Turn{cmp.Or(string(t.Pace), "free"), List(t.Order), t.Tactical, t.Hours, List(t.Awaited), t.Deadline, t.Stalled, t.Reminder}
}
