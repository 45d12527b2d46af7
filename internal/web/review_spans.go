package web

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/post"
)

// A tag's text and the post that holds it may differ in spacing and formatting,
// so both are compared squeezed: without their spaces, with a use for each byte that is left.

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// squeezedUses spreads a tag's spans over its squeezed text.
func squeezedUses(text string, spans []game.Span) (uses []game.Use) {
	for at, letter := range text {
		for len(spans) > 0 && spans[0].To <= at {
			spans = spans[1:]
		}
		var use game.Use
		if len(spans) > 0 && spans[0].From <= at {
			use = spans[0].Use
		}
		if !unicode.IsSpace(letter) {
			uses = append(uses, slices.Repeat([]game.Use{use}, utf8.RuneLen(letter))...)
		}
	}
	return uses
}

// piece is some words of one use, or of none.
type piece struct {
	Text string
	Use  game.Use
}

// cutByUse cuts a text where the use changes, and returns the uses that it has not reached.
func cutByUse(text string, uses []game.Use) (pieces []piece, rest []game.Use) {
	from, last := 0, game.Use("")
	for at, letter := range text {
		var use game.Use
		if len(uses) > 0 && (!unicode.IsSpace(letter) || uses[0] == last) {
			use = uses[0]
		}
		if !unicode.IsSpace(letter) {
			uses = uses[min(utf8.RuneLen(letter), len(uses)):]
		}
		if use != last && at > from {
			pieces, from = append(pieces, piece{text[from:at], last}), at
		}
		last = use
	}
	return append(pieces, piece{text[from:], last}), uses
}

// Pieces is the action's wording, cut by what the reader made of it.
func (a actionView) Pieces() []piece {
	pieces, _ := cutByUse(a.Wording.Text, squeezedUses(a.Wording.Text, a.Spans))
	return pieces
}

// markSpans shows on a post what became of the words of its tags. The actions that it marks are set InPost.
func markSpans(body post.Node, actions []actionView) post.Node {
	var own string
	var uses []game.Use
	from := 0
	for i, a := range actions {
		if a.Spans == nil || a.ByGM || a.Correction.Reading != nil {
			continue
		}
		if uses == nil {
			own = squeezedOwnText(body)
			uses = make([]game.Use, len(own))
		}
		tag := squeeze(a.Text)
		if at := findTag(own[from:], tag); at >= 0 {
			copy(uses[from+at:], squeezedUses(a.Text, a.Spans))
			from, actions[i].InPost = from+at+len(tag), true
		}
	}
	if from == 0 {
		return body
	}
	return mapOwnText(body, func(text string) post.Node {
		var pieces []piece
		pieces, uses = cutByUse(text, uses)
		return nodeOf(pieces)
	})
}

// findTag passes over the same words in the story: a tag follows its bracket, or else closes the post.
func findTag(own, tag string) int {
	if at := strings.Index(own, "]"+tag+"["); at >= 0 {
		return at + 1
	}
	return strings.LastIndex(own, tag)
}

func squeezedOwnText(body post.Node) string {
	var own strings.Builder
	mapOwnText(body, func(text string) post.Node {
		own.WriteString(squeeze(text))
		return post.Node{}
	})
	return own.String()
}

// mapOwnText returns a post with each text replaced, in order, except where no tag counts.
func mapOwnText(n post.Node, replace func(string) post.Node) post.Node {
	switch n.Kind {
	case post.Text:
		return replace(n.Text)
	case post.Quote, post.Code, post.Strike:
		return n
	}
	n.Children = slices.Clone(n.Children)
	for i, child := range n.Children {
		n.Children[i] = mapOwnText(child, replace)
	}
	return n
}

func nodeOf(pieces []piece) post.Node {
	all := post.Node{Kind: post.Root}
	for _, p := range pieces {
		node := post.Node{Text: p.Text}
		if p.Use != "" {
			node = post.Node{Kind: post.Badge, Attr: "use-" + string(p.Use), Children: []post.Node{node}}
		}
		all.Children = append(all.Children, node)
	}
	return all
}
