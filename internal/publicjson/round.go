// Package publicjson holds the JSON that the commands print. Its names are a public interface, and
// stay when the stored format changes.
package publicjson

import (
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Round is a round as `try` and `drafts show` print it.
type Round struct {
	Rulings     []Ruling  `json:"rulings"`
	Orders      []Order   `json:"orders"`
	Problems    []Problem `json:"problems"`
	Suggestions []Attempt `json:"suggestions"`
	// Actors and Scene are as they would be after approval.
	Actors   map[string]Actor `json:"actors"`
	Scene    Actor            `json:"scene"`
	Markdown string           `json:"markdown"`
}

// Attempt is an action that an untagged post seems to attempt. Text is the tag that would declare it.
type Attempt struct {
	Post   string `json:"post,omitempty"`
	Actor  string `json:"actor"`
	Move   string `json:"move"`
	Target string `json:"target"`
	Skill  string `json:"skill"`
	Text   string `json:"text"`
	Quote  string `json:"quote"`
}

// Suggest adds a post's suggestions to the round's.
func (r *Round) Suggest(post string, all []game.Suggestion) {
	for _, s := range all {
		r.Suggestions = append(r.Suggestions, Attempt{post, s.Actor, s.Move.ID, s.Target, s.Skill, s.Text, s.Quote})
	}
}

// NewRound describes a verdict on the state before it.
func NewRound(before game.State, verdict game.Verdict, markdown string, lang msg.Lang) Round {
	after := before.Clone()
	after.Apply(verdict.Effects()...)
	round := Round{
		Rulings: []Ruling{}, Orders: newOrders(verdict.Battle), Problems: NewProblems(verdict.Problems, lang),
		Suggestions: []Attempt{}, Actors: NewActors(after.Cast), Scene: NewActor(after.Scene), Markdown: markdown,
	}
	for _, r := range verdict.Rulings {
		if !r.Quiet {
			round.Rulings = append(round.Rulings, newRuling(r, lang))
		}
	}
	return round
}

// Actor is the JSON of one actor's sheet.
type Actor struct {
	Values   map[string]int `json:"values"`
	Tags     []string       `json:"tags"`
	Items    []string       `json:"items"`
	Sector   string         `json:"sector"`
	Gender   string         `json:"gender,omitempty"`
	Epithets []string       `json:"epithets,omitempty"`
}

// NewActors describes a cast's actors, by their names.
func NewActors(cast game.Cast) map[string]Actor {
	actors := map[string]Actor{}
	for _, actor := range cast.Actors {
		actors[actor.Name] = NewActor(actor)
	}
	return actors
}

// NewActor describes a sheet, or the scene.
func NewActor(a game.Actor) Actor {
	if a.Values == nil {
		a.Values = map[string]int{}
	}
	return Actor{
		Values: a.Values, Tags: List(a.Tags), Items: List(a.Items), Sector: a.Sector, Gender: string(a.Gender), Epithets: a.Epithets,
	}
}

// Problem is something that could not be ruled, or was ruled with a doubt.
type Problem struct {
	Code       string      `json:"code"`
	Message    string      `json:"message"`
	Source     string      `json:"source,omitempty"`
	Post       string      `json:"post,omitempty"`
	Suggestion *Suggestion `json:"suggestion,omitempty"`
	Private    bool        `json:"private,omitempty"`
}

// Suggestion is the nearest valid reading of a tag.
type Suggestion struct {
	Kind  string `json:"kind"`
	Actor string `json:"actor"`
	Text  string `json:"text"`
}

// NewProblems describes problems.
func NewProblems(problems []game.Problem, lang msg.Lang) []Problem {
	all := make([]Problem, len(problems))
	for i, p := range problems {
		all[i] = Problem{Code: p.Code, Message: p.Message.In(lang), Source: p.Source, Post: p.Post, Private: p.Private}
		if s := p.Suggestion; s != nil {
			all[i].Suggestion = &Suggestion{Kind: string(s.Kind), Actor: s.Actor, Text: s.Text}
		}
	}
	return all
}
