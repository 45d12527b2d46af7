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
	maxSpellings = 32
)

// term is a word or a phrase: for each of its words, the stems that stand for it.
type term [][]string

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
					t = append(t, stemsOf(word))
				}
			}
			if t != nil {
				terms = append(terms, t)
			}
		}
	}
	return terms
}

var (
	russian        = regexp.MustCompile(`^[а-я']{3,}$`)
	fleetingVowel  = regexp.MustCompile(`^(.+[^аеиоуыэюя])[ое]([кцнлрт])$`)
	consonantPair  = regexp.MustCompile(`^(.+[^аеиоуыэюяьй])([кцнлрт])$`)
	derivedVerbEnd = regexp.MustCompile(`^(.{3,})[ое]ва$`)
)

// stemsOf returns the word's stem, then those that Snowball gives its other
// forms: it stems Иван and Ивану, or огонь and огня, differently.
func stemsOf(word string) []string {
	stem := words.Stem(word)
	stems := []string{stem}
	if !russian.MatchString(word) {
		return stems
	}
	others := []string{words.Stem(word + "а"), words.Stem(word + "ом"), words.Stem(stem + "а"), words.Stem(stem + "ом")}
	if stem != word && words.Same(stem, word) {
		others = append(others, words.Stem(stem))
	}
	if fleetingVowel.MatchString(stem) {
		others = append(others, fleetingVowel.ReplaceAllString(stem, "$1$2"))
	}
	if consonantPair.MatchString(stem) {
		others = append(others, consonantPair.ReplaceAllString(stem, "${1}о$2"), consonantPair.ReplaceAllString(stem, "${1}е$2"))
	}
	others = append(others, derivedVerbEnd.ReplaceAllString(stem, "$1"))
	for _, other := range others {
		if !slices.Contains(stems, other) {
			stems = append(stems, other)
		}
	}
	return stems
}

// spellings lists the phrases of stems that meet the term.
func (t term) spellings() []string {
	phrases := []string{""}
	for _, stems := range t {
		if len(phrases)*len(stems) > maxSpellings {
			stems = stems[:1]
		}
		var longer []string
		for _, phrase := range phrases {
			for _, stem := range stems {
				longer = append(longer, strings.TrimSpace(phrase+" "+stem))
			}
		}
		phrases = longer
	}
	return phrases
}
