package publicjson

import (
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/review"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

type ShownDraft struct {
	Draft
	Round
	BBCode     string           `json:"bbcode"`
	Posts      []RoundPost      `json:"posts"`
	Private    []PrivateMessage `json:"private_messages"`
	Moderation Docket           `json:"moderation"`
}

type RoundPost struct {
	ID      string   `json:"id"`
	Author  string   `json:"author"`
	Sources []string `json:"sources"`
	Changed bool     `json:"changed"`
	Deleted bool     `json:"deleted"`
	Diff    string   `json:"diff"`
}

type PrivateMessage struct {
	Actor    string `json:"actor"`
	Markdown string `json:"markdown"`
}

func NewShownDraft(review review.Page, lang msg.Lang) ShownDraft {
	verdict := review.Reply.Verdict
	for _, notice := range review.Notices {
		verdict.Problems = append(verdict.Problems, game.Problem{
			Code: string(notice.Kind), Post: notice.Post, Source: notice.Source, Message: notice.Text,
		})
	}
	for _, finding := range review.Docket.Open() {
		verdict.Problems = append(verdict.Problems, finding.Problem(finding.Post))
	}
	shown := ShownDraft{
		Moderation: NewDocket(review.Docket, lang),
		Draft:      NewDraft(review.DraftHead), Round: NewRound(review.State, verdict, review.Markdown, lang),
		BBCode: review.BBCode, Posts: []RoundPost{}, Private: []PrivateMessage{},
	}
	after := review.After()
	shown.Actors, shown.Scene = NewActors(after.Cast), NewActor(after.Scene)
	for _, step := range review.Steps {
		if step.Post == nil {
			continue
		}
		row := RoundPost{ID: step.Post.ID, Author: step.Author.Name, Sources: []string{},
			Changed: step.Changed, Deleted: !step.Post.Deleted.IsZero(), Diff: draft.DiffText(step.Diff)}
		for _, action := range step.Actions {
			row.Sources = append(row.Sources, action.Source)
		}
		shown.Posts = append(shown.Posts, row)
		shown.Suggest(step.Post.ID, review.Docket.Attempts[step.Post.ID])
	}
	for _, private := range render.PrivateMessages(review.Reply, render.DialectOf(review.Episode.Engine)) {
		shown.Private = append(shown.Private, PrivateMessage{Actor: private.Actor, Markdown: private.Markdown})
	}
	return shown
}

type Draft struct {
	ID      string `json:"id"`
	Episode string `json:"episode"`
	Status  string `json:"status"`
	Stale   bool   `json:"stale"`
	Version int    `json:"version"`
}

func NewDraft(d storage.DraftHead) Draft {
	return Draft{ID: ID(d.ID), Episode: ID(d.Episode), Status: string(d.Status), Stale: d.Stale, Version: d.Version}
}

type Battle struct {
	Draft
	Readings
	Problems []Problem `json:"problems"`
}

type Drawing struct {
	SVG string `json:"svg"`
}

// Picture is a battle's map. JSON holds the file in base64.
type Picture struct {
	PNG []byte `json:"png"`
}
