package book

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/render/internal/reply"
)

// Brief is as much of a ruling as a book sets beside its action. The reply has the working.
type Brief struct {
	title, said, score, outcome string
	// tone is "bad" for a move's worst outcome, and "good" for its best.
	tone    string
	rolls   []dice.Roll
	results []string
}

// NewBrief sums a ruling up.
func NewBrief(r game.Ruling, lang msg.Lang) Brief {
	b := Brief{title: strings.Join(msg.NonEmpty(r.Who().In(lang), reply.NameOf(r.Move, lang)),
		" — "), said: r.Said, outcome: reply.NameOf(r.Outcome, lang), rolls: r.Rolls}
	if r.Target != "" {
		b.title += " → " + r.Target
	}
	if r.Cancelled {
		return Brief{title: b.title, said: r.Said, results: []string{msg.T("reply.cancelled").In(lang)}}
	}
	var score []string
	if r.Total != nil && !slices.Equal(r.Faces(), []int{*r.Total}) {
		score = append(score, msg.T("archive.total", "n", msg.Number(*r.Total)).In(lang))
	}
	if r.Against != nil {
		score = append(score, msg.T("reply.against", "number", msg.Number(*r.Against)).In(lang))
	}
	if r.Chance != nil {
		score = append(score, msg.T("archive.chance", "n", *r.Chance).In(lang))
	}
	b.score = strings.Join(score, " ")
	switch rank := slices.IndexFunc(r.Odds, func(o game.Odds) bool { return o.ID == r.Outcome.ID }); {
	case rank < 0 || len(r.Odds) < 2:
	case rank == 0:
		b.tone = "bad"
	case rank == len(r.Odds)-1:
		b.tone = "good"
	}
	if r.Kind == game.OddsTag && r.Chance == nil {
		b.results = append(b.results, reply.Chances(r, lang))
	}
	for _, line := range slices.Concat(r.Changes, r.Result) {
		b.results = append(b.results, line.In(lang))
	}
	return b
}

// Card returns the block that stands for a tag, given the words inside it. With
// no brief it is a declaration that has no ruling of its own.
func Card(kind game.TagKind, actor string, said post.Node, b *Brief, lang msg.Lang) post.Node {
	card := classed(post.Aside, "ruling")
	add := func(nodes ...post.Node) { card.Children = append(card.Children, nodes...) }
	if b == nil {
		b = &Brief{}
	}
	if b.tone != "" {
		card.Attr += " " + b.tone
	}
	head := []post.Node{classed(post.Badge, "kind", textNode(msg.T("archive.tag-"+string(kind)).In(lang)))}
	if title := cmp.Or(b.title, actor); title != "" {
		head = append(head, textNode(" "), wrap(post.Bold, textNode(title)))
	}
	add(wrap(post.Paragraph, head...))
	if said.IsBlank() {
		said = textNode(b.said)
	}
	if !said.IsBlank() {
		add(classed(post.Aside, "said", said))
	}
	if line := b.diceLine(); line != nil {
		add(wrap(post.Paragraph, line...))
	}
	for _, result := range b.results {
		add(wrap(post.Paragraph, textNode(result)))
	}
	return card
}

// mostDice is how many faces a card shows; the reply has them all.
const mostDice = 24

func (b Brief) diceLine() (line []post.Node) {
	shown := 0
	for i, roll := range b.rolls {
		if i > 0 && shown < mostDice {
			line = append(line, classed(post.Badge, "muted", textNode("· ")))
		}
		for _, face := range roll.Faces {
			shown++
			if shown <= mostDice {
				line = append(line, classed(post.Badge, "die", textNode(strconv.Itoa(face))), textNode(" "))
			}
		}
	}
	if shown > mostDice {
		line = append(line, textNode("… "))
	}
	if b.score != "" {
		line = append(line, textNode(b.score+" "))
	}
	if b.outcome != "" {
		if line != nil {
			line = append(line, textNode("— "))
		}
		line = append(line, classed(post.Badge, "outcome", wrap(post.Bold, textNode(b.outcome))))
	}
	return line
}

// Captioned returns a block with a note of Arbiter's above it, folded if need be.
func Captioned(caption string, folded bool, body post.Node) post.Node {
	if folded {
		return post.Node{Kind: post.Spoiler, Attr: caption, Children: []post.Node{body}}
	}
	return classed(post.Aside, "ruling", wrap(post.Paragraph, classed(post.Badge, "kind", textNode(caption))), body)
}
