package css

import (
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Match is an element found, with the attribute that was asked of it.
type Match struct {
	*goquery.Selection
	Wanted string
}

// Value is the attribute asked for, or else the element's text, less the elements that without finds.
func (m Match) Value(without Selector) string {
	if m.Wanted != "" {
		return strings.TrimSpace(m.AttrOr(m.Wanted, ""))
	}
	return TextOf(m.Get(0), func(n *html.Node) (string, bool) { return "", without.Matches(n) })
}

// Link is the attribute asked for, or else where the element or a link in it leads.
func (m Match) Link() string {
	if m.Wanted != "" {
		return m.Value(nil)
	}
	if href := m.AttrOr("href", ""); href != "" {
		return href
	}
	return m.FindMatcher(firstAnchor).AttrOr("href", "")
}

var firstAnchor = goquery.Single("a")

// Line returns an element's text on one line. goquery's Text would glue words
// together across <br>, and take in scripts.
func Line(n *html.Node) string {
	return TextOf(n, func(*html.Node) (string, bool) { return "", false })
}

// TextOf is like Line, but where replace says so, its words stand for an inner element's.
func TextOf(root *html.Node, replace func(*html.Node) (string, bool)) string {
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

// Attr returns an attribute of a bare node, or "".
func Attr(n *html.Node, name string) string {
	for _, attr := range n.Attr {
		if attr.Key == name {
			return attr.Val
		}
	}
	return ""
}
