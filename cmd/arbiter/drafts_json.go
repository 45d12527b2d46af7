package main

import (
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/render"
)

type shownDraftJSON struct {
	draftJSON
	publicjson.Round
	BBCode     string        `json:"bbcode"`
	Posts      []postRowJSON `json:"posts"`
	Private    []privateJSON `json:"private_messages"`
	Moderation docketJSON    `json:"moderation"`
}

type postRowJSON struct {
	ID      string   `json:"id"`
	Author  string   `json:"author"`
	Sources []string `json:"sources"`
	Changed bool     `json:"changed"`
	Deleted bool     `json:"deleted"`
	Diff    string   `json:"diff"`
}

type privateJSON struct {
	Actor    string `json:"actor"`
	Markdown string `json:"markdown"`
}

func shownJSON(review draft.Review, docket moderate.Docket, lang msg.Lang) shownDraftJSON {
	verdict := review.Reply.Verdict
	for _, notice := range review.Notices {
		verdict.Problems = append(verdict.Problems, game.Problem{Code: string(notice.Kind), Post: notice.Post, Source: notice.Source, Message: notice.Text})
	}
	for _, finding := range docket.Open() {
		verdict.Problems = append(verdict.Problems, finding.Problem(finding.Post))
	}
	shown := shownDraftJSON{
		Moderation: docketAsJSON(docket, lang),
		draftJSON:  draftHeadJSON(review.DraftHead), Round: publicjson.NewRound(review.State, verdict, review.Markdown, lang),
		BBCode: review.BBCode, Posts: []postRowJSON{}, Private: []privateJSON{},
	}
	after := review.After()
	shown.Actors, shown.Scene = publicjson.NewActors(after.Cast), publicjson.NewActor(after.Scene)
	for _, step := range review.Steps {
		if step.Post == nil {
			continue
		}
		row := postRowJSON{ID: step.Post.ID, Author: step.Author.Name, Sources: []string{},
			Changed: step.Changed, Deleted: !step.Post.Deleted.IsZero(), Diff: diffText(step.Diff)}
		for _, action := range step.Actions {
			row.Sources = append(row.Sources, action.Source)
		}
		shown.Posts = append(shown.Posts, row)
	}
	for _, private := range render.PrivateMessages(review.Reply, render.DialectOf(review.Episode.Engine)) {
		shown.Private = append(shown.Private, privateJSON{Actor: private.Actor, Markdown: private.Markdown})
	}
	return shown
}
