package post

import "slices"

// Tidy mends a post that had parts cut out: no line break is left at the edge of
// a block or beside a box, and no gap is wider than one blank line.
func (n Node) Tidy() Node {
	if n.Kind == Code || n.Children == nil {
		return n
	}
	edged := n.Kind.IsBlock() || n.Kind == Root || n.Kind == Cell
	var children []Node
	// gap is where the white space at the end of children begins.
	gap, breaks := 0, 0
	for _, child := range n.Children {
		child = child.Tidy()
		if child.Kind == Break || child.Kind == Text && child.IsBlank() {
			if child.Kind == Break {
				breaks++
			}
			if opens := gap == 0 && edged || gap > 0 && children[gap-1].Kind.isBox(); !opens && breaks <= 2 {
				children = append(children, child)
			}
			continue
		}
		if child.Kind.isBox() {
			children = children[:gap]
		}
		children = append(children, child)
		gap, breaks = len(children), 0
	}
	if edged {
		children = children[:gap]
	}
	n.Children = slices.Clip(children)
	return n
}

// isBox reports a block that is shown with room around it.
func (k Kind) isBox() bool { return k == Aside || k == Spoiler || k == List || k == Table }
