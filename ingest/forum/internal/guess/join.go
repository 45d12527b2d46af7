package guess

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// Choices parts a selector into those that are tried in turn.
func Choices(selector string) (choices []string) {
	for choice := range strings.SplitSeq(selector, "||") {
		if choice = strings.TrimSpace(choice); choice != "" {
			choices = append(choices, choice)
		}
	}
	return choices
}

// Either is the reverse of Choices.
func Either(choices []string) string { return strings.Join(choices, " || ") }

// accounts returns the selector of the authors' profiles, or "" unless each name is a link to one.
func (p part) accounts() string {
	isPlain := func(e *element) bool {
		return e != nil && (e.DataAtom != atom.A || !linksToProfile(e))
	}
	if slices.ContainsFunc(p.found, isPlain) {
		return ""
	}
	return strings.ReplaceAll(p.name, " || ", " @href || ") + " @href"
}

// joined reads an opening post by its own selectors, and the replies by theirs.
func joined(opening, replies map[string]string) map[string]string {
	both, post := maps.Clone(replies), opening["post"]
	both["post"] = post + ", " + replies["post"]
	within := func(name string) (choices []string) {
		for _, choice := range Choices(opening[name]) {
			choices = append(choices, post+" "+choice)
		}
		return choices
	}
	for _, name := range []string{"author", "body", "time"} {
		if opening[name] != replies[name] && replies[name] != "" {
			both[name] = Either(append(within(name), replies[name]))
		}
	}
	delete(both, "author_id")
	if opening["author_id"] != "" && replies["author_id"] != "" {
		both["author_id"] = Either(append(within("author_id"), replies["author_id"]))
	}
	switch opening["post_id"] {
	case replies["post_id"]:
	case ByWords:
		both["post_id"] = Either([]string{replies["post_id"], ByWords})
	default:
		both["post_id"] = Either(append(within("post_id"), replies["post_id"]))
	}
	for _, name := range []string{"quote", "signature"} {
		if selector := cmp.Or(replies[name], opening[name]); selector != "" {
			both[name] = selector
		}
	}
	return both
}
