package main

import (
	"cmp"
	"crypto/rand"
	"strings"

	"arbiter/internal/desk/dryrun"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/publicjson"
	"arbiter/internal/textfile"
	"arbiter/render"
)

type tryCommand struct {
	File     string            `arg:"" optional:"" help:"try.file"`
	Rules    string            `required:"" placeholder:"R" help:"try.rules"`
	Cast     string            `placeholder:"FILE" help:"try.cast"`
	Dice     []int             `placeholder:"3,4" help:"try.dice"`
	Seed     string            `placeholder:"S" help:"try.seed"`
	As       string            `placeholder:"ACCOUNT" help:"try.as"`
	Option   map[string]string `placeholder:"K=V" help:"try.option"`
	EndTurn  bool              `help:"try.end-turn"`
	Tactical bool              `help:"conduct.try-tactical"`
	Turn     string            `placeholder:"ACCOUNT" help:"conduct.try-turn"`
	Style    string            `enum:"compact,full" default:"full" placeholder:"compact|full" help:"reply.help-style"`
	VeilNPCs bool              `name:"veil-npcs" negatable:"" help:"reply.help-veil"`
}

func (c *tryCommand) Run(a *app) error {
	book, err := a.openRulebook(c.Rules)
	if err != nil {
		return err
	}
	if book, err = book.With(c.Option); err != nil {
		return usageError{err}
	}
	body, err := c.post(a)
	if err != nil {
		return err
	}
	var cast game.Cast
	if c.Cast != "" {
		if cast, err = a.readCast(c.Cast); err != nil {
			return err
		}
	}
	a.warn(book.Doubts(cast))
	table := dryrun.Trial{
		Book: book, State: game.State{Cast: book.Prepare(cast)}, Seed: cmp.Or(c.Seed, rand.Text()), Faces: c.Dice, EndsTurn: c.EndTurn,
		Compact: c.Style == "compact", VeilNPCs: c.VeilNPCs,
	}
	answer, err := table.Answer(dryrun.Post{Body: body, Author: c.author(a.lang), Tactical: c.Tactical, Turn: c.Turn}, a.lang)
	if err != nil {
		return err
	}
	if a.json {
		round := publicjson.NewRound(table.State, answer.Verdict, answer.Markdown, a.lang)
		round.Suggest("", answer.Suggestions)
		return a.printJSON(round)
	}
	sayAnswer(a, answer)
	return nil
}

func sayAnswer(a *app, answer dryrun.Answer) {
	parts := []string{answer.Markdown}
	if !answer.Tagged {
		parts = []string{msg.T("try.no-tags").In(a.lang)}
	}
	for _, s := range answer.Suggestions {
		parts = append(parts, suggestionText(s).In(a.lang))
	}
	for _, private := range render.PrivateMessages(answer.Reply, render.Dialect{}) {
		parts = append(parts, msg.T("try.private", "actor", private.Actor).In(a.lang), private.Markdown)
	}
	for _, part := range append(parts, render.Notes(answer.Verdict, a.lang)) {
		if part = strings.TrimSpace(part); part != "" {
			a.say(msg.Raw(part + "\n"))
		}
	}
}

func suggestionText(s game.Suggestion) msg.Text {
	return msg.T("try.suggestion", "quote", s.Quote, "actor", s.Actor, "text", s.Text)
}

func (c *tryCommand) author(lang msg.Lang) game.Author {
	if c.As == "" {
		return game.Author{Name: msg.T("try.gm").In(lang), GM: true}
	}
	return dryrun.Player(c.As)
}

func (c *tryCommand) post(a *app) (body post.Node, err error) {
	name, data, err := a.input(cmp.Or(c.File, standardStream))
	if err != nil {
		return body, err
	}
	if len(data) > post.MaxSize {
		return body, msg.Err("try.too-long", "most", post.MaxSize>>10)
	}
	text, err := textfile.Text(name, data)
	return post.FromBBCode(text), err
}
