package order

import (
	_ "embed"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Vocabulary is a rulebook's words for orders, made ready for reading. It is safe for many goroutines.
type Vocabulary struct {
	verbs, nouns, calls *lexicon
	// markers hold one list of words each, and marked all of them.
	markers          [len(markLists)]*lexicon
	marked, ordinals *lexicon
	// These four are lists of endings.
	infinitives, gerunds, instrumental, crews []string
	// usual are the verbs to suggest for a misspelt one.
	usual []string
}

// NewVocabulary reads the section's words, and notes their mistakes in the book.
func NewVocabulary(book *rulebook.Book, section *battlefield.Section) *Vocabulary {
	for _, id := range rulebook.SortedKeys(section.Words) {
		book.Expect(id, wordLists, "wargame", "words", id)
	}
	v := &Vocabulary{}
	list := func(id string) []string { return words.Split(strings.Join(section.Words[id].Aliases, " ")) }
	g := &grammar{endings: map[string]bool{}, reflexives: list("reflexives"), joins: map[string]bool{}, firstPerson: list("first-person")}
	v.instrumental, v.crews = list("instrumental"), list("crews")
	for _, ending := range list("endings") {
		g.endings[ending] = true
	}
	v.infinitives, v.gerunds, v.usual = list("infinitives"), list("gerunds"), list("usual")
	fill := func(l *lexicon, p battlefield.Patterns, table, id string) {
		for _, pattern := range p.Aliases {
			if !l.add(pattern, phrase{meaning: id}) {
				book.Mistake(msg.T("wargame.bad-pattern", "pattern", pattern), "wargame", table, id)
			}
		}
	}
	v.verbs, v.nouns, v.calls, v.marked, v.ordinals = newLexicon(g), newLexicon(g), newLexicon(g), newLexicon(g), newLexicon(g)
	for _, id := range battlefield.Moves {
		fill(v.verbs, section.Moves[id].Patterns, "moves", id)
		fill(v.nouns, section.Moves[id].Nouns, "moves", id)
	}
	for _, id := range rulebook.SortedKeys(section.Types) {
		fill(v.calls, section.Types[id].Patterns, "types", id)
	}
	for _, id := range rulebook.SortedKeys(section.Terrain) {
		fill(v.calls, section.Terrain[id].Patterns, "terrain", id)
	}
	for m, id := range markLists {
		v.markers[m] = newLexicon(g)
		fill(v.markers[m], section.Words[id], "words", id)
		for _, pattern := range section.Words[id].Aliases {
			v.marked.add(pattern, phrase{mark: mark(m)})
		}
	}
	for i, pattern := range section.Words[markLists[ordinalWord]].Aliases {
		v.ordinals.add(pattern, phrase{meaning: strconv.Itoa(i + 1)})
	}
	for _, word := range list(markLists[joinWord]) {
		g.joins[word] = v.markers[joinWord].has([]token{{text: word}}, 0)
	}
	return v
}
