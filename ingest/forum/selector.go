package forum

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// selector is a list of choices, "a || b", tried in order. A nil one finds nothing.
type selector []choice

// choice is a CSS selector, an attribute, or both: "a.next @href".
type choice struct {
	css  cascadia.SelectorGroup
	attr string
}

var trailingAttr = regexp.MustCompile(`@([\w:-]+)$`)

func compileSelector(text string) (selector, error) {
	var compiled selector
	for part := range strings.SplitSeq(text, "||") {
		var c choice
		part = strings.TrimSpace(part)
		if found := trailingAttr.FindStringSubmatch(part); found != nil {
			c.attr, part = strings.ToLower(found[1]), strings.TrimSpace(strings.TrimSuffix(part, found[0]))
		}
		if part != "" || c.attr == "" {
			var err error
			if c.css, err = cascadia.ParseGroup(part); err != nil {
				return nil, err
			}
		}
		compiled = append(compiled, c)
	}
	return compiled, nil
}

func (s selector) matches(n *html.Node) bool {
	for _, c := range s {
		if c.css.Match(n) {
			return true
		}
	}
	return false
}

// scope is the elements that selectors may find, in the page's order. The
// first is the post or row that a bare "@attr" speaks of.
type scope []*html.Node

// scopeOf lists root and the elements under it. It lists those that closed matches, but not what they hold.
func scopeOf(root *html.Node, closed selector) (all scope, tops []*html.Node) {
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		all = append(all, n)
		if n != root && closed.matches(n) {
			tops = append(tops, n)
			return
		}
		for child := n.FirstChild; child != nil; child = child.NextSibling {
			if child.Type == html.ElementNode {
				walk(child)
			}
		}
	}
	walk(root)
	return all, tops
}

// match is an element found, with the attribute that was asked of it.
type match struct {
	node *html.Node
	attr string
}

func (in scope) all(s selector) iter.Seq[match] {
	return func(yield func(match) bool) {
		for _, c := range s {
			for i, n := range in {
				if c.css == nil && i > 0 {
					break
				}
				if (c.css == nil || c.css.Match(n)) && (c.attr == "" || attr(n, c.attr) != "") && !yield(match{n, c.attr}) {
					return
				}
			}
		}
	}
}

func (in scope) first(s selector) (match, bool) {
	for m := range in.all(s) {
		return m, true
	}
	return match{}, false
}

func (in scope) has(s selector) bool {
	_, found := in.first(s)
	return found
}

// value returns the first value found that is not empty.
func (in scope) value(s, without selector) string {
	for m := range in.all(s) {
		if value := m.value(without); value != "" {
			return value
		}
	}
	return ""
}

// value is the attribute asked for, or else the element's words.
func (m match) value(without selector) string {
	if m.attr != "" {
		return strings.TrimSpace(attr(m.node, m.attr))
	}
	return wordsOf(m.node, func(n *html.Node) (string, bool) { return "", without.matches(n) })
}

// link is the attribute asked for, or else where the element or a link in it leads.
func (m match) link() string {
	if m.attr != "" {
		return m.value(nil)
	}
	if href := attr(m.node, "href"); href != "" {
		return href
	}
	for n := range m.node.Descendants() {
		if n.DataAtom == atom.A {
			return attr(n, "href")
		}
	}
	return ""
}

// wordsOf returns an element's text on one line. Where replace says so, its words stand for an inner element's.
func wordsOf(root *html.Node, replace func(*html.Node) (string, bool)) string {
	var out strings.Builder
	var walk func(*html.Node)
	walk = func(parent *html.Node) {
		for n := parent.FirstChild; n != nil; n = n.NextSibling {
			switch {
			case n.Type == html.TextNode:
				out.WriteString(n.Data)
			case n.DataAtom == atom.Br:
				out.WriteByte(' ')
			case n.Type == html.ElementNode && n.DataAtom != atom.Script && n.DataAtom != atom.Style:
				if words, ok := replace(n); ok {
					out.WriteString(words)
				} else {
					walk(n)
				}
			}
		}
	}
	walk(root)
	return strings.Join(strings.Fields(out.String()), " ")
}

func attr(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func mustSelector(text string) selector {
	compiled, err := compileSelector(text)
	if err != nil {
		panic(err)
	}
	return compiled
}

func hasAttr(n *html.Node, name string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}
