package scrape

import (
	"strings"

	"github.com/PuerkitoBio/goquery"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/typed"
	"arbiter/internal/post"
)

func (d *Document) readBody(body *goquery.Selection) (post.Node, bool) {
	if d.Scripts {
		typed.RestoreBoardTags(body)
	}

	root, tooLong := post.FromHTML(body.Get(0), post.Markup{Role: d.RoleOf, Smilies: d.Smilies, Attached: d.attached, Resolve: d.absolute})
	if d.Scripts {
		root = typed.WithDice(typed.WithMask(root), d.From.Board.DiceMultiplier)
	}
	return typed.WithTypedStrikes(root), tooLong
}

// FragmentReader returns what reads the HTML of single posts, as a JSON engine sends them.
func FragmentReader(engine string, from Source) (func(string) (post.Node, bool), error) {
	p, err := profile.Of(engine).With(from.Board.Selectors)
	if err != nil {
		return nil, err
	}
	d := &Document{Profile: p, From: from, base: AddressOf(from)}
	return func(fragment string) (post.Node, bool) {
		tree, err := css.ParseHTML(joinSurrogates([]byte("<body>" + fragment)))
		if err != nil {
			return post.Node{Kind: post.Root}, true
		}
		return d.readBody(tree.Selection)
	}, nil
}

// PlainText returns the text of a title or a name that may hold markup.
func PlainText(fragment string) string {
	tree, err := goquery.NewDocumentFromReader(strings.NewReader(fragment))
	if err != nil {
		return fragment
	}
	return css.Line(tree.Get(0))
}
