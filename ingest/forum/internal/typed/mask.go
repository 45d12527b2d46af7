// Package typed carries out the tags that a board serves just as they were typed: dice, masks and
// strikes.
package typed

import (
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"arbiter/internal/idle"
	"arbiter/internal/post"
)

// RestoreBoardTags puts back the brackets of a tag that an administrator has
// registered, so that [action] stays readable on a board that styles it.
func RestoreBoardTags(body *goquery.Selection) {
	for _, element := range body.FindMatcher(boardTags).EachIter() {
		for class := range strings.FieldsSeq(element.AttrOr("class", "")) {
			name, ok := strings.CutPrefix(class, "custom_tag_")
			if !ok {
				continue
			}
			opening := name
			if value := element.AttrOr("data-value", ""); value != "" {
				opening += "=" + value
			}
			element.PrependNodes(&html.Node{Type: html.TextNode, Data: "[" + opening + "]"})
			element.AppendNodes(&html.Node{Type: html.TextNode, Data: "[/" + name + "]"})
		}
	}
}

var boardTags = cascadia.MustCompile("[class*=custom_tag_]")

var (
	// maskFields has the mask's name for its group.
	maskFields = idle.Regexp(`(?is)\[nick?\](.*?)\[/nick?\]|\[sta(?:tus)?\].*?\[/sta(?:tus)?\]|\[(?:icon|ava)\].*?\[/(?:icon|ava)\]|` +
		`\[(?:sign|sgn|signature)\].*?\[/(?:sign|sgn|signature)\]`)
	// layoutTags are obeyed only by a browser.
	layoutTags = regexp.MustCompile(`(?i)\[/?(?:mask|indent|hideprofile|float|block)(?:=[^\[\]]*)?\]`)
)

// mostMaskFields bounds the work: after an unclosed field, each search runs to the end of the post.
const mostMaskFields = 16

// WithMask turns the first name that the post wears into a Mask node, and
// drops the mask's other fields: a tag in its signature is no declaration.
func WithMask(root post.Node) post.Node {
	name := cutOut(&root, maskFields(), mostMaskFields)
	cutOut(&root, layoutTags, -1)
	if name != "" {
		root.Children = append(root.Children, post.Node{Kind: post.Mask, Attr: name})
	}
	return root
}

// cutOut removes matches from the author's own text, and returns the first group that any has.
func cutOut(root *post.Node, pattern *regexp.Regexp, limit int) (group string) {
	leaves, joined, ends := ownText(root)
	cuts := pattern.FindAllStringSubmatchIndex(joined, limit)
	if cuts == nil {
		return ""
	}
	for _, cut := range cuts {
		if len(cut) > 2 && cut[2] >= 0 && group == "" {
			group = strings.TrimSpace(joined[cut[2]:cut[3]])
		}
	}
	start := 0
	for i, leaf := range leaves {
		for len(cuts) > 0 && cuts[0][1] <= start {
			cuts = cuts[1:]
		}
		if len(cuts) > 0 && cuts[0][0] < ends[i] {
			*leaf = post.Node{Text: outside(joined, start, ends[i], cuts)}
		}
		start = ends[i]
	}
	root.Children = pruned(root.Children)
	return group
}

// ownText joins the author's own leaves, since formatting may fall inside a
// typed tag, and tells where in the text each ends.
func ownText(root *post.Node) (leaves []*post.Node, joined string, ends []int) {
	var text strings.Builder
	leaves = ownLeaves(nil, root)
	for _, leaf := range leaves {
		if leaf.Kind == post.Text {
			text.WriteString(leaf.Text)
		} else {
			text.WriteByte(' ')
		}
		ends = append(ends, text.Len())
	}
	return leaves, text.String(), ends
}

// ownLeaves lists the text, images and breaks outside quotes and code.
func ownLeaves(leaves []*post.Node, n *post.Node) []*post.Node {
	switch n.Kind {
	case post.Quote, post.Code:
	case post.Text, post.Image, post.Break:
		return append(leaves, n)
	default:
		for i := range n.Children {
			leaves = ownLeaves(leaves, &n.Children[i])
		}
	}
	return leaves
}

// outside returns what the cuts leave of text[start:end].
func outside(text string, start, end int, cuts [][]int) string {
	var kept strings.Builder
	for _, cut := range cuts {
		if cut[0] >= end {
			break
		}
		kept.WriteString(text[start:max(start, cut[0])])
		start = min(cut[1], end)
	}
	return kept.String() + text[start:end]
}

// pruned drops empty text, and the formatting that held nothing else.
func pruned(nodes []post.Node) []post.Node {
	var kept []post.Node
	for _, n := range nodes {
		hadChildren := len(n.Children) > 0
		n.Children = pruned(n.Children)
		if n.Kind == post.Text && n.Text == "" || hadChildren && n.Children == nil && n.Kind != post.Cell {
			continue
		}
		kept = append(kept, n)
	}
	return kept
}
