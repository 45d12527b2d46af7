// Package wargame reads orders written in ordinary words, and resolves a round
// of them for all sides at once.
package wargame

import (
	_ "embed"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

var (
	//go:embed model.toml
	modelLayer []byte
	//go:embed vocabulary.toml
	vocabularyLayer []byte
)

// Layers are the files that lie under every rulebook and give the section its defaults.
func Layers() [][]byte { return [][]byte{modelLayer, vocabularyLayer} }

// Rules is a Section made ready for use. It is safe for many goroutines.
type Rules struct {
	*Section
	verbs, nouns, calls *lexicon
	// markers hold one list of words each, and marked all of them.
	markers          [len(markLists)]*lexicon
	marked, ordinals *lexicon
	// infinitives, gerunds, instrumental and crews are endings, and usual the verbs to suggest for a misspelt one.
	infinitives, gerunds, instrumental, crews, usual []string
}

// New checks the section, noting mistakes in the book, and returns what
// prepares units and what resolves their orders.
func New(book *rulebook.Book, section *Section) (rules.Mechanic, rules.Battles) {
	r, c := &Rules{Section: section}, &checker{book}
	section.check(c)
	r.link(c)
	section.ready = r
	return rules.Mechanic{Prepare: func(_ *rulebook.Book, actor *game.Actor) { r.prepare(actor) }},
		func(_ *rulebook.Book, round game.Round) (*game.Battle, []game.Problem, error) {
			return r.resolve(round)
		}
}

// Rules returns what New made of the section.
func (s *Section) Rules() *Rules { return s.ready }

// link builds the lexicons.
func (r *Rules) link(c *checker) {
	list := func(id string) []string { return words.Split(strings.Join(r.Words[id].Aliases, " ")) }
	g := &grammar{endings: map[string]bool{}, reflexives: list("reflexives"), joins: map[string]bool{}, firstPerson: list("first-person")}
	r.instrumental, r.crews = list("instrumental"), list("crews")
	for _, ending := range list("endings") {
		g.endings[ending] = true
	}
	r.infinitives, r.gerunds, r.usual = list("infinitives"), list("gerunds"), list("usual")
	fill := func(l *lexicon, p patterns, table, id string) {
		for _, pattern := range p.Aliases {
			if !l.add(pattern, phrase{meaning: id}) {
				c.mistake(msg.T("wargame.bad-pattern", "pattern", pattern), table, id)
			}
		}
	}
	r.verbs, r.nouns, r.calls, r.marked, r.ordinals = newLexicon(g), newLexicon(g), newLexicon(g), newLexicon(g), newLexicon(g)
	for _, id := range moves {
		fill(r.verbs, r.Moves[id].patterns, "moves", id)
		fill(r.nouns, r.Moves[id].Nouns, "moves", id)
	}
	for _, id := range rulebook.SortedKeys(r.Types) {
		fill(r.calls, r.Types[id].patterns, "types", id)
	}
	for _, id := range rulebook.SortedKeys(r.Terrain) {
		fill(r.calls, r.Terrain[id].patterns, "terrain", id)
	}
	for m, id := range markLists {
		r.markers[m] = newLexicon(g)
		fill(r.markers[m], r.Words[id], "words", id)
		for _, pattern := range r.Words[id].Aliases {
			r.marked.add(pattern, phrase{mark: mark(m)})
		}
	}
	for i, pattern := range r.Words[markLists[ordinalWord]].Aliases {
		r.ordinals.add(pattern, phrase{meaning: strconv.Itoa(i + 1)})
	}
	for _, word := range list(markLists[joinWord]) {
		g.joins[word] = r.markers[joinWord].has([]token{{text: word}}, 0)
	}
}

// prepare fills in the values that a unit's sheet leaves out.
func (r *Rules) prepare(actor *game.Actor) {
	if actor.Kind != game.Unit {
		return
	}
	actor.Fill(strengthKey, r.Model.Strength)
	actor.Fill(qualityKey, r.Model.Quality)
	actor.Fill(moraleKey, r.Model.Morale)
}

// EventKinds lists the events that the GM can add, each named by its words.
func (r *Rules) EventKinds() []game.Named {
	var kinds []game.Named
	for _, id := range rulebook.SortedKeys(r.Events) {
		kinds = append(kinds, game.Named{ID: id, Name: msg.Join([]msg.Text{r.Events[id].Name, r.Events[id].Text}, ": ")})
	}
	return kinds
}
