package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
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
	b := Brief{title: strings.Join(nonEmpty(r.Actor, nameOf(r.Move, lang)), " — "), said: r.Said, outcome: nameOf(r.Outcome, lang), rolls: r.Rolls}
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
		b.results = append(b.results, parse(rulingView{pen{reply: game.Reply{Lang: lang}}, r}.Chances(), "[").PlainText())
	}
	for _, line := range slices.Concat(r.Changes, r.Result) {
		b.results = append(b.results, line.In(lang))
	}
	return b
}

func nameOf(n game.Named, lang msg.Lang) string { return cmp.Or(n.Name.In(lang), n.ID) }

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
	head := []post.Node{classed(badge, "kind", words(msg.T("archive.tag-"+string(kind)).In(lang)))}
	if title := cmp.Or(b.title, actor); title != "" {
		head = append(head, words(" "), wrap(post.Bold, words(title)))
	}
	add(wrap(post.Paragraph, head...))
	if said.IsBlank() {
		said = words(b.said)
	}
	if !said.IsBlank() {
		add(classed(post.Aside, "said", said))
	}
	if line := b.throw(); line != nil {
		add(wrap(post.Paragraph, line...))
	}
	for _, result := range b.results {
		add(wrap(post.Paragraph, words(result)))
	}
	return card
}

// mostDice is how many faces a card shows; the reply has them all.
const mostDice = 24

func (b Brief) throw() (line []post.Node) {
	shown := 0
	for i, roll := range b.rolls {
		if i > 0 && shown < mostDice {
			line = append(line, classed(badge, "muted", words("· ")))
		}
		for _, face := range roll.Faces {
			if shown++; shown <= mostDice {
				line = append(line, classed(badge, "die", words(strconv.Itoa(face))), words(" "))
			}
		}
	}
	if shown > mostDice {
		line = append(line, words("… "))
	}
	if b.score != "" {
		line = append(line, words(b.score+" "))
	}
	if b.outcome != "" {
		if line != nil {
			line = append(line, words("— "))
		}
		line = append(line, classed(badge, "outcome", wrap(post.Bold, words(b.outcome))))
	}
	return line
}

// Captioned returns a block with a note of Arbiter's above it, folded if need be.
func Captioned(caption string, folded bool, body post.Node) post.Node {
	if folded {
		return post.Node{Kind: post.Spoiler, Attr: caption, Children: []post.Node{body}}
	}
	return classed(post.Aside, "ruling", wrap(post.Paragraph, classed(badge, "kind", words(caption))), body)
}
