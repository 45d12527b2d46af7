package words

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// A pattern is phrases in any order. The first word of the first is its head.
type pattern[M any] struct {
	meaning M
	phrases [][]slot
}

// A slot is one word of a phrase: any of some terms, or of some lists.
type slot struct {
	terms    []term
	marks    Marks
	afterGap bool
}

// Patterns returns the patterns of texts that part them by commas or lines.
func Patterns(texts ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for written := range strings.FieldsFuncSeq(strings.Join(texts, ","), func(r rune) bool { return r == ',' || r == '\n' }) {
			if written = strings.TrimSpace(written); written != "" && !yield(written) {
				return
			}
		}
	}
}

// IsPattern reports whether a Lexicon with these lists would take the pattern, at a fraction of the cost of adding it.
func IsPattern(written string, lists []string) bool {
	_, ok := parsePattern(written, lists, func(string) term { return 0 })
	return ok
}

func parsePattern(written string, lists []string, termOf func(string) term) (phrases [][]slot, ok bool) {
	for phrase := range strings.SplitSeq(written, "+") {
		var slots []slot
		var next slot
		for word := range strings.FieldsFuncSeq(phrase, func(r rune) bool { return r == '-' || unicode.IsSpace(r) }) {
			if word == "…" || word == "..." {
				next.afterGap = true
				continue
			}
			for choice := range strings.SplitSeq(word, "|") {
				name, isList := strings.CutPrefix(choice, "@")
				switch {
				case isList && slices.Contains(lists, name):
					next.marks |= 1 << slices.Index(lists, name)
				case isTerm(choice):
					next.terms = append(next.terms, termOf(choice))
				default:
					return nil, false
				}
			}
			slots, next = append(slots, next), slot{}
		}
		if slots == nil {
			return nil, false
		}
		phrases = append(phrases, slots)
	}
	return phrases, true
}

func isTerm(written string) bool {
	spelt := func(s string, with rune) bool {
		return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r != with && !inWord(r) })
	}
	switch slashes := strings.Count(written, "/"); {
	case slashes == 0:
		return spelt(strings.TrimRight(written, "~*"), '\'')
	case slashes > 2, slashes == 2 && strings.HasSuffix(written, "/"):
		return false
	}
	return spelt(written, '/') && (written[0] != '/' || IsRussian(written))
}
