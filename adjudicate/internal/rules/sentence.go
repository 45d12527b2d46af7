package rules

import (
	"slices"
	"strings"

	"arbiter/internal/words"
)

// sentence is a tag's opening words while they are being read.
type sentence struct {
	text  string
	spans []span
}

func sentenceOf(text string) sentence {
	spans := tokens(text)
	return sentence{text, spans[:min(len(spans), searched)]}
}

func (s sentence) phrase(at, length int) string {
	if at < 0 || at+length > len(s.spans) {
		return ""
	}
	return s.text[s.spans[at].start:s.spans[at+length-1].end]
}

func (s sentence) isAmong(at int, list ...[]string) bool {
	return slices.Contains(slices.Concat(list...), words.Fold(s.phrase(at, 1)))
}

// longestAt returns how many words from this one on make the longest phrase that fits, or 0.
func (s sentence) longestAt(at, most int, fits func(phrase string) bool) int {
	for length := min(most, len(s.spans)-at); length > 0; length-- {
		if fits(s.phrase(at, length)) {
			return length
		}
	}
	return 0
}

// nameAt returns the one name of the index, other than own, that starts at this word.
func (s sentence) nameAt(at int, index *words.Index[string], own string) (name string, length int) {
	length = s.longestAt(at, longestPhrase, func(phrase string) bool {
		found := index.Find(phrase)
		if len(found) == 1 && found[0] != own {
			name = found[0]
		}
		return name != ""
	})
	return name, length
}

// objectOf returns the few words that the preposition at this word governs.
func (s sentence) objectOf(preposition int) sentence {
	const most = 3
	from := preposition + 1
	for s.isAmong(from, filling) {
		from++
	}
	goesOn := func(at int) bool {
		return at < len(s.spans) && !s.isAmong(at, prepositions, filling) &&
			!strings.ContainsAny(s.text[s.spans[at-1].end:s.spans[at].start], ",.:!?()—–")
	}
	length := 0
	for length < most && goesOn(from+length) {
		length++
	}
	return sentence{s.text, s.spans[from : from+length]}
}
