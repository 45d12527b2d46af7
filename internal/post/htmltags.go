package post

import (
	"cmp"
	"net/url"
	"strings"

	"arbiter/internal/idle"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var tagKinds = map[atom.Atom]Kind{
	atom.P: Paragraph, atom.Hr: Rule, atom.A: Link, atom.Img: Image, atom.Center: Align,
	atom.H1: Heading, atom.H2: Heading, atom.H3: Heading, atom.H4: Heading, atom.H5: Heading, atom.H6: Heading,
	atom.B: Bold, atom.Strong: Bold, atom.I: Italic, atom.Em: Italic, atom.U: Underline, atom.Ins: Underline,
	atom.S: Strike, atom.Strike: Strike, atom.Del: Strike, atom.Sub: Sub, atom.Sup: Sup,
	atom.Blockquote: Quote, atom.Cite: Caption, atom.Pre: Code, atom.Code: Code, atom.Xmp: Code,
	atom.Details: Spoiler, atom.Summary: Caption,
	atom.Ul: List, atom.Ol: List, atom.Li: Item, atom.Table: Table, atom.Tr: Row, atom.Td: Cell, atom.Th: Cell,
	atom.Iframe: Link, atom.Video: Link, atom.Audio: Link,
	atom.Script: Dropped, atom.Style: Dropped, atom.Noscript: Dropped, atom.Template: Dropped, atom.Svg: Dropped,
	atom.Button: Dropped, atom.Select: Dropped, atom.Textarea: Dropped, atom.Object: Dropped,
}

// lineTags start a line but have no kind of their own.
var lineTags = map[atom.Atom]bool{
	atom.Div: true, atom.Dl: true, atom.Dt: true, atom.Dd: true, atom.Section: true, atom.Article: true,
	atom.Aside: true, atom.Figure: true, atom.Figcaption: true, atom.Fieldset: true, atom.Blockquote: true,
}

// layers returns the nodes that an element stands for, outermost first.
func (r *htmlReader) layers(n *html.Node, kind Kind) []Node {
	var layers []Node
	switch kind {
	case Text:
	case Link:
		if address := r.address(firstAttr(n, "href", "src")); address != "" {
			layers = append(layers, Node{Kind: Link, Attr: address})
			if n.DataAtom != atom.A {
				showAddress(n, address)
			}
		}
	case Align:
		layers = append(layers, Node{Kind: Align, Attr: "center"})
	default:
		layers = append(layers, Node{Kind: kind})
	}
	return withStyles(layers, n)
}

// showAddress makes an embedded player read as a link to what it plays.
func showAddress(player *html.Node, address string) {
	for player.FirstChild != nil {
		player.RemoveChild(player.FirstChild)
	}
	player.AppendChild(&html.Node{Type: html.TextNode, Data: address})
}

// finished fills in what is known only once a node's children are read.
func finished(node Node, n *html.Node) Node {
	switch node.Kind {
	case Quote:
		node.Attr = cmp.Or(firstAttr(n, "data-quote", "data-username", "data-ipsquote-username"), quotedName(node.Attr))
	case Hidden:
		node.Attr = ""
	case List:
		if n.DataAtom == atom.Ol || strings.Contains(firstAttr(n, "style"), "decimal") {
			node.Attr = "1"
		}
	case Link:
		if len(node.Children) == 1 && isShortened(node.Children[0].Text, node.Attr) {
			node.Children = []Node{{Text: node.Attr}}
		}
	}
	return node
}

// isShortened reports whether a link's text is its address with the middle cut out.
func isShortened(text, address string) bool {
	start, _, cut := strings.Cut(strings.Replace(text, "…", "...", 1), "...")
	return cut && strings.HasPrefix(start, "http") && strings.HasPrefix(address, strings.TrimSpace(start))
}

// address returns an absolute address that is safe to link to, or "".
func (r *htmlReader) address(written string) string {
	if written = strings.TrimSpace(written); written == "" || written[0] == '#' {
		return ""
	}
	if r.Resolve != nil {
		written = r.Resolve(written)
	}
	u, err := url.Parse(written)
	if err != nil || u.Scheme != "mailto" && (u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return ""
	}
	return u.String()
}

func firstAttr(n *html.Node, names ...string) string {
	for _, name := range names {
		for _, attr := range n.Attr {
			if attr.Key == name && attr.Val != "" {
				return attr.Val
			}
		}
	}
	return ""
}

const longestCaption = 400

func captionOf(n *html.Node) string {
	var out strings.Builder
	for d := range n.Descendants() {
		if d.Type == html.TextNode {
			out.WriteString(d.Data)
		}
	}
	caption := strings.Join(strings.Fields(out.String()), " ")
	return strings.ToValidUTF8(caption[:min(len(caption), longestCaption)], "")
}

// A quote's header also holds a date, often a relative one, which would make
// an untouched post look edited the next day.
var (
	beforeName = idle.Regexp(`(?i)^(\(.*?\d.*?\)|#p\d+,|(цитата|цитировать|quote)( from| от)?(:|$)|originally posted by|сообщение от|(on |в )?\d.*(\d|[ap]m|ago|назад), )\s*`)
	afterName  = idle.Regexp(`(?i)(\s+((на)?писала?(\(а\))?|пишет|сказала?(\(а\))?|wrote|said)\s*:.*|\s+(от|on) (.*\d:\d\d.*)|:)$`)
)

func quotedName(caption string) string {
	return afterName().ReplaceAllString(beforeName().ReplaceAllString(caption, ""), "")
}
