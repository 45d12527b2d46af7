package manual

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

type heading struct {
	node          *ast.Heading
	words, anchor string
}

// anchorHeadings names the headings as GitHub does, so that one link works there and at the desk.
// Goldmark's own names leave out Cyrillic.
func (d *document) anchorHeadings() {
	used := map[string]int{}
	for _, node := range nodes[*ast.Heading](d.tree) {
		words := d.wordsOf(node)
		name := strings.Map(anchorRune, words)
		anchor := name
		if used[name] > 0 {
			anchor = fmt.Sprintf("%s-%d", name, used[name])
		}
		used[name]++
		node.SetAttributeString("id", []byte(anchor))
		d.headings = append(d.headings, heading{node, words, anchor})
	}
}

func anchorRune(r rune) rune {
	switch {
	case r == ' ':
		return '-'
	case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
		return unicode.ToLower(r)
	}
	return -1
}

// borrowAnchors lets each heading also answer to the anchor of the twin's heading in the same place.
// A link to an English section then finds the Russian one.
func (d *document) borrowAnchors(twin *document) {
	for i, own := range d.headings[:min(len(d.headings), len(twin.headings))] {
		if borrowed := twin.headings[i].anchor; borrowed != own.anchor {
			mark := ast.NewString([]byte(`<span id="` + borrowed + `"></span>`))
			mark.SetCode(true) // written as it is; an anchor holds no markup
			own.node.InsertBefore(own.node, own.node.FirstChild(), mark)
		}
	}
}
