package search

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/words"
)

// Bounds on the work that one query can ask for.
const (
	maxWords     = 32
	maxSpellings = 64
)

// term is a word or a phrase.
type term []sought

// sought is one word of a query. Any word with one of its stems stands for it. Its other forms
// do so only as they are spelt, since «льда» must find «лед» and not «леди», which has the same stem.
type sought struct{ stems, forms []string }

// parse reads a query. Words in quotation marks of any kind, or joined by
// hyphens, are a phrase; other punctuation means nothing.
func parse(query string) (terms []term) {
	left := maxWords
	for i, stretch := range strings.Split(words.Fold(query), `"`) {
		phrases := []string{stretch}
		if i%2 == 0 {
			phrases = strings.FieldsFunc(stretch, func(r rune) bool { return strings.ContainsRune(" ,;", r) })
		}
		for _, phrase := range phrases {
			var t term
			for _, word := range words.Split(phrase) {
				left--
				if left >= 0 {
					t = append(t, seek(word))
				}
			}
			if t != nil {
				terms = append(terms, t)
			}
		}
	}
	return terms
}

func seek(word string) sought {
	s := sought{stems: stemsOf(word)}
	s.forms = slices.DeleteFunc(words.Forms(word), func(form string) bool { return slices.Contains(s.stems, words.Stem(form)) })
	return s
}

var russian = regexp.MustCompile(`^[а-я']{3,}$`)

// stemsOf returns the stems that Snowball gives the word in its regular forms: it stems Иван and Ивану differently.
func stemsOf(word string) []string {
	stem := words.Stem(word)
	if !russian.MatchString(word) {
		return []string{stem}
	}
	forms := []string{word, word + "а", word + "ом", stem + "а", stem + "ом"}
	if stem != word && words.Same(stem, word) {
		forms = append(forms, stem)
	}
	return withStems(nil, forms)
}

func withStems(stems, forms []string) []string {
	for _, form := range forms {
		if stem := words.Stem(form); !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	return stems
}

// is reports whether a folded word of a post stands for the one sought. As in the index, so does a part between apostrophes.
func (s sought) is(written string) bool {
	if _, isForm := slices.BinarySearch(s.forms, written); isForm || slices.Contains(s.stems, words.Stem(written)) {
		return true
	}
	before, after, parted := strings.Cut(written, "'")
	return parted && (s.is(before) || s.is(after))
}

// opens reports whether some folded words begin with the term.
func (t term) opens(written []string) bool {
	return len(written) >= len(t) && slices.EqualFunc(t, written[:len(t)], sought.is)
}

// holdsAll reports whether a text has each of the terms.
func holdsAll(text string, terms []term) bool {
	written := words.Split(text)
	return !slices.ContainsFunc(terms, func(t term) bool {
		for start := range written {
			if t.opens(written[start:]) {
				return false
			}
		}
		return true
	})
}

// spellings lists the phrases of stems that the index is asked for. A phrase
// with too many is cut into parts, each of which a post must then hold.
func (t term) spellings() (parts [][]string) {
	phrases := []string{""}
	for i, word := range t {
		stems := withStems(slices.Clone(word.stems), word.forms)
		if i > 0 && len(phrases)*len(stems) > maxSpellings {
			parts, phrases = append(parts, phrases), []string{""}
		}
		var longer []string
		for _, phrase := range phrases {
			for _, stem := range stems {
				longer = append(longer, strings.TrimSpace(phrase+" "+stem))
			}
		}
		phrases = longer
	}
	return append(parts, phrases)
}

// isLoose reports whether the index may give posts that do not hold the term.
func (t term) isLoose() bool {
	return slices.ContainsFunc(t, func(s sought) bool { return len(s.forms) > 0 }) || len(t.spellings()) > 1
}
