package tags

import (
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/post"
)

// Marked lists, in order, what the author has put in bold, in colour, under a spoiler or in hidden text.
func Marked(n post.Node) (all []game.Marked) {
	switch n.Kind {
	case post.Quote, post.Code, post.Strike:
		return nil
	case post.Bold, post.Color, post.Underline, post.Italic, post.Spoiler, post.Hidden:
		text := strings.TrimSpace(post.Node{Kind: post.Paragraph, Children: n.Children}.OwnText())
		if text == "" {
			return nil
		}
		hidden := n.Kind == post.Hidden
		return []game.Marked{{Text: text, Aside: hidden || n.Kind == post.Spoiler, Private: hidden || n.Holds(post.Hidden)}}
	}
	for _, child := range n.Children {
		all = append(all, Marked(child)...)
	}
	return all
}
