// Package post holds a forum post as one tree, whether it was read from a
// page's HTML or from BBCode.
package post

import (
	"strconv"
	"strings"
	"time"
)

// Post is one post of a topic, as read.
type Post struct {
	ID     string
	Author string
	// AuthorID is the forum's id of the account, or a tripcode. A guest has none.
	AuthorID string
	Time     time.Time
	// Edited reports the forum's own edit marker; many edits leave none.
	Edited bool
	// Body leaves out the signature and the edit marker.
	Body Node
	// TooLong is set when the post passed MaxSize and Body holds only its start.
	TooLong bool
}

// MaxSize is the limit on a post's text, in bytes.
const MaxSize = 256 << 10

// Kind says what a node is. Stored posts hold these names.
type Kind string

// Kinds, with what Attr holds for each.
const (
	Text      Kind = "" // Text holds the words, smilies as they were typed
	Root      Kind = "root"
	Break     Kind = "br"
	Paragraph Kind = "p"
	Heading   Kind = "h"
	Rule      Kind = "hr"
	Bold      Kind = "b"
	Italic    Kind = "i"
	Underline Kind = "u"
	Strike    Kind = "s"
	Sub       Kind = "sub"
	Sup       Kind = "sup"
	Color     Kind = "color"   // a CSS colour name or #hex
	Size      Kind = "size"    // percent of the normal size
	Align     Kind = "align"   // left, center, right or justify
	Link      Kind = "url"     // an absolute http, https or mailto address
	Image     Kind = "img"     // an absolute http or https address; Text holds the alt
	Quote     Kind = "quote"   // who is quoted
	Code      Kind = "code"    //
	Spoiler   Kind = "spoiler" // its title
	Hidden    Kind = "hide"    // the forum's hidden text: private
	List      Kind = "list"    // "1" if numbered
	Item      Kind = "li"
	Table     Kind = "table"
	Row       Kind = "tr"
	Cell      Kind = "td"
	Mask      Kind = "mask"  // the name that the post wears; it has no children
	Dice      Kind = "dice"  // the forum's own roll: see Faces; its child says it in words
	Files     Kind = "files" // the attachments listed under the post, which end its body
	Aside     Kind = "aside" // Arbiter's own block in an archive, never stored: what sort it is
	Badge     Kind = "badge" // Arbiter's own span on a page, never stored: its class
)

// Node is a piece of a post. It holds no markup, so whatever is built from it
// by escaping its strings is safe to show.
type Node struct {
	Kind     Kind   `json:"k,omitempty"`
	Text     string `json:"t,omitempty"`
	Attr     string `json:"a,omitempty"`
	Children []Node `json:"c,omitempty"`
	// File is the address of an attached file, in full. It is set on the Link or Image
	// that shows the file, and on the Text that counts its downloads.
	File string `json:"f,omitempty"`
}

// IsAttachment reports a node that the forum wrote for attached files. Its words are not the author's.
func (n Node) IsAttachment() bool { return n.File != "" || n.Kind == Files }

// EachFile visits, in order, the links and pictures that show attached files.
func (n Node) EachFile(visit func(Node)) {
	for _, child := range n.Children {
		if child.File == "" {
			child.EachFile(visit)
		} else if child.Kind != Text {
			visit(child)
		}
	}
}

// Faces returns what a Dice node claims was rolled, or nil if its tag is one
// that no roller could have written.
func (n Node) Faces() []int {
	if n.Kind != Dice {
		return nil
	}
	var faces []int
	for field := range strings.SplitSeq(n.Attr, ",") {
		face, err := strconv.Atoi(field)
		if err != nil {
			return nil
		}
		faces = append(faces, face)
	}
	return faces
}
