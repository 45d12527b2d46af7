package typed

import (
	"regexp"
	"strings"

	"arbiter/internal/post"
)

var typedStrike = regexp.MustCompile(`(?is)\[s\].*?\[/s\]|\[strike\].*?\[/strike\]|\[del\].*?\[/del\]`)

// mostTypedStrikes bounds the work, as mostMaskFields does.
const mostTypedStrikes = 100

// WithTypedStrikes strikes what stands between [s] and [/s] on a board that
// shows those as typed: the player has taken the words back all the same.
func WithTypedStrikes(root post.Node) post.Node {
	if !mayStrike(&root) {
		return root
	}
	leaves, joined, ends := ownText(&root)
	spans := typedStrike.FindAllStringIndex(joined, mostTypedStrikes)
	start := 0
	for i, leaf := range leaves {
		var pieces []post.Node
		for _, span := range spans {
			from, to := max(span[0], start), min(span[1], ends[i])
			if leaf.Kind == post.Text && from < to {
				pieces = append(pieces, post.Node{Text: joined[start:from]}, post.Node{
					Kind: post.Strike, Children: []post.Node{{Text: joined[from:to]}},
				})
				start = to
			}
		}
		if pieces != nil {
			*leaf = post.Node{Kind: post.Root, Children: append(pieces, post.Node{Text: joined[start:ends[i]]})}
		}
		start = ends[i]
	}
	root.Children = pruned(spliced(root.Children))
	return root
}

func mayStrike(n *post.Node) bool {
	for text := n.Text; ; {
		_, after, found := strings.Cut(text, "[/")
		if !found {
			break
		}
		if text = after; text != "" && strings.IndexByte("sSdD", text[0]) >= 0 {
			return true
		}
	}
	for i := range n.Children {
		if mayStrike(&n.Children[i]) {
			return true
		}
	}
	return false
}

// spliced puts the pieces of each split leaf in its place.
func spliced(nodes []post.Node) (flat []post.Node) {
	for _, n := range nodes {
		if n.Kind == post.Root {
			flat = append(flat, n.Children...)
			continue
		}
		n.Children = spliced(n.Children)
		flat = append(flat, n)
	}
	return flat
}
