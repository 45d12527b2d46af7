package scrape

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A tag is a piece of markup where the page's text has it. The parser forgets those
// places, and its tokenizer would cost half a second parse to find them.
type tag struct {
	name string
	// step is 1 for a start tag, -1 for an end tag, and 0 for a comment, a script or what needs no end tag.
	step       int
	start, end int
}

func scanTags(text string) []tag {
	tags := make([]tag, 0, strings.Count(text, "<"))
	for at := 0; ; {
		skip := strings.IndexByte(text[at:], '<')
		if skip < 0 {
			return tags
		}
		at += skip
		if t, ok := tagAt(text, at); ok {
			tags, at = append(tags, t), t.end
		} else {
			at++
		}
	}
}

func tagAt(text string, start int) (tag, bool) {
	if strings.HasPrefix(text[start:], "<!--") {
		return tag{name: "!--", start: start, end: after(text, start+2, "-->")}, true
	}
	t, from := tag{step: 1, start: start}, start+1
	if strings.HasPrefix(text[from:], "/") {
		t.step, from = -1, from+1
	}
	if from == len(text) || text[from]|0x20 < 'a' || text[from]|0x20 > 'z' {
		isBogusComment := from < len(text) && (t.step < 0 || text[from] == '!' || text[from] == '?')
		if !isBogusComment {
			return tag{}, false
		}
		return tag{name: "!", start: start, end: after(text, from, ">")}, true
	}
	at := from
	for at < len(text) && text[at] > ' ' && text[at] != '>' && text[at] != '/' {
		at++
	}
	t.name, t.end = strings.ToLower(text[from:at]), scanAttrs(text, at, nil)
	switch t.name {
	case "script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes", "noscript", "plaintext":
		if t.step > 0 {
			t.end = rawEnd(text, t)
		}
		t.step = 0
	case "br", "hr", "img", "input", "meta", "link", "wbr", "source", "track", "col", "area", "embed", "param", "base",
		"p", "option", "html", "head", "body", "path", "use", "circle", "rect", "line", "polygon", "polyline", "stop":
		t.step = 0
	}
	return t, true
}

// after returns the place past the next mark, or the end of the text.
func after(text string, from int, mark string) int {
	if i := strings.Index(text[from:], mark); i >= 0 {
		return from + i + len(mark)
	}
	return len(text)
}

// rawEnd finds the end of an element whose content is not markup.
func rawEnd(text string, t tag) int {
	for at := t.end; at < len(text) && t.name != "plaintext"; {
		at = after(text, at, "</")
		if strings.EqualFold(text[at:min(len(text), at+len(t.name))], t.name) {
			return after(text, at, ">")
		}
	}
	return len(text)
}

// scanAttrs returns the end of the tag whose attributes start at the place. It adds them to the node, if there is one.
func scanAttrs(text string, at int, n *html.Node) int {
	skipSpace := func() {
		for at < len(text) && text[at] <= ' ' {
			at++
		}
	}
	for skipSpace(); at < len(text) && text[at] != '>'; skipSpace() {
		from := at
		at++
		for at < len(text) && text[at] > ' ' && text[at] != '=' && text[at] != '>' {
			at++
		}
		key, value := text[from:at], ""
		skipSpace()
		if strings.HasPrefix(text[at:], "=") {
			at++
			skipSpace()
			from = at
			if at < len(text) && (text[at] == '"' || text[at] == '\'') {
				at = after(text, at+1, text[at:at+1])
				value = text[from+1 : max(from+1, at-1)]
			} else {
				for at < len(text) && text[at] > ' ' && text[at] != '>' {
					at++
				}
				value = text[from:at]
			}
		}
		if n != nil {
			n.Attr = append(n.Attr, html.Attribute{Key: strings.ToLower(key), Val: value})
		}
	}
	return min(at+1, len(text))
}

// markup is a page's text with its tags, which the methods speak of by index.
type markup struct {
	text string
	tags []tag
}

// element is a start tag as a node that stands alone.
func (m markup) element(i int) *html.Node {
	t := m.tags[i]
	n := &html.Node{Type: html.ElementNode, Data: t.name, DataAtom: atom.Lookup([]byte(t.name))}
	scanAttrs(m.text, t.start+1+len(t.name), n)
	return n
}

// depth counts the elements of that name which the tags open, less those they close.
func (m markup) depth(name string, from, to int) (depth int) {
	for _, t := range m.tags[from:to] {
		if t.name == name {
			depth += t.step
		}
	}
	return depth
}

// closer finds the end tag that a count of its own name gives to a start tag, or -1.
func (m markup) closer(open, limit int) int {
	depth := 0
	for i := open; i < limit; i++ {
		if m.tags[i].name == m.tags[open].name {
			if depth += m.tags[i].step; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// parents are what an element must stand in, or the parser closes others to make room for it.
var parents = map[string][]string{
	"li": {"ul", "ol", "menu"}, "dd": {"dl"}, "dt": {"dl"}, "td": {"tr"}, "th": {"tr"}, "tr": {"table", "tbody", "thead", "tfoot"},
	"tbody": {"table"}, "thead": {"table"}, "tfoot": {"table"}, "caption": {"table"}, "colgroup": {"table"},
}

// wellNested returns the end tag of an element in which every tag is closed in its turn, or -1.
func (m markup) wellNested(open int) int {
	stack := append(make([]string, 0, 32), m.tags[open].name)
	for i := open + 1; i < len(m.tags); i++ {
		t, top := m.tags[i], stack[len(stack)-1]
		switch {
		case t.step > 0:
			if within := parents[t.name]; within != nil && !slices.Contains(within, top) {
				return -1
			}
			stack = append(stack, t.name)
		case t.step < 0 && t.name != top:
			return -1
		case t.step < 0 && len(stack) == 1:
			return i
		case t.step < 0:
			stack = stack[:len(stack)-1]
		}
	}
	return -1
}

// strays gives the place of the last end tag of each name that had nothing to close.
func (m markup) strays(from, to int) map[string]int {
	strays := map[string]int{}
	var stack []string
	for _, t := range m.tags[from:to] {
		if t.step > 0 {
			stack = slices.Insert(stack[:min(len(stack), deepestPost)], 0, t.name)
		} else if t.step < 0 {
			open := slices.Index(stack, t.name)
			if open < 0 {
				strays[t.name] = t.start
			}
			stack = stack[open+1:]
		}
	}
	return strays
}

// deepestPost keeps the search for an end tag's partner linear.
const deepestPost = 4000

// runsOver reports whether a comment, a script or an unfinished tag has taken in the end of the element around it.
func (m markup) runsOver(i int, name string) bool {
	t := m.tags[i]
	inside := m.text[t.start+1 : t.end]
	if !strings.Contains(inside, "</"+name) {
		return false
	}
	borrowedEnd := t.step == 0 && strings.Contains(inside, "<"+t.name)
	if borrowedEnd || t.end == len(m.text) {
		return true
	}
	depth := 0
	for piece := range strings.SplitSeq(inside, "<") {
		if strings.HasPrefix(piece, name) {
			depth++
		} else if strings.HasPrefix(piece, "/"+name) {
			depth--
		}
		if depth < 0 {
			return true
		}
	}
	return false
}

// wordsAfter reports whether text stands between a tag and the next.
func (m markup) wordsAfter(i int) bool {
	return i+1 < len(m.tags) && strings.TrimSpace(strings.ReplaceAll(m.text[m.tags[i].end:m.tags[i+1].start], "&nbsp;", "")) != ""
}
