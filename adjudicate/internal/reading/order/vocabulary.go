package order

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Vocabulary is a rulebook's words for orders, made ready for reading. It is safe for many goroutines.
type Vocabulary struct {
	verbs, nouns, calls, ordinals words.Lexicon[string]
	marked                        words.Lexicon[mark]
	shares                        words.Lexicon[float64]
	counts                        map[string]int
	// These are the lists of the same names.
	chores, signals, where, haste, stay, roughly, openers, cross, limits, lays words.Lexicon[bool]
	// broader and narrower are the types that a type is a kind of, and those that are kinds of it.
	broader, narrower map[string][]string
	// These are lists of endings.
	finite, infinitives, gerunds, instrumental, crews []string
	// prefixes begin compound words, and change nothing: «гравимины».
	prefixes []string
	// usual are the verbs to suggest for a misspelt one.
	usual []string
}

// NewVocabulary reads the section's words, and notes their mistakes in the book.
func NewVocabulary(book *rulebook.Book, section *battlefield.Section) *Vocabulary {
	for _, id := range rulebook.SortedKeys(section.Words) {
		book.Expect(id, wordLists, "wargame", "words", id)
	}
	list := func(id string) []string { return words.Split(strings.Join(section.Words[id].Aliases, " ")) }
	v := &Vocabulary{
		instrumental: list("instrumental"), crews: list("crews"), finite: list("finite"),
		infinitives: list("infinitives"), gerunds: list("gerunds"), usual: list("usual"), prefixes: list("prefixes"),
	}
	roots := &words.Roots{Endings: map[string]bool{}, Reflexives: list("reflexives"), FirstPerson: list("first-person")}
	for _, ending := range list("endings") {
		roots.Endings[ending] = true
	}
	v.verbs.Roots, v.nouns.Roots, v.calls.Roots, v.ordinals.Roots, v.marked.Roots = roots, roots, roots, roots, roots
	for _, id := range battlefield.Moves {
		fill(book, &v.verbs, section.Moves[id].Patterns, id, "moves", id)
		fill(book, &v.nouns, section.Moves[id].Nouns, id, "moves", id)
	}
	v.broader, v.narrower = map[string][]string{}, map[string][]string{}
	for _, id := range rulebook.SortedKeys(section.Types) {
		v.broader[id] = section.Broader(id)
		for _, like := range v.broader[id] {
			v.narrower[like] = append(v.narrower[like], id)
		}
		fill(book, &v.calls, section.Types[id].Patterns, id, "types", id)
	}
	for _, id := range rulebook.SortedKeys(section.Terrain) {
		fill(book, &v.calls, section.Terrain[id].Patterns, id, "terrain", id)
	}
	for _, m := range slices.Sorted(maps.Keys(markLists)) {
		for _, word := range wordsWith(m) {
			v.marked.Add(word, m)
		}
		fill(book, &v.marked, section.Words[markLists[m]], m, "words", markLists[m])
	}
	for i, pattern := range section.Words[markLists[ordinalWord]].Aliases {
		v.ordinals.Add(words.Fold(pattern), strconv.Itoa(i+1))
	}
	for _, s := range shares {
		for _, pattern := range section.Words[s.list].Aliases {
			v.shares.Add(words.Fold(pattern), s.share)
		}
		if s.list != markLists[shareWord] {
			fill(book, &v.marked, section.Words[s.list], shareWord, "words", s.list)
		}
	}
	v.counts = map[string]int{}
	for i, forms := range section.Words["counts"].Aliases {
		for _, form := range words.Split(forms) {
			v.counts[form] = i + 1
		}
	}
	lists := map[string]*words.Lexicon[bool]{
		"chores": &v.chores, "signals": &v.signals, "where": &v.where, "haste": &v.haste, "stay": &v.stay, "roughly": &v.roughly,
		"openers": &v.openers, "cross": &v.cross, "limits": &v.limits, "lays": &v.lays,
	}
	for _, id := range rulebook.SortedKeys(lists) {
		lists[id].Roots = roots
		fill(book, lists[id], section.Words[id], true, "words", id)
	}
	joins := map[string]bool{}
	for _, word := range append(wordsWith(joinWord), list(markLists[joinWord])...) {
		joins[word] = v.marksAt([]words.Token{{Text: word}}, 0)&joinWord != 0
	}
	roots.Joins = joins
	return v
}

func fill[M any](book *rulebook.Book, lexicon *words.Lexicon[M], patterns battlefield.Patterns, meaning M, table, id string) {
	for _, pattern := range patterns.Aliases {
		if !lexicon.Add(words.Fold(pattern), meaning) {
			book.Mistake(msg.T("wargame.bad-pattern", "pattern", pattern), "wargame", table, id)
		}
	}
}

// wordsWith returns the function words that have a mark.
func wordsWith(m mark) []string {
	return slices.DeleteFunc(words.With(markRoles[m]), func(word string) bool { return slices.Contains(otherwiseUsed, word) })
}

// marksAt returns the marks of all the phrases that start at token i.
func (v *Vocabulary) marksAt(tokens []words.Token, i int) (found words.Marks) {
	var space [8]words.Match[mark]
	for _, m := range v.marked.AppendAt(space[:0], tokens, i) {
		found |= m.Meaning
	}
	return found
}

// A match is a phrase found in a line.
type match struct {
	meaning string
	// at lists its tokens; those in a gap are not among them.
	at []int
}

func (m match) end() int { return m.at[len(m.at)-1] + 1 }

// find returns the longest phrase that starts at token i.
func find(lexicon *words.Lexicon[string], tokens []words.Token, i int) (match, bool) {
	found, ok := lexicon.Longest(tokens, i)
	return match{found.Meaning, found.Positions()}, ok
}
