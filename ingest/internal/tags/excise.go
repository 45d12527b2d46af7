package tags

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/post"
)

// Excised is a tag taken out of its post.
type Excised struct {
	game.Tag
	// Words are what stood between its brackets, with their formatting and any
	// struck text. A flawed tag keeps its brackets.
	Words post.Node
}

// Excise returns the post with each of its tags replaced. replace is called at
// most once, with the tags in the order of Find, and returns the nodes for each.
func Excise(body post.Node, names game.TagNames, replace func([]Excised) [][]post.Node) post.Node {
	s := scanTags(body, names)
	tags := s.tags()
	if len(tags) == 0 {
		return body
	}
	f := flattener{names: s.names, places: map[*post.Node]int{}}
	f.node(&body)
	c := cutter{scanner: s, places: f.places, begun: make([]bool, len(tags))}
	whole := c.cut(&body)[0]
	excised := make([]Excised, len(tags))
	for i, tag := range tags {
		excised[i] = Excised{tag, unwrapped(whole.words(i))}
	}
	rest, _ := whole.rest(replace(excised))
	return post.Node{Kind: post.Root, Children: rest}.Tidy()
}

const noTag = -1

// piece is a node whose leaves know which tag they belong to.
type piece struct {
	post.Node
	parts []piece
	tag   int
	// first marks where a tag begins, and bracket the text of its brackets.
	first, bracket bool
}

type cutter struct {
	*scanner
	places map[*post.Node]int
	begun  []bool
}

// owner returns the innermost tag at a place in the flat text.
func (c *cutter) owner(at int) int {
	owner := noTag
	for i := 0; i < len(c.found) && c.found[i].from <= at; i++ {
		if at < c.found[i].to {
			owner = i
		}
	}
	return owner
}

func (c *cutter) inBracket(tag, at int) bool {
	f := c.found[tag]
	return f.Flaw == nil && f.Doubt == nil && (at < f.words.from || at >= f.words.to)
}

var keptWhole = []post.Kind{post.Break, post.Strike, post.Dice, post.Image, post.Quote, post.Code, post.Rule, post.Mask}

func (c *cutter) cut(n *post.Node) []piece {
	at := c.places[n]
	switch {
	case n.Kind == post.Text:
		return c.cutText(n.Text, at)
	case n.IsAttachment(), slices.Contains(keptWhole, n.Kind):
		if tag := c.owner(at); tag != noTag && c.begun[tag] {
			return []piece{{Node: *n, tag: tag}}
		}
		return []piece{{Node: *n, tag: noTag}}
	}
	p := piece{Node: post.Node{Kind: n.Kind, Attr: n.Attr}, tag: noTag}
	for i := range n.Children {
		p.parts = append(p.parts, c.cut(&n.Children[i])...)
	}
	return []piece{p}
}

func (c *cutter) cutText(text string, at int) (pieces []piece) {
	if !slices.ContainsFunc(c.found, func(f placedTag) bool { return f.from < at+len(text) && at < f.to }) {
		return []piece{{Node: post.Node{Text: text}, tag: noTag}}
	}
	from := 0
	for i, r := range text {
		now := piece{tag: c.owner(at)}
		switch {
		case now.tag == noTag:
		case !c.begun[now.tag] && unicode.IsSpace(r):
			now.tag = noTag // the flat text drops spaces at the end of a line
		default:
			now.first, now.bracket, c.begun[now.tag] = !c.begun[now.tag], c.inBracket(now.tag, at), true
		}
		if last := len(pieces) - 1; last < 0 || pieces[last].tag != now.tag || pieces[last].bracket != now.bracket {
			pieces, from = append(pieces, now), i
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		pieces[len(pieces)-1].Text = text[from : i+size]
		if r = plainRune(r); r >= 0 {
			at += utf8.RuneLen(r)
		}
	}
	return pieces
}

func (p piece) words(tag int) []post.Node {
	if p.tag == tag && !p.bracket {
		return []post.Node{p.Node}
	}
	var children []post.Node
	for _, part := range p.parts {
		children = append(children, part.words(tag)...)
	}
	if children == nil {
		return nil
	}
	return []post.Node{{Kind: p.Kind, Attr: p.Attr, Children: children}}
}

// unwrapped drops the blocks that stood around a whole tag: they stay with the post.
func unwrapped(nodes []post.Node) post.Node {
	around := []post.Kind{
		post.Root, post.Paragraph, post.Align, post.Spoiler, post.Hidden, post.Table, post.Row, post.Cell, post.List, post.Item,
	}
	for len(nodes) == 1 && slices.Contains(around, nodes[0].Kind) {
		if k := nodes[0].Kind; len(nodes[0].Children) > 1 && (k == post.Table || k == post.Row || k == post.List) {
			break
		}
		nodes = nodes[0].Children
	}
	return post.Node{Kind: post.Root, Children: nodes}.Tidy()
}

// rest also reports whether any of the post's own words are left. A list or a
// table that held only tags gives way to their replacements.
func (p piece) rest(replacements [][]post.Node) (nodes []post.Node, worded bool) {
	switch {
	case p.first:
		return replacements[p.tag], false
	case p.tag != noTag:
		return nil, false
	case p.parts == nil:
		return []post.Node{p.Node}, !p.IsBlank()
	}
	for _, part := range p.parts {
		children, has := part.rest(replacements)
		nodes, worded = append(nodes, children...), worded || has
	}
	folds := p.Kind == post.Spoiler || p.Kind == post.Hidden
	if worded || p.Kind == post.Cell || !p.holdsTag() || folds && !(post.Node{Children: nodes}).IsBlank() {
		return []post.Node{{Kind: p.Kind, Attr: p.Attr, Children: nodes}}, worded
	}
	var freed []post.Node
	for _, n := range nodes {
		if n.Kind == post.Cell {
			freed = append(freed, n.Children...)
		} else {
			freed = append(freed, n)
		}
	}
	return freed, false
}

func (p piece) holdsTag() bool { return p.tag != noTag || slices.ContainsFunc(p.parts, piece.holdsTag) }
