package tags

import (
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/words"
)

// Prose returns the story that a post tells: the author's own words, without
// the tags and without spoilers titled as out of character.
func Prose(body post.Node, names game.TagNames) string {
	s := scanTags(withoutOOC(body), names)
	var prose strings.Builder
	at := 0
	for _, tag := range s.found {
		if at <= tag.from {
			prose.WriteString(s.text[at:tag.from] + "\n")
		}
		at = max(at, tag.to)
	}
	prose.WriteString(s.text[at:])
	return strings.TrimSpace(prose.String())
}

var oocTitles = strings.Fields("ooc off offtop offtopic оос офф оффтоп офтоп оффтопик внеигровое неигровое мастеру гму gm")

func withoutOOC(n post.Node) post.Node {
	isAside := func(word string) bool { return slices.Contains(oocTitles, word) }
	if n.Kind == post.Spoiler && slices.ContainsFunc(words.Split(n.Attr), isAside) {
		return post.Node{Kind: post.Rule}
	}
	n.Children = slices.Clone(n.Children)
	for i, child := range n.Children {
		n.Children[i] = withoutOOC(child)
	}
	return n
}
