package main

import (
	"cmp"
	"crypto/rand"
	"strconv"
	"strings"

	"arbiter/adjudicate"
	"arbiter/ingest"
	"arbiter/internal/castfile"
	"arbiter/internal/dice"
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
	Cast     string            `required:"" placeholder:"FILE" help:"try.cast"`
	Dice     []int             `placeholder:"3,4" help:"try.dice"`
	Seed     string            `placeholder:"S" help:"try.seed"`
	As       string            `placeholder:"ACCOUNT" help:"try.as"`
	Option   map[string]string `placeholder:"K=V" help:"try.option"`
	EndTurn  bool              `help:"try.end-turn"`
	Tactical bool              `help:"conduct.try-tactical"`
	Turn     string            `placeholder:"ACCOUNT" help:"conduct.try-turn"`
}

func (c *tryCommand) Run(a *app) error {
	book, err := openRulebook(c.Rules)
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
	round, err := c.round(a, book, body)
	if err != nil {
		return err
	}
	verdict, err := book.Rule(round)
	if err != nil {
		return err
	}
	reply := game.Reply{Lang: a.lang, Round: 1, Verdict: verdict}
	markdown := render.Markdown(reply, render.Dialect{})
	for _, finding := range book.Conduct(round.State, c.passage(a.lang, body, verdict)) {
		verdict.Problems = append(verdict.Problems, finding.Problem(""))
	}
	if a.json {
		return a.printJSON(publicjson.NewRound(round.State, verdict, markdown, a.lang))
	}
	parts := []string{markdown}
	if len(round.Declarations) == 0 {
		parts = []string{msg.T("try.no-tags").In(a.lang)}
	}
	for _, private := range render.PrivateMessages(reply, render.Dialect{}) {
		parts = append(parts, msg.T("try.private", "actor", private.Actor).In(a.lang), private.Markdown)
	}
	for _, part := range append(parts, render.Notes(verdict, a.lang)) {
		if part = strings.TrimSpace(part); part != "" {
			a.say(msg.Raw(part + "\n"))
		}
	}
	return nil
}

func (c *tryCommand) round(a *app, book *adjudicate.Rulebook, body post.Node) (game.Round, error) {
	cast, err := castfile.Read(c.Cast)
	if err != nil {
		return game.Round{}, err
	}
	a.doubtCast(book, cast)
	seed := []byte(cmp.Or(c.Seed, rand.Text()))
	round := game.Round{
		State:    game.State{Cast: book.Prepare(cast)},
		Dice:     &dice.Table{Round: 1, Key: dice.RoundKey(seed, 1), PrivateKey: dice.PrivateKey(seed)},
		EndsTurn: c.EndTurn,
	}
	if c.Dice != nil {
		round.Dice.Script = &dice.Script{Faces: c.Dice}
	}
	for i, tag := range ingest.Tags(body, nil) {
		round.Declarations = append(round.Declarations, game.Declaration{Tag: tag, Source: "p1." + strconv.Itoa(i+1), Author: c.author(a.lang)})
	}
	return round, nil
}

func (c *tryCommand) passage(lang msg.Lang, body post.Node, verdict game.Verdict) game.Passage {
	p := game.Passage{
		Author: c.author(lang), Prose: ingest.Prose(body, nil), Rulings: verdict.Rulings,
		HasOrders: verdict.Battle != nil, Tactical: c.Tactical || c.Turn != "",
	}
	if c.Turn != "" && !p.Author.Among([]string{c.Turn}) {
		p.Awaited = []string{c.Turn}
	}
	return p
}

func (c *tryCommand) author(lang msg.Lang) game.Author {
	if c.As == "" {
		return game.Author{Name: msg.T("try.gm").In(lang), GM: true}
	}
	return game.Author{Name: c.As, Accounts: []string{c.As}}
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
