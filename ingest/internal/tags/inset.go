package tags

import (
	"strings"

	"arbiter/internal/post"
)

// inset is what the flat text leaves out but a sheet is laid out with: the title of a spoiler,
// a code block, or a quote of nobody that serves as a frame.
type inset struct {
	at   int
	node *post.Node
}

func (i inset) text() string {
	if i.node.Kind == post.Spoiler {
		return strings.TrimRight(i.node.Attr, ": ") + ":"
	}
	// Hidden text would not make the tag private from in here.
	return post.Node{Kind: post.Root, Children: i.node.Children}.TextWithout(post.Quote, post.Strike, post.Hidden)
}

// withInsets returns a part of the text with the insets that stand in it.
func (f *ownText) withInsets(part span) string {
	var text strings.Builder
	for _, i := range f.insets {
		if part.from <= i.at && i.at <= part.to {
			text.WriteString(f.text[part.from:i.at] + "\n" + strings.Map(plainRune, i.text()) + "\n")
			part.from = i.at
		}
	}
	return text.String() + f.text[part.from:part.to]
}
