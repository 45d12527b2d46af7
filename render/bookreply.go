package render

import (
	"slices"
	"strings"
	"unicode"

	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
)

// ReplyNode returns Markdown that is not on a forum as the post that it would
// make there, with any BBCode that the GM typed at work.
func ReplyNode(markdown string) post.Node { return post.FromBBCode(BBCode(markdown, richest)) }

var richest = Dialect{keepsJoiner: true, tags: tagSet{
	post.List: starList, post.Strike: paired("s"), post.Rule: rule, post.Table: paired("table"), post.Spoiler: namedFold,
}}

// Mechanics knows the lines of a reply that Arbiter wrote, and not the GM.
type Mechanics map[string]bool

// MechanicsOf lists them as a forum with this dialect shows them.
func MechanicsOf(reply game.Reply, d Dialect) Mechanics {
	reply.Story = game.Narration{}
	markdown := Markdown(reply, d)
	lines := Mechanics{}
	note := func(line string) bool {
		lines[bareLine(line)] = true
		return false
	}
	cutLines(parse(markdown, "["), note)
	if !d.markdown {
		cutLines(post.FromBBCode(BBCode(markdown, d)), note)
	}
	return lines
}

// Narrative returns a post without those lines and without stamps: the story,
// in whatever wording the forum has.
func (m Mechanics) Narrative(body post.Node) post.Node {
	return cutLines(body, func(line string) bool {
		bare := bareLine(line)
		return bare != "" && m[bare] || strings.Contains(line, "‹") && len(stamp.Read(line)) > 0
	}).Tidy()
}

// bareLine is what survives any forum's typography.
func bareLine(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, line)
}

func cutLines(body post.Node, unwanted func(line string) bool) post.Node {
	c := lineCutter{unwanted: unwanted}
	c.read(&body)
	c.endLine()
	return c.rest(&body)
}

type lineCutter struct {
	unwanted func(string) bool
	line     []*post.Node
	cut      map[*post.Node]bool
}

func (c *lineCutter) read(n *post.Node) {
	edge := n.Kind.IsBlock() || n.Kind == post.Break
	if edge {
		c.endLine()
	}
	if n.Kind == post.Text {
		c.line = append(c.line, n)
	}
	for i := range n.Children {
		c.read(&n.Children[i])
	}
	if edge {
		c.endLine()
	}
}

func (c *lineCutter) endLine() {
	var text strings.Builder
	for _, n := range c.line {
		text.WriteString(n.Text)
	}
	if len(c.line) > 0 && c.unwanted(text.String()) {
		if c.cut == nil {
			c.cut = map[*post.Node]bool{}
		}
		for _, n := range c.line {
			c.cut[n] = true
		}
	}
	c.line = c.line[:0]
}

func (c *lineCutter) rest(n *post.Node) post.Node {
	kept := *n
	if c.cut[n] {
		return post.Node{}
	} else if c.cut == nil || n.Children == nil {
		return kept
	}
	kept.Children = make([]post.Node, len(n.Children))
	for i := range n.Children {
		kept.Children[i] = c.rest(&n.Children[i])
	}
	if kept.IsBlank() && !n.IsBlank() {
		return post.Node{}
	}
	kept.Children = slices.DeleteFunc(kept.Children, func(c post.Node) bool { return c.Kind == post.Text && c.Text == "" })
	return kept
}
