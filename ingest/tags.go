package ingest

import (
	"arbiter/ingest/internal/tags"
	"arbiter/internal/game"
	"arbiter/internal/post"
)

// Tags returns the tags among the author's own words, in order. One that
// cannot be ruled as written is returned too, with its Flaw.
func Tags(body post.Node, names game.TagNames) []game.Tag { return tags.Find(body, names) }

// Prose returns the story that a post tells: the author's own words, without
// the tags and without spoilers titled as out of character.
func Prose(body post.Node, names game.TagNames) string { return tags.Prose(body, names) }

// Marked lists what a post's author has set apart, where a player with no tag may have put an attempt.
func Marked(body post.Node) []game.Marked { return tags.Marked(body) }

// Excised is a tag taken out of its post.
type Excised = tags.Excised

// Excise returns the post with each of its tags replaced. replace is called at
// most once, with the tags in the order of Tags, and returns the nodes for each.
func Excise(body post.Node, names game.TagNames, replace func([]Excised) [][]post.Node) post.Node {
	return tags.Excise(body, names, replace)
}

// SameTag reports whether two tags say the same, spacing aside.
func SameTag(a, b game.Tag) bool { return tags.SameTag(a, b) }

// Match returns, for each tag now in an edited post, the index of the tag that
// it continues, or -1 for a new one.
func Match(before, after []game.Tag) []int { return tags.Match(before, after) }
