package post

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Hash tells a post's versions apart. The white space that a page's HTML is laid out with does
// not count, nor what the forum says of an attachment. The files listed under the post follow a "+".
func Hash(body Node) string {
	hash := digest(appendNode(make([]byte, 0, 4096), &body, false))
	if last := len(body.Children) - 1; last >= 0 && body.Children[last].Kind == Files {
		var files []byte
		body.Children[last].EachFile(func(n Node) { files = append(append(files, n.File...), 0) })
		hash += "+" + digest(files)
	}
	return hash
}

// SaysTheSame reports whether a body, whose Hash is now, is no edit of the one that had the hash was.
// The files listed under it may differ, and was may date from before attachments were told from words.
func SaysTheSame(was, now string, body Node) bool {
	was, _, _ = strings.Cut(was, "+")
	now, _, _ = strings.Cut(now, "+")
	return was == now || was == digest(appendNode(nil, &body, true))
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

func appendNode(out []byte, n *Node, filesAsWords bool) []byte {
	if n.Kind == Files {
		return out
	}
	if n.File != "" && !filesAsWords {
		return append(append(append(out, 4), n.File...), 3)
	}
	if n.Kind != Text {
		out = append(append(append(append(out, 1), n.Kind...), 2), n.Attr...)
		out = append(out, 2)
	}
	for i := range len(n.Text) {
		if c := n.Text[i]; c > ' ' {
			out = append(out, c)
		} else if len(out) > 0 && out[len(out)-1] > ' ' {
			out = append(out, ' ')
		}
	}
	for i := range n.Children {
		out = appendNode(out, &n.Children[i], filesAsWords)
	}
	if n.Kind != Text {
		out = append(out, 3)
	}
	return out
}
