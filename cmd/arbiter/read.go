package main

import (
	"strings"

	"arbiter/internal/desk/inspect"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type readCommand struct {
	Source string `arg:"" name:"URL|FILE" help:"read.help_source"`
	URL    string `placeholder:"URL" help:"read.help_url"`
}

func (c *readCommand) Run(a *app) error {
	page, err := inspect.ReadPage(a.ctx, a.config, c.Source, c.URL)
	if err != nil {
		return err
	}
	out := publicjson.NewPage(page, a.lang)
	if a.json {
		return a.printJSON(out)
	}
	sayPage(a, out)
	return nil
}

func sayPage(a *app, p publicjson.Page) {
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
