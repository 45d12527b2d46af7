package tags

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The longest name, and the longest pair of brackets, that can be a tag; in bytes.
const (
	maxName    = 64
	maxBracket = 400
)

// spelling is how surely a pair of brackets is one of the players' tags.
type spelling int

const (
	// doubtful may well be prose, "[действие происходит ночью]", unless a partner confirms it.
	doubtful spelling = iota
	misspelt
	correct
)

// bracket is an opening or closing tag in the flat text.
type bracket struct {
	span
	name     tagName
	spelling spelling
	// exact is set if it holds the name as it is spelt, and at most an actor after "=".
	exact, closes bool
	// actor follows "="; remark follows a colon.
	actor, remark string
}

// brackets finds everything in text that is, or nearly is, one of the players' tags.
func (n *tagNames) brackets(text string) []bracket {
	var found []bracket
	for at := 0; ; {
		skip := strings.IndexAny(text[at:], "[({<")
		if skip < 0 {
			return found
		}
		at += skip
		if b, ok := n.bracketAt(text, at); ok {
			found = append(found, b)
			at = b.to
		} else {
			at++
		}
	}
}

func (n *tagNames) bracketAt(text string, at int) (bracket, bool) {
	rest := text[at+1 : min(len(text), at+maxBracket)]
	square := text[at] == '['
	ends := "[]\n"
	if !square {
		ends = "[](){}<>\n"
	}
	end := strings.IndexAny(rest, ends)
	if end < 0 || strings.IndexByte("])}>", rest[end]) < 0 {
		if !square {
			return bracket{}, false
		}
		return n.halfBracket(text, at)
	}
	b, ok := n.readBracket(strings.TrimSpace(rest[:end]))
	b.span = span{at, at + end + len("[]")}
	if !square {
		b.spelling = doubtful
	}
	return b, ok
}

// readBracket reads what stands between the brackets.
func (n *tagNames) readBracket(inside string) (bracket, bool) {
	b := bracket{spelling: correct}
	if trimmed := strings.Trim(inside, `/\|`); trimmed != inside {
		if inside != "/"+trimmed {
			b.spelling = misspelt
		}
		b.closes, inside = true, trimmed
	}
	written := inside
	if cut := strings.IndexAny(inside, "=:"); cut >= 0 {
		written = inside[:cut]
		if inside[cut] == '=' {
			b.actor = unquote(inside[cut+1:])
		} else {
			b.remark, b.spelling = strings.TrimSpace(inside[cut+1:]), misspelt
		}
	}
	if len(written) <= maxName {
		if name, exact, ok := n.find(written); ok && (exact || !strings.Contains(strings.TrimSpace(written), " ")) {
			b.name, b.exact = name, exact && !strings.HasPrefix(inside[len(written):], ":")
			if !exact {
				b.spelling = misspelt
			}
			return b, true
		}
	}
	// "[действие Кайс]"
	first, actor, spaced := strings.Cut(inside, " ")
	if !spaced || b.closes || len(first) > maxName {
		return bracket{}, false
	}
	name, exact, _ := n.find(first)
	return bracket{name: name, actor: unquote(actor)}, exact
}

// halfBracket reads a tag that lacks its "]".
func (n *tagNames) halfBracket(text string, at int) (bracket, bool) {
	b := bracket{span: span{at, at + 1}}
	b.closes = strings.HasPrefix(text[b.to:], "/")
	if b.closes {
		b.to++
		b.spelling = misspelt
	}
	start := b.to
	for b.to-start < maxName {
		r, size := utf8.DecodeRuneInString(text[b.to:])
		if !unicode.IsLetter(r) {
			break
		}
		b.to += size
	}
	name, exact, _ := n.find(text[start:b.to])
	if b.to < len(text) && strings.IndexByte(")}", text[b.to]) >= 0 {
		b.to++
	}
	b.name = name
	return b, exact
}

// unquote takes off quotation marks that enclose the whole name.
func unquote(s string) string {
	s = strings.TrimSpace(s)
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"«", "»"}, {"“", "”"}, {"„", "“"}} {
		if rest, ok := strings.CutPrefix(s, pair[0]); ok {
			if inside, ok := strings.CutSuffix(rest, pair[1]); ok {
				return strings.TrimSpace(inside)
			}
		}
	}
	return s
}
