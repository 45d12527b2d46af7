package post

import (
	"slices"
	"strings"
)

// maxLookDepth bounds the nesting of tags that only change how words look.
const maxLookDepth = 32

// FromBBCode reads a post as it was typed. It refuses nothing: unknown tags stay
// text, as on a forum, and formatting that is left open ends with the post.
func FromBBCode(source string) Node {
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "").Replace(strings.ToValidUTF8(source, "\uFFFD"))
	b := bbTree{stack: []bbOpen{{node: Node{Kind: Root}}}, flattened: map[Kind]int{}}
	for _, token := range bbTokens(source) {
		b.add(token)
	}
	b.unwind(1)
	b.flush()
	return b.stack[0].node
}

// bbOpen is a node whose closing tag has not come yet.
type bbOpen struct {
	node Node
	// ended is set on formatting that was closed inside a block opened later.
	ended bool
}

type bbTree struct {
	stack []bbOpen
	words strings.Builder
	// flattened counts the tags left out for their depth, whose closers must go too.
	flattened map[Kind]int
	// afterBlock is set while a line break would only repeat a block's own.
	afterBlock bool
}

func (b *bbTree) add(t bbToken) {
	switch {
	case t.node.Kind == Text:
		b.text(t.source)
	case t.whole:
		b.flush()
		b.append(t.node)
		b.afterBlock = t.node.Kind.IsBlock()
	case t.closes:
		b.close(t)
	case t.node.Kind == Item:
		b.item(t)
	case !t.paired && needsCloser(t.node.Kind):
		b.text(t.source)
	default:
		b.open(t.node)
	}
}

// needsCloser reports whether the tag, left open, would swallow the author's words.
func needsCloser(k Kind) bool { return k == Quote || k == Strike || k == Link }

func (b *bbTree) text(s string) {
	if b.afterBlock {
		s = strings.TrimPrefix(s, "\n")
		b.afterBlock = false
	}
	if k := b.top().node.Kind; (k == List || k == Table || k == Row) && strings.TrimSpace(s) == "" {
		return
	}
	b.words.WriteString(s)
}

func (b *bbTree) flush() {
	top := b.top()
	top.node.Children = appendLines(top.node.Children, b.words.String())
	b.words.Reset()
}

func appendLines(nodes []Node, text string) []Node {
	for line := range strings.Lines(text) {
		words, broken := strings.CutSuffix(line, "\n")
		if words != "" {
			nodes = append(nodes, Node{Text: words})
		}
		if broken {
			nodes = append(nodes, Node{Kind: Break})
		}
	}
	return nodes
}

func (b *bbTree) top() *bbOpen { return &b.stack[len(b.stack)-1] }

func (b *bbTree) append(n Node) { b.top().node.Children = append(b.top().node.Children, n) }

// find returns the place in the stack of the innermost open node of the kind, or 0.
func (b *bbTree) find(kind Kind) int {
	for i := len(b.stack) - 1; i > 0; i-- {
		if b.stack[i].node.Kind == kind && !b.stack[i].ended {
			return i
		}
	}
	return 0
}

func (b *bbTree) open(n Node) {
	// However deep it stands, the first quote, strike or hidden block must count.
	meaningful := n.Kind == Quote || n.Kind == Strike || n.Kind == Hidden
	if len(b.stack) > maxLookDepth && (!meaningful || b.find(n.Kind) > 0) {
		b.flattened[n.Kind]++
		return
	}
	b.flush()
	b.stack = append(b.stack, bbOpen{node: n})
	b.afterBlock = n.Kind.IsBlock()
}

func (b *bbTree) item(t bbToken) {
	list := b.find(List)
	if list == 0 || slices.ContainsFunc(b.stack[list:], func(o bbOpen) bool { return o.node.Kind == Quote || o.node.Kind == Hidden }) {
		b.text(t.source)
		return
	}
	carried := b.unwind(list + 1)
	if len(b.stack) <= maxLookDepth {
		b.open(t.node)
	}
	b.reopen(carried)
}

func (b *bbTree) close(t bbToken) {
	kind := t.node.Kind
	if b.flattened[kind] > 0 {
		b.flattened[kind]--
		return
	}
	at := b.find(kind)
	switch {
	case at == 0:
		b.text(t.source)
	case slices.ContainsFunc(b.stack[at+1:], func(o bbOpen) bool { return outlasts(o.node.Kind, kind) }):
		b.stack[at].ended = true
	default:
		carried := b.unwind(at + 1)
		b.unwind(at)
		for b.top().ended {
			b.unwind(len(b.stack) - 1)
		}
		b.reopen(carried)
		b.afterBlock = kind.IsBlock() && kind != List
	}
}

// outlasts reports whether an open inner tag goes on past the outer one's closer.
func outlasts(inner, outer Kind) bool {
	return inner == Quote || inner == Hidden && outer != Quote || inner.IsBlock() && !outer.IsBlock() && outer != Cell
}

// unwind closes nodes until depth are left. It returns the strike-through among
// them, which goes on to its own closer however the tags overlap.
func (b *bbTree) unwind(depth int) (carried []Node) {
	b.flush()
	for len(b.stack) > depth {
		open := *b.top()
		b.stack = b.stack[:len(b.stack)-1]
		n := open.node
		if n.Kind == Strike && !open.ended {
			carried = append(carried, Node{Kind: Strike})
		}
		for n.Kind.IsBlock() && len(n.Children) > 0 && n.Children[len(n.Children)-1].Kind == Break {
			n.Children = n.Children[:len(n.Children)-1]
		}
		if n.Attr == "" && (n.Kind == Color || n.Kind == Size || n.Kind == Link || n.Kind == Align) || n.Kind == Root {
			b.top().node.Children = append(b.top().node.Children, n.Children...)
		} else {
			b.append(n)
		}
	}
	return carried
}

func (b *bbTree) reopen(nodes []Node) {
	for _, n := range nodes {
		b.open(n)
	}
}
