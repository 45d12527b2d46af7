package scenario

import (
	"path/filepath"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/testkit/needs"
)

// Start returns a rulebook, and a cast as it prepares it. rules is a built-in
// name or a file; both paths start from the project's root.
func Start(tb testing.TB, rules, cast string) (*adjudicate.Rulebook, game.State) {
	tb.Helper()
	root := needs.Root(tb)
	book := openRules(tb, root, rules)
	return book, game.State{Cast: book.Prepare(openCast(tb, filepath.Join(root, cast)))}
}

// ByGM is the GM's declaration for an actor, as the first tag of post 1.
func ByGM(kind game.TagKind, actor, text string) game.Declaration {
	return game.Declaration{
		Tag:    game.Tag{Reading: game.Reading{Kind: kind, Actor: actor, Text: text}},
		Source: "p1.1", Author: game.Author{Name: "GM", GM: true},
	}
}
