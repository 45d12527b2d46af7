package post

import (
	"slices"
	"strings"
)

// PlainText returns all the words of the post, with its line breaks.
func (n Node) PlainText() string { return n.TextWithout() }

// OwnText returns the author's own words: no quotes, code, struck text or names of attachments.
func (n Node) OwnText() string { return n.TextWithout(Quote, Code, Strike, Files) }

// TextWithout returns the words outside nodes of the given kinds. Paragraphs
// are a blank line apart, other blocks start a line, and cells are a tab apart.
func (n Node) TextWithout(skip ...Kind) string {
	w := textWriter{skip: skip}
	w.node(n)
	return strings.TrimSpace(w.out.String())
}

// IsBlock reports whether the kind stands on lines of its own.
func (k Kind) IsBlock() bool {
	switch k {
	case Paragraph, Heading, Rule, Align, Quote, Code, Spoiler, Hidden, List, Item, Table, Row, Aside, Files:
		return true
	}
	return false
}

type textWriter struct {
	skip []Kind
	out  strings.Builder
	// owed counts the line breaks that must precede the next words.
	owed int
}

func (w *textWriter) node(n Node) {
	w.edge(n.Kind)
	switch {
	case slices.Contains(w.skip, n.Kind), n.File != "" && slices.Contains(w.skip, Files):
	case n.Kind == Text:
		w.write(n.Text)
	case n.Kind == Break:
		w.owed++
	case n.Kind == Cell:
		// A cell's paragraphs must not break its row into lines.
		w.write(Node{Kind: Root, Children: n.Children}.TextWithout(w.skip...) + "\t")
	default:
		for _, child := range n.Children {
			w.node(child)
		}
	}
	w.edge(n.Kind)
}

func (w *textWriter) edge(kind Kind) {
	switch {
	case kind == Item:
		w.owed = 1
	case kind == Paragraph:
		if w.owed != 1 {
			w.owed = max(w.owed, 2)
		}
	case kind.IsBlock():
		w.owed = max(w.owed, 1)
	}
}

func (w *textWriter) write(s string) {
	if w.owed > 0 && strings.TrimSpace(s) == "" {
		return
	}
	w.out.WriteString(strings.Repeat("\n", w.owed))
	w.out.WriteString(s)
	w.owed = 0
}

// Without returns the post with no nodes of a kind, nor anything inside them.
func (n Node) Without(kind Kind) Node {
	if !n.Holds(kind) {
		return n
	}
	children := make([]Node, 0, len(n.Children))
	for _, child := range n.Children {
		if child.Kind != kind {
			children = append(children, child.Without(kind))
		}
	}
	n.Children = children
	return n
}

// Holds reports whether there is a node of the kind anywhere inside.
func (n Node) Holds(kind Kind) bool {
	return slices.ContainsFunc(n.Children, func(c Node) bool { return c.Kind == kind || c.Holds(kind) })
}

// Each visits, in order, the nodes of a kind anywhere inside.
func (n Node) Each(kind Kind, visit func(Node)) {
	for _, child := range n.Children {
		if child.Kind == kind {
			visit(child)
		}
		child.Each(kind, visit)
	}
}

// IsBlank reports whether the node shows nothing but white space.
func (n Node) IsBlank() bool {
	if n.Kind == Image || n.Kind == Rule || n.Kind == Aside || strings.TrimSpace(n.Text) != "" {
		return false
	}
	return !slices.ContainsFunc(n.Children, func(c Node) bool { return !c.IsBlank() })
}
