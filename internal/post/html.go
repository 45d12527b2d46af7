package post

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Roles are what Markup.Role may answer besides a node's kind. No tree holds them.
const (
	// Dropped is no part of the post: a signature, an edit marker, a button.
	Dropped Kind = "-dropped"
	// Wrapper means nothing in itself, whatever its tag.
	Wrapper Kind = "-wrapper"
	// Caption heads the quote, spoiler, hidden text or code around it.
	Caption Kind = "-caption"
	// Smiley is an image that stands for typed text.
	Smiley Kind = "-smiley"
)

// Markup is what an engine adds to plain HTML. The zero value adds nothing.
type Markup struct {
	// Role gives an element's kind or role, or Text if its tag should decide.
	Role func(*html.Node) Kind
	// Smilies gives the typed text by an image's alt, where the two differ.
	Smilies map[string]string
	// Resolve makes an address absolute.
	Resolve func(string) string
	// Attached reports whether a link or a picture is the forum's own, for an attached file.
	Attached func(*html.Node) bool
}

// FromHTML reads the children of body. Past MaxSize of text it stops, and says so.
func FromHTML(body *html.Node, markup Markup) (root Node, tooLong bool) {
	r := htmlReader{Markup: markup, room: MaxSize, lineStart: true}
	return Node{Kind: Root, Children: trimLineEnd(r.children(nil, body))}, r.tooLong
}

type htmlReader struct {
	Markup
	room    int
	tooLong bool
	// caption is where the innermost block that takes a caption keeps it.
	caption *string
	// lineStart and afterSpace collapse white space as a browser does.
	lineStart, afterSpace bool
	// breakOwed is set at the edge of a div, which starts a line but leaves no node.
	breakOwed bool
}

func (r *htmlReader) children(out []Node, parent *html.Node) []Node {
	for n := parent.FirstChild; n != nil && !r.tooLong; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			out = r.textAfter(out, n.Data)
		case n.DataAtom == atom.Br:
			out = append(trimLineEnd(r.payBreak(out)), Node{Kind: Break})
			r.lineStart = true
		case n.Type == html.ElementNode:
			out = r.element(out, n)
		}
	}
	return out
}

func (r *htmlReader) kindOf(n *html.Node) Kind {
	if r.Role != nil {
		if kind := r.Role(n); kind != Text {
			return kind
		}
	}
	return tagKinds[n.DataAtom]
}

func (r *htmlReader) element(out []Node, n *html.Node) []Node {
	switch kind := r.kindOf(n); kind {
	case Dropped:
		return out
	case Smiley:
		return r.text(out, r.typed(n))
	case Image:
		return r.markFile(r.image(out, n), n)
	case Link:
		return r.markFile(r.container(out, n, kind), n)
	case Code:
		return r.block(out, Node{Kind: Code, Children: []Node{{Text: r.spend(r.code(n))}}})
	case Caption:
		if r.caption == nil || *r.caption != "" {
			return r.container(out, n, Text)
		}
		*r.caption = captionOf(n)
		return out
	case Wrapper:
		return r.container(out, n, Text)
	default:
		return r.container(out, n, kind)
	}
}

// container reads an element that holds others. It may become several nested
// nodes: <p style="color:red"> is a paragraph with a colour inside.
func (r *htmlReader) container(out []Node, n *html.Node, kind Kind) []Node {
	layers := r.layers(n, kind)
	startsLine := lineTags[n.DataAtom]
	isBlock := len(layers) > 0 && (layers[0].Kind.IsBlock() || layers[0].Kind == Cell)
	if !isBlock && startsLine {
		r.breakOwed = !r.lineStart || r.breakOwed
		defer func() { r.breakOwed = !r.lineStart || r.breakOwed }()
	}
	if len(layers) == 0 {
		return r.children(out, n)
	}
	if isBlock {
		r.lineStart, r.breakOwed = true, false
	} else {
		out = r.payBreak(out)
	}
	if kind == Quote || kind == Spoiler || kind == Hidden {
		defer func(outer *string) { r.caption = outer }(r.caption)
		r.caption = &layers[0].Attr
	}
	inner := r.children(nil, n)
	if len(inner) == 0 && (!isBlock || kind == Paragraph) {
		return out
	}
	for i := len(layers) - 1; i >= 0; i-- {
		layers[i].Children = inner
		inner = []Node{finished(layers[i], n)}
	}
	if isBlock {
		inner[0].Children = trimLineEnd(inner[0].Children)
		return r.block(out, inner[0])
	}
	return append(out, inner[0])
}

func (r *htmlReader) block(out []Node, block Node) []Node {
	r.lineStart, r.breakOwed = true, false
	return append(trimLineEnd(out), block)
}

func (r *htmlReader) payBreak(out []Node) []Node {
	if !r.breakOwed {
		return out
	}
	r.lineStart, r.breakOwed = true, false
	return append(trimLineEnd(out), Node{Kind: Break})
}

// longestJoin keeps the joining of many small pieces of text linear.
const longestJoin = 4 << 10

func (r *htmlReader) text(out []Node, raw string) []Node {
	s := collapseSpace(raw)
	if r.lineStart || r.afterSpace || r.breakOwed {
		s = strings.TrimPrefix(s, " ")
	}
	if s = r.spend(s); s == "" {
		return out
	}
	out = r.payBreak(out)
	r.lineStart, r.afterSpace = false, s[len(s)-1] == ' '
	if last := len(out) - 1; last >= 0 && out[last].Kind == Text && out[last].File == "" && len(out[last].Text) < longestJoin {
		out[last].Text += s
		return out
	}
	return append(out, Node{Text: s})
}

// spend returns as much of s as the post has room for.
func (r *htmlReader) spend(s string) string {
	if len(s) > r.room {
		s, r.tooLong = strings.ToValidUTF8(s[:r.room], ""), true
	}
	r.room -= len(s)
	return s
}

func (r *htmlReader) typed(smiley *html.Node) string {
	alt := firstAttr(smiley, "alt", "data-shortname", "title")
	if typed, ok := r.Smilies[alt]; ok {
		return typed
	}
	return alt
}

func (r *htmlReader) image(out []Node, n *html.Node) []Node {
	source := r.addressOf(n)
	if !strings.HasPrefix(source, "http") {
		return out
	}
	out = r.payBreak(out)
	r.lineStart, r.afterSpace = false, false
	return append(out, Node{Kind: Image, Attr: source, Text: r.spend(firstAttr(n, "alt"))})
}

func (r *htmlReader) code(box *html.Node) string {
	var out strings.Builder
	var walk func(*html.Node)
	walk = func(parent *html.Node) {
		for n := range parent.ChildNodes() {
			switch {
			case n.Type == html.TextNode && n.PrevSibling != nil && n.PrevSibling.DataAtom == atom.Br:
				out.WriteString(strings.TrimPrefix(n.Data, "\n"))
			case n.Type == html.TextNode:
				out.WriteString(n.Data)
			case n.DataAtom == atom.Br:
				out.WriteByte('\n')
			case n.Type == html.ElementNode:
				if kind := r.kindOf(n); kind != Dropped && kind != Caption {
					walk(n)
				}
			}
		}
	}
	walk(box)
	return strings.TrimRight(strings.TrimLeft(strings.ReplaceAll(out.String(), "\u00a0", " "), "\n\t"), " \n\t")
}

func collapseSpace(s string) string {
	if !strings.Contains(s, "  ") && strings.IndexByte(s, '\n') < 0 && strings.IndexByte(s, '\t') < 0 {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	inSpace := false
	for i := range len(s) {
		c := s[i]
		isSpace := c == ' ' || c == '\n' || c == '\t'
		if !isSpace {
			out.WriteByte(c)
		} else if !inSpace {
			out.WriteByte(' ')
		}
		inSpace = isSpace
	}
	return out.String()
}

// trimLineEnd removes the space before a line's end, which a browser would not show.
func trimLineEnd(nodes []Node) []Node {
	if len(nodes) == 0 {
		return nodes
	}
	switch last := &nodes[len(nodes)-1]; {
	case last.Kind == Text:
		last.Text = strings.TrimSuffix(last.Text, " ")
		if last.Text == "" {
			return nodes[:len(nodes)-1]
		}
	case !last.Kind.IsBlock():
		last.Children = trimLineEnd(last.Children)
	}
	return nodes
}
