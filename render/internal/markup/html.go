package markup

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/post"
	"arbiter/internal/stamp"
)

// HTMLOptions adjust how a post is shown.
type HTMLOptions struct {
	// OmitHidden leaves out the forum's hidden text.
	OmitHidden bool
	// InlineStyles writes colours, sizes and alignment exactly, in style attributes.
	// Otherwise they are the nearest classes of Stylesheet, which any content policy allows.
	InlineStyles bool
	// Image returns the address to load a picture from. If it returns "", the
	// picture becomes a link.
	Image func(address string) string

	// unfolded writes spoilers open, for e-readers, many of which cannot unfold them.
	unfolded bool
}

// WithSpoilersOpen returns the options for an e-reader.
func WithSpoilersOpen(o HTMLOptions) HTMLOptions {
	o.unfolded = true
	return o
}

// Markdown turns Markdown into HTML that is safe to show, and is also XHTML.
func (o HTMLOptions) Markdown(markdown string) string { return o.Post(parseMarkdown(markdown, "[")) }

// Reply is Markdown for a reply: it shows the post that the forum will make of it.
func (o HTMLOptions) Reply(markdown string, d Dialect) string { return o.Post(AsPosted(markdown, d)) }

// Post turns a post into HTML that is safe to show, and is also valid XHTML
// inside a div, however the post nests its markup.
func (o HTMLOptions) Post(body post.Node) string {
	w := htmlWriter{HTMLOptions: o}
	w.node(body, nil)
	return w.out.String()
}

type htmlWriter struct {
	HTMLOptions
	out    strings.Builder
	inLink bool
}

var inlineElements = map[post.Kind]string{
	post.Bold: "strong", post.Italic: "em", post.Underline: "u", post.Strike: "s", post.Sub: "sub", post.Sup: "sup",
}

// node writes n inside the inline markup of wraps. An inline element cannot hold
// a block, so such markup is carried down to the text.
func (w *htmlWriter) node(n post.Node, wraps []post.Node) {
	switch {
	case n.Kind == post.Hidden && w.OmitHidden:
	case n.Kind.IsBlock() || n.Kind == post.Cell:
		w.block(n, wraps)
	case n.Kind == post.Root:
		w.nodes(n.Children, wraps)
	case holdsBlock(n):
		w.nodes(n.Children, append(slices.Clip(wraps), n))
	case len(wraps) > 0:
		w.inline(wraps[0], func() { w.node(n, wraps[1:]) })
	case n.Kind == post.Text:
		text := strings.ReplaceAll(XMLText(n.Text), "\n", "<br/>")
		if strings.Contains(text, "‹") {
			text = stamp.Pattern.ReplaceAllString(text, `<small class="stamp">$0</small>`)
		}
		w.out.WriteString(text)
	case n.Kind == post.Break:
		w.out.WriteString("<br/>")
	case n.Kind == post.Image:
		w.image(n)
	default:
		w.inline(n, func() { w.nodes(n.Children, nil) })
	}
}

func (w *htmlWriter) nodes(nodes, wraps []post.Node) {
	for _, n := range nodes {
		w.node(n, wraps)
	}
}

func holdsBlock(n post.Node) bool {
	return slices.ContainsFunc(n.Children, func(c post.Node) bool {
		return c.Kind.IsBlock() || c.Kind == post.Cell || holdsBlock(c)
	})
}

func (w *htmlWriter) element(name, attributes string, content func()) {
	w.out.WriteString("<" + name + attributes + ">")
	content()
	w.out.WriteString("</" + name + ">")
}

func (w *htmlWriter) inline(n post.Node, content func()) {
	if name, ok := inlineElements[n.Kind]; ok {
		w.element(name, "", content)
	} else if n.Kind == post.Badge {
		w.element("span", Attribute("class", n.Attr), content)
	} else if look := w.appearance(n); look != "" {
		w.element("span", look, content)
	} else if isSafeLink(n) && !w.inLink {
		w.inLink = true
		w.element("a", Attribute("href", StrictAddress(n.Attr))+` rel="nofollow noreferrer"`, content)
		w.inLink = false
	} else {
		content()
	}
}

func isSafeLink(n post.Node) bool {
	return n.Kind == post.Link && (IsWebAddress(n.Attr) || strings.HasPrefix(n.Attr, "mailto:"))
}

func (w *htmlWriter) image(n post.Node) {
	source := ""
	if IsWebAddress(n.Attr) {
		source = addressMarks.Replace(n.Attr)
		if w.Image != nil {
			source = w.Image(n.Attr)
		}
	}
	if source != "" {
		w.out.WriteString("<img" + Attribute("src", source) + Attribute("alt", n.Text) + "/>")
		return
	}

	w.node(post.Node{Kind: post.Link, Attr: n.Attr, Children: []post.Node{{Text: cmp.Or(n.Text, n.Attr)}}}, nil)
}

func (w *htmlWriter) block(n post.Node, wraps []post.Node) {
	content := func() { w.nodes(n.Children, wraps) }
	captioned := func(element, caption string) func() {
		return func() {
			if caption != "" {
				w.element(element, "", func() { w.out.WriteString(XMLText(caption)) })
			}
			w.element("div", "", content)
		}
	}
	switch {
	case n.Kind == post.Paragraph && !holdsBlock(n):
		w.element("p", "", content)
	case n.Kind == post.Heading && !holdsBlock(n):
		w.element("h3", "", content)
	case n.Kind == post.Rule:
		w.out.WriteString("<hr/>")
	case n.Kind == post.Quote:
		w.element("blockquote", "", captioned("cite", n.Attr))
	case n.Kind == post.Spoiler && w.unfolded:
		w.element("div", ` class="spoiler"`, captioned("header", n.Attr))
	case n.Kind == post.Spoiler:
		w.element("details", ` class="spoiler"`, captioned("summary", cmp.Or(n.Attr, "…")))
	case n.Kind == post.Aside:
		w.element("div", Attribute("class", n.Attr), func() { w.nodes(n.Children, nil) })
	case n.Kind == post.Hidden:
		w.element("div", ` class="hidden-text"`, content)
	case n.Kind == post.Code:
		w.element("pre", "", func() { w.element("code", "", func() { w.out.WriteString(XMLText(w.code(n))) }) })
	case n.Kind == post.List:
		w.list(n, wraps)
	case n.Kind == post.Table:
		w.element("table", "", func() { w.element("tbody", "", func() { w.rows(n, wraps) }) })
	default:
		w.element("div", w.appearance(n), content)
	}
}

func (w *htmlWriter) code(n post.Node) string {
	switch {
	case len(n.Children) == 1 && n.Children[0].Kind == post.Text:
		return n.Children[0].Text // with its first line's indent
	case w.OmitHidden:
		return n.TextWithout(post.Hidden)
	}
	return n.PlainText()
}

func (w *htmlWriter) list(n post.Node, wraps []post.Node) {
	name, attributes := "ul", ""
	if first, err := strconv.Atoi(n.Attr); err == nil {
		name = "ol"
		if first != 1 {
			attributes = Attribute("start", strconv.Itoa(first))
		}
	}
	w.element(name, attributes, func() {
		for _, item := range members(n, post.Item) {
			w.element("li", "", func() { w.nodes(item.Children, wraps) })
		}
	})
}

func (w *htmlWriter) rows(table post.Node, wraps []post.Node) {
	for _, row := range members(table, post.Row) {
		w.element("tr", "", func() {
			for _, cell := range members(row, post.Cell) {
				w.element("td", "", func() { w.nodes(cell.Children, wraps) })
			}
		})
	}
}

// members returns the children as nodes of the one kind that the parent may hold.
func members(parent post.Node, kind post.Kind) []post.Node {
	var all []post.Node
	for _, child := range parent.Children {
		switch {
		case child.Kind == kind:
			all = append(all, child)
		case child.Kind == post.Break || child.Kind == post.Text && strings.TrimSpace(child.Text) == "":
		default:
			all = append(all, post.Node{Kind: kind, Children: []post.Node{child}})
		}
	}
	return all
}

func Attribute(name, value string) string { return " " + name + `="` + XMLText(value) + `"` }

// XMLText escapes text, and drops the characters that XML forbids.
func XMLText(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' || r == 0xFFFE || r == 0xFFFF {
			return -1
		}
		return r
	}, text))
}
