// Package guess finds the posts of a page that no profile reads, and words what it finds as selectors.
package guess

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"arbiter/ingest/forum/internal/css"
	"arbiter/internal/idle"
)

// element is a node of the page with its measures.
type element struct {
	*html.Node
	parent *element
	// at is its place in the page's order, and end the place after its last descendant.
	at, end, depth int
	// names are the simple selectors that find it, its bare tag first.
	names []string
	// label is what the theme calls it: its classes, id and roles, as lower-case words.
	label string
	// letters is the length of its text. prose counts only what someone may have written as a post.
	letters int
	prose   float64
	// line is its text, if that is short.
	line string
	// tellsOfEdit is set if its text has a note of an edit.
	tellsOfEdit bool
}

func (e *element) holds(other *element) bool { return e.at <= other.at && other.at < e.end }

func (e *element) overlaps(other *element) bool { return e.holds(other) || other.holds(e) }

func (e *element) attr(name string) string { return css.Attr(e.Node, name) }

// Page is a measured page.
type Page struct {
	elements []*element
	byNode   map[*html.Node]*element
	byName   map[string][]*element
	// repeats counts each piece of text: what a page says again and again is the theme's.
	repeats map[string]int
	// likeness keeps each element's score as an author's name.
	likeness map[*element]float64
	// stated are the members' names that the page gives apart from its text: under avatars, in attributes and in JSON-LD.
	stated map[string]bool
}

// Measure prepares a page for guessing.
func Measure(root *html.Node) *Page {
	p := &Page{
		byNode: map[*html.Node]*element{}, byName: map[string][]*element{}, repeats: map[string]int{}, likeness: map[*element]float64{},
		stated: map[string]bool{},
	}
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			p.repeats[strings.TrimSpace(n.Data)]++
		}
		for _, name := range statedNames(n) {
			p.stated[name] = true
		}
	}
	p.measure(root, nil)
	p.nameWrappers()
	return p
}

// nameWrappers finds by what they hold the posts that have no name in common.
func (p *Page) nameWrappers() {
	const mostLevels = 4
	for _, name := range slices.Collect(maps.Keys(p.byName)) {
		level := p.byName[name]
		if len(level) < 2 || name[0] == '.' || strings.Contains(name, " ") || !bodyWord.in(spaced(name)) {
			continue
		}
		for range mostLevels {
			var parents []*element
			for _, e := range level {
				if e.parent != nil && !slices.Contains(parents, e.parent) {
					parents = append(parents, e.parent)
				}
			}
			if len(parents) < len(level) {
				break
			}
			slices.SortFunc(parents, func(a, b *element) int { return a.at - b.at })
			name, level = ":haschild("+name+")", parents
			p.byName[name] = parents
		}
	}
}

const shortLine = 80

var (
	unseen    = []atom.Atom{atom.Script, atom.Style, atom.Svg, atom.Head, atom.Template, atom.Noscript, atom.Select, atom.Textarea}
	controls  = []atom.Atom{atom.Button, atom.Nav, atom.Label}
	signature = words(`signature|signatures|sig|postsig|usersig|podpis`)
)

func (p *Page) measure(n *html.Node, parent *element) *element {
	e := &element{Node: n, parent: parent, at: len(p.elements), names: namesOf(n), label: labelOf(n)}
	if parent != nil {
		e.depth = parent.depth + 1
	}
	p.elements, p.byNode[n] = append(p.elements, e), e
	if parent != nil && len(e.names) == 1 {
		for _, outer := range parent.names[min(1, len(parent.names)):] {
			e.names = append(e.names, outer+" > "+n.Data)
		}
	}
	for _, name := range e.names {
		p.byName[name] = append(p.byName[name], e)
	}
	for child := range n.ChildNodes() {
		switch {
		case child.Type == html.TextNode:
			text := strings.TrimSpace(child.Data)
			e.letters += utf8.RuneCountInString(text)
			e.tellsOfEdit = e.tellsOfEdit || len(text) < shortLine && editNote().MatchString(text)
			if p.repeats[text] > 2 {
				e.prose += float64(len(text)) / 10
			} else {
				e.prose += float64(len(text))
			}
		case child.Type == html.ElementNode && !slices.Contains(unseen, child.DataAtom):
			inner := p.measure(child, e)
			e.letters, e.prose = e.letters+inner.letters, e.prose+inner.prose
			e.tellsOfEdit = e.tellsOfEdit || inner.tellsOfEdit
		}
	}
	if n.DataAtom == atom.A || slices.Contains(controls, n.DataAtom) || signature.in(e.label) {
		e.prose /= 20
	}
	e.end = len(p.elements)
	if e.letters > 0 && e.letters <= shortLine {
		e.line = css.Line(n)
	}
	return e
}

// inside lists what an element holds, in the page's order.
func (p *Page) inside(e *element) []*element { return p.elements[e.at+1 : e.end] }

var (
	identifier = idle.Regexp(`^[a-zA-Z_][\w-]*$`)
	serial     = idle.Regexp(`\d{3}|[-_]\d+$`)
	numberedID = idle.Regexp(`^([a-zA-Z_][a-zA-Z_-]*)\d[\d_-]*$`)
	roleValue  = idle.Regexp(`^[a-zA-Z][\w/:. -]{0,60}$`)
	// roleAttributes say what an element is for.
	roleAttributes = []string{"itemprop", "itemtype", "component", "role", "rel", "slot", "data-role", "data-testid", "data-type"}
)

func namesOf(n *html.Node) []string {
	if n.Type != html.ElementNode || !identifier().MatchString(n.Data) {
		return nil
	}
	names := []string{n.Data}
	for _, a := range n.Attr {
		switch {
		case a.Key == "class":
			for class := range strings.FieldsSeq(a.Val) {
				if identifier().MatchString(class) && !serial().MatchString(class) && !slices.Contains(names, n.Data+"."+class) {
					names = append(names, n.Data+"."+class, "."+class)
				}
			}
		case a.Key == "id" && numberedID().MatchString(a.Val):
			names = append(names, n.Data+"[id^="+numberedID().FindStringSubmatch(a.Val)[1]+"]")
		case a.Key == "id" && identifier().MatchString(a.Val) && !serial().MatchString(a.Val):
			names = append(names, n.Data+"#"+a.Val)
		case slices.Contains(roleAttributes, a.Key) && roleValue().MatchString(a.Val):
			names = append(names, n.Data+"["+a.Key+`="`+a.Val+`"]`)
		case strings.HasPrefix(a.Key, "data-") && strings.HasSuffix(a.Key, "id") && identifier().MatchString(a.Key):
			names = append(names, n.Data+"["+a.Key+"]")
		}
	}
	return names
}

func labelOf(n *html.Node) string {
	var label string
	for _, a := range n.Attr {
		if a.Key == "class" || a.Key == "id" || slices.Contains(roleAttributes, a.Key) {
			label += " " + a.Val
		}
	}
	return spaced(label)
}

// sureness ranks the names that find the same elements: one that says what they are will hold on other pages too.
func sureness(name string, meaning vocabulary) (score float64) {
	if name[0] == ':' {
		return -6 - float64(len(name))/100
	}
	own := name[max(0, strings.IndexAny(name, ".[#")):]
	if own != "" && strings.ContainsAny(own[:1], ".[#") {
		score += 2
	}
	if meaning.in(spaced(own)) {
		score += 4
	}
	if passingState.in(spaced(own)) {
		score -= 5
	}
	if name[0] == '.' || strings.Contains(name, " ") {
		score--
	}
	return score - float64(len(name))/100
}

var passingState = words(`odd|even|first|last|owner|online|offline|unread|new|accepted|has|is|status|alt|bg|publish|starter|staff`)

// when is a factor that applies if its condition holds.
func when(condition bool, factor float64) float64 {
	if condition {
		return factor
	}
	return 1
}
