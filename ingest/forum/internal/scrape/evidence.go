package scrape

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/digits"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

var (
	stubWords   = regexp.MustCompile(`(?i)delet|removed|ignor|hidden|moderat|удал[её]н|игнор|скрыт|модерац`)
	advertWords = regexp.MustCompile(`(?i)sponsor|advert|\bads?\b|adsbygoogle|реклам|спонсор`)
)

// isDummy reports whether what looks like a post is an advert, or the stub of a deleted or hidden one.
func (d *Document) isDummy(p parts) bool {
	if p.id == "0" {
		return true
	}
	element := p.head.Get(0)
	label := css.Attr(element, "class")
	if p.body == nil {
		label += " " + css.Line(element)
	}
	return stubWords.MatchString(label) || advertWords.MatchString(label+" "+d.authorOf(p.head))
}

// checkSkipped is an error where an element that lacks an id or a body has the other signs of a member's post.
func (d *Document) checkSkipped(p parts) error {
	switch {
	case d.isDummy(p):
	case p.body == nil && digits.Only(p.id) && d.authorOf(p.head) != "":
		return d.unreadPost(p, "body")
	case p.body != nil && d.authorID(p.head) != "":
		return d.unreadPost(p, "post_id")
	}
	return nil
}

// checkMissed looks outside the posts for more of them: an element of their kind, beside them
// or with an anchor like theirs, that has an author.
func (d *Document) checkMissed(read map[string]bool) error {
	type kind struct {
		name, stem string
		parent     *html.Node
	}
	isPost, kinds := map[*html.Node]bool{}, []kind{}
	for _, n := range d.Posts.Nodes {
		isPost[n] = true
		if k := (kind{n.Data, idStem(n), n.Parent}); len(kinds) == 0 || kinds[len(kinds)-1] != k {
			kinds = append(kinds, k)
		}
	}
	for i, n := range d.Frame.Nodes {
		hasAnchor := slices.ContainsFunc(kinds, func(k kind) bool { return k.name == n.Data && k.stem != "" && k.stem == idStem(n) })
		isBeside := slices.ContainsFunc(kinds, func(k kind) bool { return k.name == n.Data && k.parent == n.Parent })
		if !hasAnchor && !isBeside || isPost[n] {
			continue
		}
		p := d.partsOf(d.Frame.Eq(i))
		isWrapper := slices.ContainsFunc(p.head.Nodes, func(inner *html.Node) bool { return isPost[inner] })
		hasWords := p.body != nil && strings.TrimSpace(p.body.Text()) != ""
		if (hasAnchor || hasWords) && !isWrapper && !read[p.id] && d.authorOf(p.head) != "" && !d.isDummy(p) {
			return d.unreadPost(p, "post")
		}
	}
	return nil
}

// unreadPost is a kind of ErrUnknownLayout.
func (d *Document) unreadPost(p parts, missing string) error {
	words := msg.Excerpt(css.Line(p.head.Get(0)), 60)
	return msg.Err("forum.unread_post", "url", NameOf(d.From), "words", words, "missing", missing, "cause", ErrUnknownLayout)
}

// spillsOver spots a post that closed its body and opened another, which leaves the tags balanced:
// bare words follow its body, and no other post's.
func (d *Document) spillsOver(p parts) bool {
	isAlsoFollowed := func(other parts) bool {
		return other.body != nil && other.body != p.body && d.hasWordsAfter(other.body.Get(0))
	}
	return len(d.parts) > 1 && d.hasWordsAfter(p.body.Get(0)) && !slices.ContainsFunc(d.parts, isAlsoFollowed)
}

func (d *Document) hasWordsAfter(body *html.Node) bool {
	n := body.NextSibling
	for n != nil && n.Type == html.TextNode && !isWords(n) {
		n = n.NextSibling
	}
	if n == nil || n.Type != html.ElementNode {
		return isWords(n)
	}
	isBare := n.Data == body.Data && len(n.Attr) == 0 && d.RoleOf(n) == post.Text
	if !isBare || strings.HasPrefix(css.Line(n), "__") { // a rule of underscores heads a signature
		return false
	}
	return slices.ContainsFunc(slices.Collect(n.ChildNodes()), isWords)
}

func isWords(n *html.Node) bool {
	return n != nil && n.Type == html.TextNode && strings.TrimSpace(n.Data) != ""
}
