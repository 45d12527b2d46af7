package book

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/render/internal/markup"
)

// Mechanics knows the lines of a reply that Arbiter wrote, and not the GM.
type Mechanics map[string]bool

// MechanicsIn lists them from a reply's Markdown and the narration that went into it.
func MechanicsIn(markdown string, story game.Narration) Mechanics {
	narrated := map[string]int{}
	texts := slices.AppendSeq([]string{story.Opening, story.Closing}, maps.Values(story.After))
	for _, text := range slices.AppendSeq(texts, maps.Values(story.Instead)) {
		for line := range strings.Lines(text) {
			narrated[bareLine(markup.AsShown(line))]++
		}
	}
	lines := Mechanics{}
	for line := range strings.Lines(markdown) {
		bare := bareLine(markup.AsShown(line))
		if narrated[bare] > 0 {
			narrated[bare]--
		} else {
			lines[bare] = true
		}
	}
	return lines
}

// Narrative returns a post without those lines and without stamps: the story,
// in whatever wording the forum has.
func (m Mechanics) Narrative(body post.Node) post.Node {
	unwanted := findLines(body, func(line string) bool {
		bare := bareLine(line)
		return bare != "" && m[bare] || strings.Contains(line, "‹") && len(stamp.Read(line)) > 0
	})
	return unwanted.change(&body, func(post.Node) post.Node { return post.Node{} }).Tidy()
}

// Subdued returns a reply with the working of these rulings in small print: each has its card already.
func Subdued(body post.Node, briefs []*Brief) post.Node {
	titles := map[string]bool{}
	for _, b := range briefs {
		titles[bareLine(b.title)] = true
	}
	within := false
	working := findLines(body, func(line string) bool {
		within = strings.TrimSpace(line) != "" && (within || len(line) < longestTitle && titles[bareLine(line)])
		return within
	})
	return working.change(&body, func(text post.Node) post.Node { return classed(post.Badge, "working", text) })
}

// longestTitle spares Subdued the reading of whole paragraphs; in bytes.
const longestTitle = 300

// bareLine reduces a line to the characters that no forum's typography changes.
func bareLine(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, line)
}

// lineFinder holds the text nodes of the lines that were chosen.
type lineFinder struct {
	chosen func(string) bool
	line   []*post.Node
	found  map[*post.Node]bool
}

// findLines asks about each line in order. A blank line, or a paragraph's end, is an empty one.
func findLines(body post.Node, chosen func(line string) bool) *lineFinder {
	f := &lineFinder{chosen: chosen, found: map[*post.Node]bool{}}
	f.read(&body)
	f.endLine()
	return f
}

func (f *lineFinder) read(n *post.Node) {
	switch {
	case n.Kind == post.Text:
		f.line = append(f.line, n)
	case n.Kind == post.Break && len(f.line) == 0:
		f.chosen("")
	case n.Kind == post.Break || n.Kind.IsBlock():
		f.endLine()
	}
	for i := range n.Children {
		f.read(&n.Children[i])
	}
	if n.Kind.IsBlock() {
		f.endLine()
		if n.Kind != post.Heading {
			f.chosen("")
		}
	}
}

func (f *lineFinder) endLine() {
	var text strings.Builder
	for _, n := range f.line {
		text.WriteString(n.Text)
	}
	if len(f.line) > 0 && f.chosen(text.String()) {
		for _, n := range f.line {
			f.found[n] = true
		}
	}
	f.line = f.line[:0]
}

// change replaces the text found, and drops whatever that leaves empty.
func (f *lineFinder) change(n *post.Node, to func(post.Node) post.Node) post.Node {
	kept := *n
	if f.found[n] {
		return to(kept)
	} else if len(f.found) == 0 || n.Children == nil {
		return kept
	}
	kept.Children = make([]post.Node, len(n.Children))
	for i := range n.Children {
		kept.Children[i] = f.change(&n.Children[i], to)
	}
	if kept.IsBlank() && !n.IsBlank() {
		return post.Node{}
	}
	kept.Children = slices.DeleteFunc(kept.Children, func(c post.Node) bool { return c.Kind == post.Text && c.Text == "" })
	return kept
}
