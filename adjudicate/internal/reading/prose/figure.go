package prose

import (
	"cmp"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/words"
)

// Figure is someone or something that a post speaks of.
type Figure struct {
	// Name is the cast's, if Cast is set, and otherwise the player's word.
	Name   string
	Cast   bool
	Gender Gender
	// Own figures are the author's, and Played ones another player's.
	Own, Played  bool
	Person, Unit bool
	// Object is set for what can be destroyed.
	Object bool

	// sure is set once the gender is more than a guess from the name.
	sure bool
	// nameWords are the words of its names and epithets in their dictionary form.
	nameWords []string
}

// IsNamedIn reports whether a text has a word of the figure's names, in any form.
func (f *Figure) IsNamedIn(text string) bool {
	own := append(words.Split(f.Name), f.nameWords...)
	return slices.ContainsFunc(words.Split(text), func(word string) bool {
		return slices.ContainsFunc(own, func(name string) bool { return words.Opening(name) == words.Opening(word) && words.Same(name, word) })
	})
}

// roster finds the cast in prose.
type roster struct {
	names, epithets words.Index[*Figure]
	// openings spares most words the search.
	openings map[string]bool
	self     *Figure
	// hasParty is set if another player has a character.
	hasParty bool
}

var genders = map[game.Gender]Gender{game.Male: Masculine, game.Female: Feminine}

func newRoster(cast game.Cast, author game.Author) *roster {
	r := &roster{openings: map[string]bool{}}
	for _, a := range cast.Actors {
		f := &Figure{Name: a.Name, Cast: true, Own: a.PlayedBy(author), Unit: a.Kind == game.Unit || a.Kind == game.Squad}
		f.Played = !f.Own && len(a.Players) > 0
		f.Person = a.Kind != game.Vehicle && a.Kind != game.Store
		f.Object = f.Unit || !f.Person
		f.Gender, f.sure = genders[a.Gender]
		r.hasParty = r.hasParty || f.Played && !f.Object
		r.add(&r.names, f, a.Names())
		r.add(&r.epithets, f, a.Epithets)
		if f.Own && !f.Object && r.self == nil {
			r.self = f
		}
	}
	for _, p := range cast.Places {
		r.add(&r.names, &Figure{Name: p.Name, Cast: true, Object: true}, p.Names())
	}
	for _, item := range cast.Items {
		carries := func(a game.Actor) bool { return a.PlayedBy(author) && slices.Contains(a.Items, item.Name) }
		isOwn := !item.Has("key") && slices.ContainsFunc(cast.Actors, carries)
		r.add(&r.names, &Figure{Name: item.Name, Cast: true, Object: true, Own: isOwn}, item.Names())
	}
	if r.self == nil {
		r.self = &Figure{Name: author.Name, Own: true, Person: true}
		r.add(&r.names, r.self, []string{author.Name})
	}
	return r
}

func (r *roster) add(index *words.Index[*Figure], f *Figure, names []string) {
	for _, name := range names {
		index.Add(name, f)
		for i, word := range words.Split(name) {
			f.nameWords = append(f.nameWords, word)
			r.openings[words.Opening(word)] = true
			if i == 0 && index == &r.names {
				f.Gender = cmp.Or(f.Gender, genderOfName(word))
			}
		}
	}
}

// name gives words the figures that they stand for, and makes a long name one word.
func (r *roster) name(all []Word) (named []*Word) {
	careless := !slices.ContainsFunc(all, func(w Word) bool { return w.Capital })
	named = make([]*Word, 0, len(all))
	for i := 0; i < len(all); i++ {
		w := &all[i]
		if n := r.find(all[i:], careless); n > 0 {
			i += n - 1
			w.AsSubject = !w.Russian || slices.Contains(w.Who.nameWords, w.Text) || w.Has(words.Plural)
			// Players often leave out the apostrophe of "Jake's".
			withS := !w.Russian && w.Who.Played && words.EndsIn(all[i].Text, "s") && !slices.Contains(w.Who.nameWords, all[i].Text)
			w.End, w.Possessive = all[i].End, all[i].Possessive || withS
			// A title goes with its name: сержант Варнский.
			if last := len(named) - 1; last >= 0 && isTitle(named[last], w) {
				w.Pause, named = named[last].Pause, named[:last]
			}
		} else {
			w.Who, w.Epithet = stranger(w, i == 0), w.In(men|women) && !w.Has(words.Plural)
			looksNominative := !w.isListed() && !words.EndsIn(w.Text, "а", "у", "е", "ом", "ой", "ы", "ю")
			w.AsSubject = !w.Russian || w.Has(words.Nominative) || w.In(party) || looksNominative
			if i > 0 && w.Who != nil && w.Who.Object && all[i-1].In(own) && all[i-1].In(Articles) {
				w.Who.Own = true // «мои танки»
			}
		}
		if w.Who != nil && w.Who.Person {
			w.Marks |= People
		}
		named = append(named, w)
	}
	return named
}

func isTitle(before, name *Word) bool {
	isTrade := before.In(People) && !before.Possessive && (before.Who == nil || !before.Who.Played || before.title)
	return isTrade && name.Capital && name.Pause == words.NoPause && before.AsSubject == name.AsSubject
}

// find gives the first word the figure of the cast whose name it opens, and returns how many words that takes.
func (r *roster) find(all []Word, careless bool) int {
	const longestName = 4
	first := &all[0]
	if !r.openings[words.Opening(first.Text)] || first.In(Prepositions|Articles|Joins) {
		return 0
	}
	tokens := make([]words.Token, 0, longestName)
	for _, w := range all[:min(len(all), longestName)] {
		tokens = append(tokens, *w.Token)
	}
	at := r.names.WholeAt
	if first.Capital {
		at = r.names.At
	}
	found, n := at(tokens)
	// Тень is a character, and тень a shadow.
	if f := ownOrFirst(found); f != nil && (first.Capital || careless || f.Object || !f.Played && !f.Own) {
		first.Who = f
		return n
	}
	found, n = r.epithets.WholeAt(tokens)
	// An epithet that two others share names neither.
	if f := ownOrFirst(found); f != nil && (f.Own || len(found) == 1) && !first.Has(words.Plural) {
		first.Who, first.title = f, true
		return n
	}
	return 0
}

func ownOrFirst(found []*Figure) *Figure {
	if found == nil {
		return nil
	}
	return found[max(0, slices.IndexFunc(found, func(f *Figure) bool { return f.Own }))]
}

// stranger returns a figure for a word that the cast lacks, or nil.
func stranger(w *Word, opensSentence bool) *Figure {
	isName := w.Capital && !opensSentence && w.Pause == words.NoPause && !w.isListed()
	if !isName && !w.In(People|Troops|Landmarks|men|women|party) {
		return nil
	}
	f := &Figure{Name: w.Written, Person: isName || w.In(People|Troops|men|women|party), Unit: w.In(Troops), Object: w.In(Troops | Landmarks)}
	isObliquePlural := w.lemma != w.Text && words.EndsIn(w.Text, "ов", "ев", "ам", "ям", "ми", "ах", "ях", "ых", "их")
	switch {
	case w.Has(words.Plural), w.In(party), isObliquePlural:
		f.Gender = Several
	case w.In(men | women):
		f.Gender = w.Gender()
	case w.Russian && w.lemma != "" && (w.lemma != w.Text || w.Has(words.Nominative)):
		f.Gender = genderOfName(w.lemma)
		if f.Gender == Feminine && !words.EndsIn(w.lemma, "ка", "ща", "ха", "сса", "ья") {
			f.Gender = AnyGender // громила
		}
	}
	return f
}
