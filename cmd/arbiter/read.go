package main

import (
	"strings"
	"time"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/desk"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

type readCommand struct {
	Source string `arg:"" name:"URL|FILE" help:"read.help_source"`
	URL    string `placeholder:"URL" help:"read.help_url"`
}

type pageJSON struct {
	Engine string          `json:"engine"`
	Title  string          `json:"title"`
	URL    string          `json:"url"`
	Page   int             `json:"page"`
	Pages  int             `json:"pages"`
	Next   string          `json:"next"`
	Locked bool            `json:"locked"`
	Posts  []readPostJSON  `json:"posts"`
	Topics []readTopicJSON `json:"topics,omitempty"`
}

type readPostJSON struct {
	ID           string            `json:"id"`
	Author       string            `json:"author"`
	AuthorID     string            `json:"author_id"`
	Time         string            `json:"time"`
	Edited       bool              `json:"edited"`
	Text         string            `json:"text"`
	Declarations []readTagJSON     `json:"declarations"`
	Problems     []readProblemJSON `json:"problems,omitempty"`
}

type readTagJSON struct {
	Kind      string `json:"kind"`
	Text      string `json:"text"`
	Actor     string `json:"actor,omitempty"`
	Mask      string `json:"mask,omitempty"`
	Private   bool   `json:"private,omitempty"`
	ForumDice []int  `json:"forum_dice,omitempty"`
}

type readProblemJSON struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

type readTopicJSON struct {
	ID      string `json:"id"`
	URL     string `json:"url"`
	Title   string `json:"title"`
	Replies int    `json:"replies"`
	Locked  bool   `json:"locked"`
	Moved   bool   `json:"moved"`
}

func (c *readCommand) Run(a *app) error {
	page, err := desk.ReadPage(a.ctx, a.config, c.Source, c.URL)
	if err != nil {
		return err
	}
	out := pageJSON{
		Engine: page.Engine, Title: page.Title, URL: page.URL, Page: page.Number, Pages: page.Count, Next: page.Next, Locked: page.Locked,
		Posts: []readPostJSON{},
	}
	for _, p := range page.Posts {
		out.Posts = append(out.Posts, readPost(p, a.lang))
	}
	for _, t := range page.Topics {
		out.Topics = append(out.Topics, readTopicJSON{t.ID, t.URL, t.Title, t.Replies, t.Locked, t.Moved})
	}
	if a.json {
		return a.printJSON(out)
	}
	out.print(a)
	return nil
}

func readPost(p post.Post, lang msg.Lang) readPostJSON {
	out := readPostJSON{ID: p.ID, Author: p.Author, Edited: p.Edited, Text: p.Body.PlainText(), Declarations: []readTagJSON{}}
	if !strings.HasPrefix(p.AuthorID, forum.NameID) {
		out.AuthorID = p.AuthorID
	}
	if !p.Time.IsZero() {
		out.Time = p.Time.Format(time.RFC3339)
	}
	for _, tag := range ingest.Tags(p.Body, nil) {
		if tag.Flaw != nil {
			out.Problems = append(out.Problems, readProblemJSON{tag.Flaw.Code, tag.Flaw.Message.In(lang)})
		} else {
			out.Declarations = append(out.Declarations, readTagJSON{string(tag.Kind), tag.Text, tag.Actor, tag.Mask, tag.Private, tag.ForumDice})
		}
	}
	if p.TooLong {
		out.Problems = append(out.Problems, readProblemJSON{"post-too-long", msg.T("read.too_long", "limit", post.MaxSize>>10).In(lang)})
	}
	return out
}

func (p pageJSON) print(a *app) {
	say := func(key string, args ...any) { a.say(msg.T(key, args...)) }
	say("read.heading", "title", p.Title, "engine", p.Engine, "page", p.Page, "pages", p.Pages)
	for _, t := range p.Topics {
		say("read.topic", "title", t.Title, "url", t.URL)
	}
	for _, p := range p.Posts {
		var edited msg.Text
		if p.Edited {
			edited = msg.T("read.edited")
		}
		say("read.post", "id", p.ID, "author", p.Author, "time", p.Time, "edited", edited, "text", p.Text)
		for _, d := range p.Declarations {
			say("read.declaration", "kind", msg.T("read.kind_"+d.Kind), "text", strings.ReplaceAll(d.Text, "\n", " / "))
		}
		for _, problem := range p.Problems {
			say("read.problem", "message", problem.Message)
		}
	}
	if p.Next != "" {
		say("read.next", "url", p.Next)
	}
}
