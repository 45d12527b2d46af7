package doctor

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/dates"
	"arbiter/ingest/forum/internal/digits"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
)

var (
	plainClass     = regexp.MustCompile(`^[a-zA-Z][a-zA-Z_-]*$`)
	numberedID     = regexp.MustCompile(`^([a-zA-Z_-]+)\d+$`)
	authorClass    = regexp.MustCompile(`(?i)author|user|name|poster|nick|member`)
	notAuthorClass = regexp.MustCompile(`(?i)title|rank|info|count|avatar`)
	nextWords      = regexp.MustCompile(`(?i)^(next( page)?|след\.?|следующая( страница)?|далее|дальше|впер[её]д)? ?[>›»→]?$`)
)

// textSizes measures a page, to find its posts without a profile.
type textSizes struct {
	// size is the length of the text under each element.
	size map[*html.Node]int
}

// guessSelectors proposes selectors for a page of posts, or returns nil. Posts
// are taken to be the like, numbered elements that hold most of its text.
func guessSelectors(text []byte, from scrape.Source) map[string]string {
	tree, err := css.ParseHTML(text)
	if err != nil {
		return nil
	}
	l := textSizes{size: map[*html.Node]int{}}
	l.measure(tree.Get(0))
	var best map[string]string
	bestSize := 0
	groups := groupsOf(tree.Find("*"))
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		posts := groups[name]
		if size := l.total(posts) + len(posts); len(posts) > 1 && size > bestSize && areNumbered(posts) {
			if guess := l.partsOf(posts, from); guess != nil {
				guess["post"], best, bestSize = name, guess, size
			}
		}
	}
	if best == nil {
		return nil
	}
	chrome, _ := css.ScopeOf(tree.Selection, css.MustCompile(best["post"]))
	for _, n := range chrome.Nodes {
		if css.Attr(n, "rel") == "next" {
			delete(best, "next") // it is found without being set
			break
		}
		if n.DataAtom == atom.A && l.size[n] > 0 && nextWords.MatchString(css.Line(n)) {
			best["next"] = `a:matches(^\s*` + regexp.QuoteMeta(css.Line(n)) + `\s*$)`
		}
	}
	return best
}

func (l textSizes) measure(n *html.Node) int {
	if n.Type == html.TextNode {
		return len(strings.TrimSpace(n.Data))
	}
	if n.DataAtom != atom.Script && n.DataAtom != atom.Style {
		for child := range n.ChildNodes() {
			l.size[n] += l.measure(child)
		}
	}
	return l.size[n]
}

func (l textSizes) total(nodes []*html.Node) (size int) {
	for _, n := range nodes {
		size += l.size[n]
	}
	return size
}

// namesOf lists the simple selectors that find an element, its bare tag first.
func namesOf(n *html.Node) []string {
	if n.Type != html.ElementNode || !plainClass.MatchString(strings.TrimRight(n.Data, "123456")) {
		return nil
	}
	names := []string{n.Data}
	for class := range strings.FieldsSeq(css.Attr(n, "class")) {
		if plainClass.MatchString(class) {
			names = append(names, n.Data+"."+class)
		}
	}
	if id := numberedID.FindStringSubmatch(css.Attr(n, "id")); id != nil {
		names = append(names, n.Data+"[id^="+id[1]+"]")
	}
	return names
}

// selected starts a selection from one element.
func selected(n *html.Node) *goquery.Selection { return goquery.NewDocumentFromNode(n).Selection }

// groupsOf lists the elements by each simple selector that finds them.
func groupsOf(elements *goquery.Selection) map[string][]*html.Node {
	groups := map[string][]*html.Node{}
	for _, n := range elements.Nodes {
		for _, name := range namesOf(n) {
			groups[name] = append(groups[name], n)
		}
	}
	return groups
}

func areNumbered(posts []*html.Node) bool {
	seen := map[string]bool{}
	for i, element := range posts {
		post := selected(element)
		id := scrape.IDIn(css.Within(post).Value(profile.Of(profile.Custom).Find["post_id"], nil))
		holdsNext := i+1 < len(posts) && post.Contains(posts[i+1])
		if !digits.Only(id) || seen[id] || holdsNext {
			return false
		}
		seen[id] = true
	}
	return true
}

// partsOf finds the body, author and time among the elements that every post has.
func (l textSizes) partsOf(posts []*html.Node, from scrape.Source) map[string]string {
	shared := map[string][]*html.Node{}
	for _, element := range posts {
		for name, group := range groupsOf(selected(element).Find("*")) {
			shared[name] = append(shared[name], group[0])
		}
	}
	maps.DeleteFunc(shared, func(_ string, nodes []*html.Node) bool { return len(nodes) < len(posts) })
	names := slices.Sorted(maps.Keys(shared))
	// pick returns the best name that fits. Of equals, one with a class is the surer.
	pick := func(score func(name string, nodes []*html.Node) int) (best string) {
		top := 0
		for _, name := range names {
			if s := score(name, shared[name]); s > top || s == top && s > 0 && !strings.Contains(best, ".") {
				best, top = name, s
			}
		}
		return best
	}
	const short = 120
	anyZone := dates.Calendar{Now: from.Now, Zone: time.UTC}
	stamp := pick(func(_ string, nodes []*html.Node) int {
		at, _ := anyZone.Read(css.Line(nodes[0]))
		isDate := !at.IsZero() || nodes[0].DataAtom == atom.Time
		if !isDate || l.size[nodes[0]] > short {
			return 0
		}
		return short + 1 - l.size[nodes[0]] + len(dates.ClockTime.FindString(css.Line(nodes[0])))*short
	})
	author := pick(func(name string, nodes []*html.Node) int {
		words := css.Line(nodes[0])
		if name == stamp || len(words) > short/2 || strings.Trim(words, "#№0123456789 ") == "" || dates.ClockTime.MatchString(words) {
			return 0
		}
		score := 0
		if authorClass.MatchString(name) {
			score += 2 * short
		}
		if tag := nodes[0].DataAtom; tag == atom.A || tag == atom.B || tag == atom.Strong {
			score += short
		}
		if notAuthorClass.MatchString(name) {
			return 0
		}
		return score - len(words)
	})
	body := pick(func(_ string, nodes []*html.Node) int {
		inside := css.Within(selected(nodes[0]))
		holds := func(name string) bool { return name != "" && inside.IsNodes(shared[name][0]) }
		if author == "" || holds(author) || holds(stamp) {
			return 0
		}
		return l.total(nodes)
	})
	if body == "" {
		return nil
	}
	parts := map[string]string{"author": author, "body": body}
	if stamp != "" {
		parts["time"] = stamp
	}
	return parts
}
