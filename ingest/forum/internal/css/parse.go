package css

import (
	"bytes"
	"errors"
	"slices"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// MostTags bounds the memory that a page takes as a tree.
const MostTags = 500_000

var ErrTooManyTags = errors.New("too many tags")

// ParseHTML survives a post nested deeper than the parser allows, which would
// otherwise make its whole page unreadable.
func ParseHTML(text []byte) (*goquery.Document, error) {
	if bytes.Count(text, []byte("<")) > MostTags {
		return nil, ErrTooManyTags
	}
	tree, err := goquery.NewDocumentFromReader(bytes.NewReader(text))
	if err != nil {
		return goquery.NewDocumentFromReader(bytes.NewReader(withoutDeepTags(text)))
	}
	return tree, nil
}

const deepestKept = 150

// unpaired are the tags that need no end tag.
var unpaired = []atom.Atom{
	atom.Br, atom.Hr, atom.Img, atom.Input, atom.Meta, atom.Link, atom.Wbr, atom.Source, atom.Col, atom.P, atom.Option,
}

// withoutDeepTags leaves out the tags nested deeper than deepestKept, and keeps their text.
func withoutDeepTags(text []byte) []byte {
	var out []byte
	var open []string
	tokens := html.NewTokenizer(bytes.NewReader(text))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		start := len(out)
		out = append(out, tokens.Raw()...)
		name, _ := tokens.TagName()
		isTag := kind == html.StartTagToken || kind == html.EndTagToken
		if !isTag || slices.Contains(unpaired, atom.Lookup(name)) {
			continue
		}
		depth := len(open)
		if kind == html.StartTagToken {
			open = append(open, string(name))
		}
		for i := depth - 1; kind == html.EndTagToken && i >= max(0, depth-deepestKept); i-- {
			if open[i] == string(name) {
				open, depth = open[:i], i
				break
			}
		}
		if depth >= deepestKept {
			out = out[:start]
		}
	}
	return out
}
