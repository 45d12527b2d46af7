package manual

import (
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// relink points a page's links and pictures at the desk. A link that leaves the manual becomes its text.
func (m Manual) relink(d *document) {
	for _, picture := range nodes[*ast.Image](d.tree) {
		if file, ok := m.target(d, string(picture.Destination)); ok {
			picture.Destination = []byte(m.Root + file)
		} else {
			unwrap(picture)
		}
	}
	for _, link := range nodes[*ast.Link](d.tree) {
		written, anchor, hasAnchor := strings.Cut(string(link.Destination), "#")
		if written == "" {
			continue // a section of this page
		}
		file, ok := m.target(d, written)
		if !ok {
			unwrap(link)
			continue
		}
		name, isPage := strings.CutSuffix(file, ".md")
		name = strings.TrimSuffix(name, ".ru")
		link.Destination = []byte(m.Root + name)
		if hasAnchor {
			link.Destination = append(link.Destination, "#"+anchor...)
		}
		if isPage && strings.HasSuffix(d.file, ".ru.md") && !m.has(name+".ru.md") {
			link.SetAttributeString("class", []byte("in-english"))
		}
	}
}

// target returns the file that a page means by a relative path, and whether the manual has it.
func (m Manual) target(d *document, written string) (string, bool) {
	file := path.Join(path.Dir(d.file), written)
	return file, m.has(file)
}

// unwrap puts a node's children in its place.
func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}
