package phrase

import (
	"slices"
	"strings"

	"arbiter/internal/words"
)

// Sentence is a tag's opening words while they are being read.
type Sentence struct {
	Text  string
	Spans []Span
}

func SentenceOf(text string) Sentence {
	spans := Tokens(text)
	return Sentence{text, spans[:min(len(spans), Searched)]}
}

func (s Sentence) Phrase(at, length int) string {
	if at < 0 || at+length > len(s.Spans) {
		return ""
	}
	return s.Text[s.Spans[at].Start:s.Spans[at+length-1].End]
}

func (s Sentence) IsAmong(at int, list ...[]string) bool {
	return slices.Contains(slices.Concat(list...), words.Fold(s.Phrase(at, 1)))
}

// LongestAt returns how many words from this one on make the longest phrase that fits, or 0.
func (s Sentence) LongestAt(at, most int, fits func(text string) bool) int {
	for length := min(most, len(s.Spans)-at); length > 0; length-- {
		if fits(s.Phrase(at, length)) {
			return length
		}
	}
	return 0
}

// NameAt returns the one name of the index, other than own, that starts at this word.
func (s Sentence) NameAt(at int, index *words.Index[string], own string) (name string, length int) {
	length = s.LongestAt(at, LongestPhrase, func(text string) bool {
		found := index.Find(text)
		if len(found) == 1 && found[0] != own {
			name = found[0]
		}
		return name != ""
	})
	return name, length
}

// ObjectOf returns the few words that the preposition at this word governs.
func (s Sentence) ObjectOf(preposition int) Sentence {
	const most = 3
	from := preposition + 1
	for s.IsAmong(from, Filling) {
		from++
	}
	goesOn := func(at int) bool {
		return at < len(s.Spans) && !s.IsAmong(at, prepositions, Filling) &&
			!strings.ContainsAny(s.Text[s.Spans[at-1].End:s.Spans[at].Start], ",.:!?()—–")
	}
	length := 0
	for length < most && goesOn(from+length) {
		length++
	}
	return Sentence{s.Text, s.Spans[from : from+length]}
}

// Searched is how many words of a description may hide the move's name.
const Searched = 60

var Negations = []string{"не", "not", "t"}

// LongestPhrase is the most words of an actor's or an item's name that a sentence is searched for.
const LongestPhrase = 4

// Small words that tie a name to the verb. Any other, as in "стреляю, прикрывая Грегора", cuts it off.
var (
	Aiming   = []string{"в", "во", "по", "at"}
	Towards  = append([]string{"на", "к", "ко", "против", "to", "on", "against"}, Aiming...)
	Together = []string{"с", "со", "за", "with", "after"}
	Using    = []string{"из", "with", "using", "from"}
	Denials  = append([]string{"без", "no"}, Negations...)
	Filling  = []string{"и", "and", "the", "a", "an", "my", "своего", "своей", "своим", "свой", "свою"}
)
