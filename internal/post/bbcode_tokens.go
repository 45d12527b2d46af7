package post

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// bbToken is a run of words, or a tag that forums know.
type bbToken struct {
	source string
	node   Node
	closes bool
	// whole is set when node is complete: a rule, an image, a code block.
	whole bool
	// paired is set on an opening tag whose closer follows.
	paired bool
}

// bbKinds are the known tags. Root stands for one whose look is not kept.
var bbKinds = map[string]Kind{
	"b": Bold, "i": Italic, "u": Underline, "s": Strike, "strike": Strike, "del": Strike,
	"sub": Sub, "sup": Sup, "color": Color, "colour": Color, "size": Size, "font": Root,
	"align": Align, "left": Align, "center": Align, "right": Align, "justify": Align,
	"url": Link, "img": Image, "quote": Quote, "code": Code, "php": Code, "icode": Code,
	"spoiler": Spoiler, "details": Spoiler, "hide": Hidden, "hidden": Hidden,
	"list": List, "ul": List, "ol": List, "*": Item, "li": Item,
	"table": Table, "tr": Row, "td": Cell, "th": Cell,
	"h": Heading, "h1": Heading, "h2": Heading, "h3": Heading, "heading": Heading, "hr": Rule, "br": Break,
}

var (
	bbTag    = regexp.MustCompile(`^\[(/?)([A-Za-z][A-Za-z0-9]{0,9}|\*)([= ](?:"[^"\n]*"|[^\[\]\n])*)?\]`)
	bbAuthor = regexp.MustCompile(`^(?:author=)?(?:"([^"]*)"|'([^']*)'|(.*?)(?: \w+=|$))`)
)

// maxBBTag is the longest that one pair of brackets may be, in bytes.
const maxBBTag = 1024

func bbTokens(source string) []bbToken {
	var tokens []bbToken
	unclosed := map[Kind][]int{}
	closers := closerFinder{source: source, next: map[string]int{}}
	words := 0
	for at := 0; ; {
		skip := strings.IndexByte(source[at:], '[')
		if skip < 0 {
			return append(tokens, bbToken{source: source[words:]})
		}
		at += skip
		t, ok := bbTokenAt(source, at, &closers)
		if !ok {
			at++
			continue
		}
		if words < at {
			tokens = append(tokens, bbToken{source: source[words:at]})
		}
		if open := unclosed[t.node.Kind]; t.closes && len(open) > 0 {
			tokens[open[len(open)-1]].paired = true
			unclosed[t.node.Kind] = open[:len(open)-1]
		} else if !t.closes && !t.whole {
			unclosed[t.node.Kind] = append(open, len(tokens))
		}
		tokens = append(tokens, t)
		at += len(t.source)
		words = at
	}
}

func bbTokenAt(source string, at int, closers *closerFinder) (bbToken, bool) {
	m := bbTag.FindStringSubmatch(source[at:min(len(source), at+maxBBTag)])
	if m == nil {
		return bbToken{}, false
	}
	name := strings.ToLower(m[2])
	kind, known := bbKinds[name]
	// "[i think]" is prose, while `[quote author=X]` and `[img width=5]` are tags.
	if !known || strings.HasPrefix(m[3], " ") && !strings.Contains(m[3], "=") {
		return bbToken{}, false
	}
	t := bbToken{source: m[0], node: Node{Kind: kind}, closes: m[1] != ""}
	if t.closes {
		return t, true
	}
	value := strings.TrimLeft(m[3], "= ")
	t.whole = kind == Rule || kind == Break
	t.node.Attr = bbAttr(name, kind, value)
	if kind != Code && kind != Image && (kind != Link || value != "") {
		return t, true
	}

	// What these three hold is not BBCode.
	start := at + len(m[0])
	end := closers.find(name, start)
	if end == len(source) {
		return bbToken{}, false
	}
	inside := source[start:end]
	t.source, t.whole = source[at:end+len(name)+len("[/]")], true
	if kind == Code {
		t.node.Children = appendLines(nil, strings.Trim(inside, "\n"))
		return t, true
	}
	if len(inside) > 2*maxBBTag {
		return bbToken{}, false
	}
	t.node.Attr = bbAddress(inside, kind)
	if kind == Link {
		t.node.Children = []Node{{Text: inside}}
	}
	return t, t.node.Attr != ""
}

// closerFinder remembers where each closer next stands, so that a post full of
// unclosed tags is still searched once.
type closerFinder struct {
	source string
	next   map[string]int
}

// find returns where [/name] next begins, or the length of the source.
func (f *closerFinder) find(name string, from int) int {
	closer := "[/" + name + "]"
	at := f.next[name]
	if at >= from {
		return at
	}
	for at = from; at < len(f.source); at++ {
		if f.source[at] == '[' && strings.EqualFold(f.source[at:min(len(f.source), at+len(closer))], closer) {
			break
		}
	}
	f.next[name] = at
	return at
}

func bbAttr(name string, kind Kind, value string) string {
	bare := strings.Trim(value, `"' `)
	lower := strings.ToLower(bare)
	switch kind {
	case Quote:
		m := bbAuthor.FindStringSubmatch(value)
		return m[1] + m[2] + m[3]
	case Spoiler:
		return bare
	case Link:
		return bbAddress(bare, kind)
	case Color:
		return plainColor().FindString(lower)
	case Size:
		return bbSize(lower)
	case Align:
		for _, side := range []string{"left", "center", "right", "justify"} {
			if name == side || lower == side {
				return side
			}
		}
	case List:
		if name == "ol" || lower != "" && lower != "*" {
			return "1"
		}
	}
	return ""
}

// bbSize reads a size as a percentage. Small numbers are points, 12 being normal.
func bbSize(value string) string {
	switch value {
	case "xx-small", "x-small", "small":
		return "85"
	case "large", "x-large", "xx-large":
		return "150"
	}
	n, err := strconv.Atoi(strings.TrimRight(value, "ptx%"))
	switch {
	case err != nil || n < 8 || n > 300:
		return ""
	case n < 50:
		n = min(n*100/12, 300)
	}
	return strconv.Itoa(n)
}

func bbAddress(written string, kind Kind) string {
	u, err := url.Parse(strings.TrimSpace(written))
	if err != nil || strings.ContainsAny(strings.TrimSpace(written), " \n") {
		return ""
	}
	if (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" || u.Scheme == "mailto" && kind == Link {
		return u.String()
	}
	return ""
}
