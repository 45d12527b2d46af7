// Package css finds elements with goquery, by the selectors that profiles and settings are written
// in.
package css

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// Selector is a list of choices, "a || b", tried in order. A nil one finds nothing.
type Selector []choice

// choice is a CSS selector, an attribute, or both: "a.next @href".
type choice struct {
	css  goquery.Matcher
	attr string
}

var trailingAttr = regexp.MustCompile(`@([\w:-]+)$`)

// Compile checks the CSS itself, since goquery takes a malformed selector to match nothing.
func Compile(text string) (Selector, error) {
	var compiled Selector
	for part := range strings.SplitSeq(text, "||") {
		var c choice
		part = strings.TrimSpace(part)
		if found := trailingAttr.FindStringSubmatch(part); found != nil {
			c.attr, part = strings.ToLower(found[1]), strings.TrimSpace(strings.TrimSuffix(part, found[0]))
		}
		if part != "" || c.attr == "" {
			css, err := cascadia.Compile(part)
			if err != nil {
				return nil, err
			}
			c.css = css
		}
		compiled = append(compiled, c)
	}
	return compiled, nil
}

// MustCompile compiles a selector that is written in the code.
func MustCompile(text string) Selector {
	compiled, err := Compile(text)
	if err != nil {
		panic(err)
	}
	return compiled
}

// Matches reports whether the CSS of any choice fits the element.
func (s Selector) Matches(n *html.Node) bool {
	return slices.ContainsFunc(s, func(c choice) bool { return c.css != nil && c.css.Match(n) })
}

// Scope is the elements that selectors may find, in the page's order. The
// first is the post or row that a bare "@attr" speaks of.
type Scope struct{ *goquery.Selection }

// ScopeOf lists root and the elements under it. Those that closed matches are
// listed and returned as tops, but what they hold is left out.
func ScopeOf(root *goquery.Selection, closed Selector) (all Scope, tops *goquery.Selection) {
	all, tops = Scope{&goquery.Selection{}}, &goquery.Selection{}
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		all.Nodes = append(all.Nodes, n)
		if n != root.Get(0) && closed.Matches(n) {
			tops.Nodes = append(tops.Nodes, n)
			return
		}
		for child := n.FirstChild; child != nil; child = child.NextSibling {
			if child.Type == html.ElementNode {
				walk(child)
			}
		}
	}
	walk(root.Get(0))
	return all, tops
}

// Within is the scope of root and all that it holds.
func Within(root *goquery.Selection) Scope {
	all, _ := ScopeOf(root, nil)
	return all
}

// All yields what each choice finds, choice by choice. It looks no further than it is asked to.
func (in Scope) All(s Selector) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for _, c := range s {
			candidates := in.Nodes
			if c.css == nil {
				candidates = candidates[:1]
			}
			for i, n := range candidates {
				if c.fits(n) && !yield(Match{in.Eq(i), c.attr}) {
					return
				}
			}
		}
	}
}

func (c choice) fits(n *html.Node) bool {
	return (c.css == nil || c.css.Match(n)) && (c.attr == "" || Attr(n, c.attr) != "")
}

// Pick returns the first element found.
func (in Scope) Pick(s Selector) (Match, bool) {
	for m := range in.All(s) {
		return m, true
	}
	return Match{}, false
}

// Holds reports whether the selector finds anything.
func (in Scope) Holds(s Selector) bool {
	_, found := in.Pick(s)
	return found
}

// Value returns the first value found that is not empty.
func (in Scope) Value(s, without Selector) string {
	for m := range in.All(s) {
		if value := m.Value(without); value != "" {
			return value
		}
	}
	return ""
}
