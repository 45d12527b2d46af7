package api

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/idle"

	"golang.org/x/net/html"
)

var (
	// bracket is a tag that Discourse does not know, and so leaves as text.
	bracket    = idle.Regexp(`\[(/?)(\pL+)[^\[\]\n]*\]`)
	wordLink   = idle.Regexp(`<a(?: href="([^"]*)")?(?: [^>]*)?>(/?)(\pL+)</a>`)
	numberDash = regexp.MustCompile(`(\d)–(\d)`)
	emphasis   = regexp.MustCompile(`<(/?)(em|strong)>`)
)

// uncook undoes what Discourse's Markdown does to the tags in a post. raw, the post as typed, may be empty.
func uncook(cooked, raw string) string {
	if !strings.Contains(cooked, "[") {
		return cooked
	}
	cooked = restoreAsterisks(restoreBrackets(cooked, raw))
	var out strings.Builder
	done := 0
	for _, tag := range tagSpans(cooked) {
		out.WriteString(cooked[done:tag.from] + restoreSigns(cooked[tag.from:tag.to], raw))
		done = tag.to
	}
	return out.String() + cooked[done:]
}

// needsRaw reports whether a tag has a link or a sign in it. Asterisks can be told without the typed text.
func needsRaw(cooked string) bool {
	const typedWithoutSigns = "?"
	return strings.Contains(cooked, "[") && uncook(cooked, typedWithoutSigns) != restoreAsterisks(cooked)
}

// restoreSigns undoes the typographer's "±" and, between numbers, its dash, unless the author typed them so.
func restoreSigns(tag, raw string) string {
	if strings.Contains(tag, "±") && !strings.Contains(raw, "±") {
		tag = strings.ReplaceAll(tag, "±", "+-")
	}
	if strings.Contains(tag, "–") && raw != "" && !strings.Contains(raw, "–") {
		tag = numberDash.ReplaceAllString(tag, "$1--$2")
	}
	return tag
}

type span struct{ from, to int }

// tagSpans finds each outermost tag, up to its closer if it has one.
func tagSpans(text string) (spans []span) {
	open := map[string]int{}
	for _, m := range bracket().FindAllStringSubmatchIndex(text, -1) {
		name, tag := strings.ToLower(text[m[4]:m[5]]), span{m[0], m[1]}
		if opens := m[3] == m[2]; opens {
			open[name] = m[0]
		} else if from, isOpen := open[name]; isOpen {
			tag.from = from
			delete(open, name)
		}
		for len(spans) > 0 && spans[len(spans)-1].to > tag.from {
			tag.from, spans = min(tag.from, spans[len(spans)-1].from), spans[:len(spans)-1]
		}
		spans = append(spans, tag)
	}
	return spans
}

// restoreBrackets takes apart the links that Markdown makes of "[roll](1d6+2)" and "[/roll](a remark)".
func restoreBrackets(cooked, raw string) string {
	var out strings.Builder
	done, typed := 0, map[string]int{}
	for _, m := range wordLink().FindAllStringSubmatchIndex(cooked, maxLinks) {
		name, label := cooked[m[6]:m[7]], cooked[m[4]:m[7]]
		typed[label]++
		out.WriteString(cooked[done:m[0]])
		done = m[0]
		before, after := out.String(), cooked[m[1]:]
		closes := label != name && strings.LastIndex(before, "["+name) > strings.LastIndex(before, "[/"+name+"]")
		inside, _, _ := strings.Cut(after, "["+name)
		inside, _, _ = strings.Cut(inside, ">"+name+"</a>")
		opens := label == name && (strings.Contains(inside, "[/"+name+"]") || strings.Contains(inside, ">/"+name+"</a>"))
		if !opens && !closes {
			continue
		}
		// Discourse drops a target that is no address, and then only the typed text has it.
		target := typedTarget(raw, label, typed[label])
		if target == "" && m[2] >= 0 {
			target, _ = url.PathUnescape(html.UnescapeString(cooked[m[2]:m[3]])) // a garbled one is as good as none
		}
		out.WriteString("[" + label + "](" + html.EscapeString(cmp.Or(target, "?")) + ")")
		done = m[1]
	}
	return out.String() + cooked[done:]
}

// maxLinks bounds the work on one post.
const maxLinks = 200

// typedTarget returns what stands in the parentheses after the nth "[label](".
func typedTarget(raw, label string, n int) string {
	parts := strings.SplitN(raw, "["+label+"](", n+1)
	if len(parts) <= n {
		return ""
	}
	depth := 1
	for i, c := range parts[n] {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return parts[n][:i]
			}
		}
	}
	return ""
}

// restoreAsterisks puts back each pair of asterisks of which one is a sign of multiplication in a tag.
func restoreAsterisks(cooked string) string {
	tags, marks := tagSpans(cooked), emphasis.FindAllStringSubmatchIndex(cooked, -1)
	multiplies := func(m []int) bool {
		i, _ := slices.BinarySearchFunc(tags, m[0], func(s span, at int) int { return s.to - 1 - at })
		left, _ := utf8.DecodeLastRuneInString(cooked[:m[0]])
		right, _ := utf8.DecodeRuneInString(cooked[m[1]:])
		betweenWords := (unicode.IsLetter(left) || endsNumber(left)) && (unicode.IsLetter(right) || beginsNumber(right))
		return i < len(tags) && tags[i].from < m[0] && betweenWords && (endsNumber(left) || beginsNumber(right))
	}
	typed := make([]bool, len(marks))
	var open []int
	for i, m := range marks {
		if m[3] == m[2] {
			open = append(open, i)
		} else if n := len(open) - 1; n >= 0 {
			typed[i] = multiplies(m) || multiplies(marks[open[n]])
			typed[open[n]], open = typed[i], open[:n]
		}
	}
	var out strings.Builder
	done := 0
	for i, m := range marks {
		if typed[i] {
			out.WriteString(cooked[done:m[0]] + asterisks[cooked[m[4]:m[5]]])
			done = m[1]
		}
	}
	return out.String() + cooked[done:]
}

var asterisks = map[string]string{"em": "*", "strong": "**"}

func endsNumber(c rune) bool { return unicode.IsDigit(c) || c == ')' || c == '%' }

func beginsNumber(c rune) bool { return unicode.IsDigit(c) || c == '(' }
