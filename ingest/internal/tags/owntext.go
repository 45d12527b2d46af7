package tags

import (
	"bytes"
	"strings"
	"unicode"

	"arbiter/internal/post"
)

// ownText is the author's own words as one string. Formatting may split a tag
// anywhere, so tags are found here and not in the tree.
type ownText struct {
	text   string
	hidden []span
	throws []forumThrow
	insets []inset
	mask   string
}

type span struct{ from, to int }

// forumThrow is a roll of the forum's own dice, and where in the text it stood.
type forumThrow struct {
	at     int
	faces  []int
	hidden bool
}

type flattener struct {
	ownText
	out   []byte
	names *tagNames
	// inList and inCell keep an item on one paragraph, and a row on one line.
	inList, inCell, inHidden int
	// places, unless nil, takes where in the text each node begins.
	places map[*post.Node]int
}

func ownTextOf(body post.Node, names *tagNames) ownText {
	f := flattener{names: names}
	f.node(&body)
	f.text = string(f.out)
	return f.ownText
}

func (f *flattener) node(n *post.Node) {
	if f.places != nil {
		f.places[n] = len(f.out)
	}
	if n.IsAttachment() { // a file's name is no tag
		return
	}
	switch n.Kind {
	case post.Text:
		f.write(n.Text)
	case post.Strike, post.Image:
	case post.Quote, post.Code, post.Rule:
		f.endLines(2)
		if n.Kind == post.Code || n.Kind == post.Quote && n.Attr == "" {
			f.insets = append(f.insets, inset{len(f.out), n})
		}
	case post.Break:
		if f.inList+f.inCell > 0 {
			f.endLines(1)
		} else {
			f.out = append(bytes.TrimRight(f.out, " "), '\n')
		}
	case post.Mask:
		if f.mask == "" {
			f.mask = strings.TrimSpace(n.Attr)
		}
	case post.Dice:
		f.throws = append(f.throws, forumThrow{len(f.out), n.Faces(), f.inHidden > 0})
	case post.Hidden:
		f.hiddenBlock(n)
	case post.Cell:
		f.cell(n)
	case post.List:
		f.endLines(1)
		f.within(&f.inList, n)
		f.endLines(2)
	case post.Paragraph, post.Spoiler, post.Table:
		f.endLines(1)
		if n.Kind == post.Spoiler && f.names.isOrdersHeading(n.Attr) {
			f.write(n.Attr + "\n")
		} else if n.Kind == post.Spoiler && n.Attr != "" {
			f.insets = append(f.insets, inset{len(f.out), n})
		}
		f.children(n)
		f.endLines(2)
	default:
		block := n.Kind.IsBlock()
		if block {
			f.endLines(1)
		}
		f.children(n)
		if block {
			f.endLines(1)
		}
	}
}

func (f *flattener) children(n *post.Node) {
	for i := range n.Children {
		f.node(&n.Children[i])
	}
}

func (f *flattener) within(depth *int, n *post.Node) {
	*depth++
	f.children(n)
	*depth--
}

func (f *flattener) hiddenBlock(n *post.Node) {
	f.endLines(1)
	from := len(f.out)
	f.within(&f.inHidden, n)
	f.endLines(2)
	if f.inHidden == 0 {
		f.hidden = append(f.hidden, span{from, len(f.out)})
	}
}

// cell keeps a one-line cell on its row. A longer one is a table used to lay
// out a whole post, and keeps its lines.
func (f *flattener) cell(n *post.Node) {
	if hasLines(n) {
		f.endLines(1)
		f.children(n)
		f.endLines(2)
		return
	}
	f.within(&f.inCell, n)
	f.out = append(bytes.TrimRight(f.out, " "), '\t')
}

func hasLines(n *post.Node) bool {
	blocks := 0
	for i := range n.Children {
		child := &n.Children[i]
		if child.Kind.IsBlock() {
			blocks++
		}
		if child.Kind == post.Break || child.Kind == post.Table || blocks > 1 || hasLines(child) {
			return true
		}
	}
	return false
}

// endLines makes the text end in n line breaks: one ends a line, two a paragraph.
func (f *flattener) endLines(n int) {
	if f.inCell > 0 {
		f.out = append(f.out, ' ')
		return
	}
	if f.inList > 0 {
		n = 1
	}
	f.out = bytes.TrimRight(f.out, " ")
	for !bytes.HasSuffix(f.out, []byte("\n\n")[:n]) {
		f.out = append(f.out, '\n')
	}
}

func (f *flattener) write(s string) { f.out = append(f.out, strings.Map(plainRune, s)...) }

func plainRune(r rune) rune {
	switch {
	case r < 0x80 || 'А' <= r && r <= 'я':
		return r
	case r == '［':
		return '['
	case r == '］':
		return ']'
	case r == '\u200b' || r == '\u00ad' || r == '\ufeff' || r == '\u2060' || r == '\u200e' || r == '\u200f':
		return -1
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}

// isHidden reports whether any of s lies in hidden text.
func (f *ownText) isHidden(s span) bool {
	for _, h := range f.hidden {
		if h.from < s.to && s.from < h.to {
			return true
		}
	}
	return false
}
