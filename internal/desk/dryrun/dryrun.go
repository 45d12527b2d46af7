// Package dryrun rules on tags outside any game, and stores nothing. It serves
// the try command, the players' checker and the reading of sheets.
package dryrun

import (
	"strconv"

	"arbiter/adjudicate"
	"arbiter/ingest"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/render"
)

// Trial is the rulebook, the state and the dice that tags are tried with.
type Trial struct {
	Book  *adjudicate.Rulebook
	State game.State
	// Seed gives the dice their keys. With none they are rolled on no key, and prove nothing.
	Seed string
	// Faces, if given, are used in place of dice.
	Faces    []int
	EndsTurn bool
	// Compact and VeilNPCs are a campaign's settings for the reply.
	Compact, VeilNPCs bool
}

// Player is the author of a post by an account that is no GM's.
func Player(account string) game.Author {
	return game.Author{Name: account, Accounts: []string{account}}
}

// Rule takes the tags as one post's, and as the whole of a round.
func (t Trial) Rule(author game.Author, tags ...game.Tag) (game.Verdict, error) {
	round := game.Round{State: t.State, Dice: new(dice.Table), EndsTurn: t.EndsTurn}
	seed := []byte(t.Seed)
	if t.Seed != "" {
		round.Dice = &dice.Table{Round: 1, Key: dice.RoundKey(seed, 1), PrivateKey: dice.PrivateKey(seed)}
	}
	if t.Faces != nil {
		round.Dice.Script = &dice.Script{Faces: t.Faces}
	}
	for i, tag := range tags {
		round.Declarations = append(round.Declarations, game.Declaration{Tag: tag, Source: "p1." + strconv.Itoa(i+1), Author: author})
	}
	return t.Book.Rule(round)
}

// Post is a post to try, and the pacing that it is judged by.
type Post struct {
	Body   post.Node
	Author game.Author
	// Tactical is set in a fight. Turn, if set, is the account whose turn it is.
	Tactical bool
	Turn     string
}

// Answer is what a GM would be shown of a post.
type Answer struct {
	// Reply holds the rulings, and Markdown words it.
	Reply    game.Reply
	Markdown string
	// Verdict is the reply's, with the findings on conduct among its problems.
	Verdict game.Verdict
	Tagged  bool
	// Suggestions are what a post with no tags seems to attempt.
	Suggestions []game.Suggestion
}

// Answer takes a post the whole way: its tags are read and ruled, its prose judged, and the reply written.
func (t Trial) Answer(p Post, lang msg.Lang) (Answer, error) {
	tags := ingest.Tags(p.Body, nil)
	verdict, err := t.Rule(p.Author, tags...)
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Reply: game.Reply{Lang: lang, Round: 1, Verdict: verdict, Compact: t.Compact}, Verdict: verdict, Tagged: len(tags) > 0}
	if t.VeilNPCs {
		vitals := func(actor game.Actor) game.Vitals { return t.Book.Vitals(actor, t.State.Cast) }
		a.Reply.Veil = game.NewVeil(t.State.Cast, verdict.Effects(), vitals)
	}
	a.Markdown = render.Markdown(a.Reply, render.Dialect{})

	passage := game.Passage{
		Author: p.Author, Prose: ingest.Prose(p.Body, nil), Rulings: verdict.Rulings,
		HasOrders: verdict.Battle != nil, Tactical: p.Tactical || p.Turn != "",
	}
	if p.Turn != "" && !p.Author.Among([]string{p.Turn}) {
		passage.Awaited = []string{p.Turn}
	}
	passage.Marked = ingest.Marked(p.Body)
	findings, suggestions := t.Book.Read(t.State, passage)
	if !a.Tagged {
		a.Suggestions = suggestions
	}
	for _, finding := range findings {
		a.Verdict.Problems = append(a.Verdict.Problems, finding.Problem(""))
	}
	return a, nil
}
