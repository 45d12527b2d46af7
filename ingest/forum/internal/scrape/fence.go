package scrape

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/digits"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// fence keeps each post's markup to itself. Where all of it is well nested the tree stands. Otherwise the
// page is parsed again without the bodies, and each body alone. Where it cannot be told which words are a
// post's own, the error names the post.
func (d *Document) fence(text string) error {
	m := markup{text, scanTags(text)}
	all, mayNest := d.stretches(m)
	isSound := true
	for i, s := range all {
		end, ok := d.bodyEnd(m, all, i)
		if host := d.forger(m, all, i, end); host >= 0 {
			return d.tangled(m, all, host)
		}
		isMended := !s.isSound || end != s.bodyEnd
		if !ok || isMended && !d.keepsQuotes(m, s.body, end) {
			return d.tangled(m, all, i)
		}
		closedTheFrame := s.excess < 0 && len(d.parts) < len(all)
		all[i].bodyEnd, isSound = end, isSound && !isMended && !closedTheFrame
	}
	if !isSound {
		if lost := d.parseApart(m, all); lost >= 0 {
			return d.tangled(m, all, lost)
		}
	}
	if mayNest || !isSound {
		return d.quoteInnerPosts()
	}
	return nil
}

// forger returns the post to blame where the nth may have been written inside another, or -1.
// Such a post is followed by its host's end tags, so its stretch closes too much.
func (d *Document) forger(m markup, all []stretch, n, end int) int {
	s := all[n]
	closesAHost := n > 0 && s.excess <= -m.depth(m.tags[s.body].name, s.open, s.body+1)
	switch {
	case s.excess >= 0:
		return -1
	case s.nests:
		return n
	case n > 0 && all[n-1].excess > 0 && end != s.bodyEnd:
		return n - 1
	case closesAHost && !isBefore(d.readAlone(m, all, n-1).id, d.readAlone(m, all, n).id):
		return n - 1
	case closesAHost && (n+1 < len(all) || end != s.bodyEnd):
		return n
	}
	return -1
}

// bodyEnd finds the tag with which the theme, and not the author, closed a post's body.
func (d *Document) bodyEnd(m markup, all []stretch, n int) (end int, ok bool) {
	s := all[n]
	name, counted := m.tags[s.body].name, s.bodyEnd
	if counted < 0 {
		counted = s.limit
	}
	for i := s.body + 1; i < counted; i++ {
		if m.runsOver(i, name) {
			return 0, false
		}
	}
	if s.excess == 0 {
		return s.bodyEnd, s.bodyEnd >= 0
	}
	// The seams of the page's other posts show what the theme puts after a body.
	known := map[seam]bool{}
	for _, other := range all[max(0, n-nearbyPosts):min(len(all), n+nearbyPosts)] {
		if other.excess == 0 && other.bodyEnd >= 0 {
			known[d.seamAt(m, other, other.bodyEnd)] = true
		}
	}
	// A theme may be unbalanced itself, so a count that is off does not yet blame the post.
	mayBeTheme := s.bodyEnd >= 0 && !d.seamAt(m, s, s.bodyEnd).isLoose
	if s.bodyEnd >= 0 {
		at := d.seamAt(m, s, s.bodyEnd)
		if known[at] && at.next != "" || mayBeTheme && s.excess < 0 && !d.holdsQuote(m, s.body, s.bodyEnd, "") {
			return s.bodyEnd, true
		}
	}
	// The theme's end tag is one from which the rest of the stretch closes just what the theme opened.
	depth := 0
	for i := s.body + 1; i < s.limit && (s.excess < 0 || i < counted); i++ {
		if m.tags[i].name != name {
			continue
		}
		if m.tags[i].step < 0 && depth == s.excess {
			if at := d.seamAt(m, s, i); known[at] || !at.isLoose && at.next == "" {
				return i, true
			} else if !at.isLoose {
				break
			}
		}
		depth += m.tags[i].step
	}
	isLast := s.limit == len(m.tags)
	return s.bodyEnd, mayBeTheme && s.excess > 0 && (s.isSound || isLast || m.closer(s.open, s.limit) >= 0)
}

// nearbyPosts is how many posts on either side are asked what the theme looks like.
const nearbyPosts = 25

// A seam is what follows a body, up to the first box that the theme has named.
type seam struct {
	closers int
	// next is that box, or "" if the post ends first.
	next string
	// isLoose is set where words or a quote come first, as they do after a stray end tag.
	isLoose bool
}

var boxTags = []string{"div", "table", "tr", "td", "ul", "ol", "li", "dl", "dd", "footer", "aside", "section", "article", "form", "a"}

func (d *Document) seamAt(m markup, s stretch, end int) (at seam) {
	name := m.tags[s.open].name
	depth := m.depth(name, s.open, s.body+1)
	for i := end; i < s.limit; i++ {
		t := m.tags[i]
		if t.step < 0 {
			at.closers++
		}
		if t.step > 0 {
			n := m.element(i)
			kind, class := d.kindOf(n), css.Attr(n, "class")
			if kind != post.Dropped && (isSetApart(kind) || kind == post.Spoiler) {
				return seam{isLoose: true}
			}
			if class+idStem(n) != "" && slices.Contains(boxTags, t.name) {
				at.next = t.name + "." + class
				return at
			}
		}
		if t.name == name {
			depth += t.step
		}
		if depth <= 0 && s.excess >= 0 {
			break
		}
		if m.wordsAfter(i) && depth > min(0, s.excess) {
			return seam{isLoose: true}
		}
		if depth <= min(0, s.excess) {
			break
		}
	}
	return at
}

// kindOf tells an element's part in a post.
func (d *Document) kindOf(n *html.Node) post.Kind {
	kind := d.RoleOf(n)
	switch {
	case kind == post.Text && n.DataAtom == atom.Blockquote:
		return post.Quote
	case kind == post.Text && (n.DataAtom == atom.Pre || n.DataAtom == atom.Code):
		return post.Code
	}
	return kind
}

// isSetApart reports whether a block's words count for less than the author's own, or are private.
func isSetApart(kind post.Kind) bool {
	return kind == post.Quote || kind == post.Code || kind == post.Hidden || kind == post.Dropped
}

// holdsQuote reports whether a block that is set apart starts between two tags; with a name, one which that end tag could close.
func (d *Document) holdsQuote(m markup, from, to int, name string) bool {
	for n := range parseAlone(m.text[m.tags[from].end:m.tags[to].start]).Descendants() {
		if n.Type == html.ElementNode && (name == "" || n.Data == name) && isSetApart(d.kindOf(n)) {
			return true
		}
	}
	return false
}

// keepsQuotes reports whether an unbalanced body still shows where its quotes end. After a stray end tag
// a quote may have closed too soon, and one left open takes in the author's words.
func (d *Document) keepsQuotes(m markup, body, end int) bool {
	for name, place := range m.strays(body+1, end) {
		stray, _ := slices.BinarySearchFunc(m.tags, place, func(t tag, place int) int { return t.start - place })
		if d.holdsQuote(m, body, stray, name) {
			return false
		}
	}
	last := parseAlone(m.text[m.tags[body].end:m.tags[end].start] + "<wbr>")
	for last.LastChild != nil {
		if last = last.LastChild; last.Type == html.ElementNode && isSetApart(d.kindOf(last)) {
			return false
		}
	}
	return true
}

// parseAlone returns a node that holds a body's content.
func parseAlone(content string) *html.Node {
	tree, err := css.ParseHTML([]byte("<!DOCTYPE html><body>" + content))
	if err != nil {
		return &html.Node{}
	}
	return tree.Get(0).LastChild.LastChild
}

const bodyMark = "arbiter-body "

// parseApart replaces the tree. It returns the post after which the frame went astray, or -1.
func (d *Document) parseApart(m markup, all []stretch) int {
	var frame strings.Builder
	from := 0
	for i, s := range all {
		frame.WriteString(m.text[from:m.tags[s.body].end] + "<!--" + bodyMark + strconv.Itoa(i) + "-->")
		from = m.tags[s.bodyEnd].start
	}
	tree, err := css.ParseHTML([]byte(frame.String() + m.text[from:]))
	if err != nil {
		return 0
	}
	_, posts := css.ScopeOf(tree.Selection, d.Find["post"])
	next := 0
	for _, element := range posts.Nodes {
		for mark := range element.Descendants() {
			if mark.Type != html.CommentNode || mark.Data != bodyMark+strconv.Itoa(next) || next == len(all) {
				continue
			}
			content := parseAlone(m.text[m.tags[all[next].body].end:m.tags[all[next].bodyEnd].start])
			for _, child := range slices.Collect(content.ChildNodes()) {
				content.RemoveChild(child)
				mark.Parent.InsertBefore(child, mark)
			}
			mark.Parent.RemoveChild(mark)
			next++
			break
		}
	}
	if next < len(all) {
		return max(0, next-1)
	}
	d.Tree = tree
	d.findPosts()
	return -1
}

// quoteInnerPosts makes a quote of a post that stands in another's body. One that stands beside the body,
// or whose id falls between its host's and the next post's, may be a real post that was swallowed.
func (d *Document) quoteInnerPosts() error {
	for i, host := range d.parts {
		if host.body == nil {
			continue
		}
		_, beside := css.ScopeOf(host.head.First(), d.Find["post"])
		for _, element := range beside.EachIter() {
			isInBody := element.IsSelection(host.body) || host.body.Contains(element.Get(0))
			guest := d.partsOf(element)
			isReply := d.mayThread() && (!digits.Only(guest.id) || !digits.Only(host.id) || isBefore(host.id, guest.id))
			if !isInBody && !isReply && guest.body != nil && !guest.body.IsSelection(host.body) {
				return d.brokenPost(host)
			}
		}
		_, inner := css.ScopeOf(host.body, d.Find["post"])
		for _, element := range inner.EachIter() {
			guest := d.partsOf(element)
			if guest.body == nil || guest.id == "" {
				continue
			}
			if isBefore(host.id, guest.id) && (i+1 == len(d.parts) || isBefore(guest.id, d.parts[i+1].id)) {
				return d.brokenPost(host)
			}
			element.WrapNode(&html.Node{Type: html.ElementNode, Data: "blockquote", DataAtom: atom.Blockquote})
		}
	}
	return nil
}

// isBefore orders ids as numbers.
func isBefore(a, b string) bool { return len(a) < len(b) || len(a) == len(b) && a < b }

func (d *Document) tangled(m markup, all []stretch, n int) error {
	return d.brokenPost(d.readAlone(m, all, n))
}

// readAlone finds the parts of the nth post, with no other before it.
func (d *Document) readAlone(m markup, all []stretch, n int) parts {
	s := all[n]
	alone := m.text[:m.tags[all[0].open].start] + m.text[m.tags[s.open].start:m.tags[s.limit-1].end]
	if tree, err := css.ParseHTML([]byte(alone)); err == nil {
		_, posts := css.ScopeOf(tree.Selection, d.Find["post"])
		for _, element := range posts.EachIter() {
			if p := d.partsOf(element); p.body != nil {
				return p
			}
		}
	}
	return d.parts[min(n, len(d.parts)-1)]
}

func (d *Document) brokenPost(p parts) error {
	return msg.Err("forum.broken_post", "url", NameOf(d.From), "id", p.id, "author", d.authorOf(p.head))
}
