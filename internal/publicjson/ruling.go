package publicjson

import (
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Ruling answers one declaration.
type Ruling struct {
	Source  string `json:"source"`
	Post    string `json:"post,omitempty"`
	Kind    string `json:"kind"`
	Actor   string `json:"actor"`
	Move    string `json:"move"`
	Target  string `json:"target"`
	Dice    []int  `json:"dice"`
	Total   int    `json:"total"`
	Outcome string `json:"outcome"`
	Picks   int    `json:"picks"`
	Damage  int    `json:"damage"`

	Chance   *int `json:"chance,omitempty"`
	Against  *int `json:"against,omitempty"`
	Points   *int `json:"points,omitempty"`
	GMPoints *int `json:"gm_points,omitempty"`

	// Odds is empty where they are past the work budget.
	Odds    map[string]float64 `json:"odds"`
	Flags   []string           `json:"flags"`
	Terms   []Term             `json:"terms"`
	Choices []Choice           `json:"choices"`
	// Result is for the players, and Prompts for the GM.
	Result  []string `json:"result"`
	Prompts []string `json:"prompts"`
	Sheet   *Sheet   `json:"sheet,omitempty"`

	Cancelled bool `json:"cancelled,omitempty"`
	Private   bool `json:"private,omitempty"`
}

// Term is a summand. Corrections name it by its id.
type Term struct {
	ID      string `json:"id"`
	Label   string `json:"label"`
	Value   int    `json:"value"`
	Claimed bool   `json:"claimed,omitempty"`
	Default bool   `json:"default,omitempty"`
	Off     bool   `json:"off,omitempty"`
	ByGM    bool   `json:"by_gm,omitempty"`
}

// Choice is a decision that a ruling offers.
type Choice struct {
	ID      string   `json:"id"`
	Actor   string   `json:"actor"`
	ForGM   bool     `json:"for_gm"`
	Prompt  string   `json:"prompt"`
	Picks   int      `json:"picks"`
	Options []Option `json:"options"`
	Chosen  []string `json:"chosen"`
	Pending bool     `json:"pending"`
}

// Option is one answer to a choice.
type Option struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Sheet is a sheet proposed to the GM.
type Sheet struct {
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	Gender  string   `json:"gender,omitempty"`
	Actor
}

func newRuling(r game.Ruling, lang msg.Lang) Ruling {
	ruling := Ruling{
		Source: r.Source, Post: r.Post, Kind: string(r.Kind), Actor: r.Actor, Move: r.Move.ID, Target: r.Target,
		Dice: r.Faces(), Total: orZero(r.Total), Outcome: r.Outcome.ID, Picks: orZero(r.Picks), Damage: orZero(r.Damage),
		Chance: r.Chance, Against: r.Against, Points: r.Points, GMPoints: r.GMPoints,
		Odds: map[string]float64{}, Flags: List(r.Flags), Terms: []Term{}, Choices: []Choice{},
		Result: lines(r.Result, lang), Prompts: lines(r.Prompts, lang), Cancelled: r.Cancelled, Private: r.Private,
	}
	for _, o := range r.Odds {
		if !r.NoOdds {
			ruling.Odds[o.ID] = o.P
		}
	}
	for _, t := range r.Terms {
		ruling.Terms = append(ruling.Terms, Term{
			ID: t.ID, Label: t.Label.In(lang), Value: t.Value, Claimed: t.Claimed, Default: t.Default, Off: t.Off, ByGM: t.ByGM,
		})
	}
	for _, c := range r.Choices {
		ruling.Choices = append(ruling.Choices, newChoice(c, lang))
	}
	if r.Sheet != nil {
		ruling.Sheet = &Sheet{Name: r.Sheet.Name, Aliases: r.Sheet.Aliases, Gender: string(r.Sheet.Gender), Actor: NewActor(*r.Sheet)}
	}
	return ruling
}

func newChoice(c game.Choice, lang msg.Lang) Choice {
	choice := Choice{
		ID: c.ID, Actor: c.Actor, ForGM: c.ForGM, Prompt: c.Prompt.In(lang), Picks: c.Picks, Chosen: List(c.Chosen), Pending: c.Pending,
	}
	for _, o := range c.Options {
		choice.Options = append(choice.Options, Option{ID: o.ID, Name: o.Name.In(lang)})
	}
	return choice
}

func orZero(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}

func lines(texts []msg.Text, lang msg.Lang) []string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = text.In(lang)
	}
	return all
}
