package conduct

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/words"
)

// A figure is someone or something that a sentence can decide for.
type figure struct {
	// name is the cast's, or the player's word for one that the cast lacks.
	name   string
	gender gender
	// own figures are the author's, and played ones another player's.
	own, played  bool
	person, unit bool
	// pronoun is set for someone known only as "he" or "her".
	pronoun bool
	// object is set for what can be destroyed.
	object bool
	// nameWords are the words of its names in their dictionary form.
	nameWords []string
}

// roster finds the cast in prose.
type roster struct {
	index    words.Index[*figure]
	openings map[string]bool
	found    map[string][]*figure
	// self is the author's character.
	self *figure
}

const longestName = 4 // words

func newRoster(cast game.Cast, author game.Author) *roster {
	r := &roster{openings: map[string]bool{}, found: map[string][]*figure{}}
	for _, a := range cast.Actors {
		f := &figure{name: a.Name, own: a.PlayedBy(author), unit: a.Kind == game.Unit || a.Kind == game.Squad}
		f.played = !f.own && len(a.Players) > 0
		f.person = a.Kind != game.Vehicle && a.Kind != game.Store
		f.object = f.unit || !f.person
		r.add(f, a.Names())
		if f.own && !f.object && r.self == nil {
			r.self = f
		}
	}
	for _, p := range cast.Places {
		r.add(&figure{name: p.Name, object: true}, p.Names())
	}
	for _, item := range cast.Items {
		carried := func(a game.Actor) bool { return a.PlayedBy(author) && slices.Contains(a.Items, item.Name) }
		r.add(&figure{name: item.Name, object: true, own: !item.Has("key") && slices.ContainsFunc(cast.Actors, carried)}, item.Names())
	}
	if r.self == nil {
		r.self = &figure{name: author.Name, own: true, person: true}
		r.add(r.self, []string{author.Name})
	}
	return r
}

func (r *roster) add(f *figure, names []string) {
	for _, name := range names {
		r.index.Add(name, f)
		for i, word := range words.Split(name) {
			f.nameWords = append(f.nameWords, word)
			r.openings[opening(word)] = true
			if i == 0 {
				f.gender = cmp.Or(f.gender, genderOfName(word))
			}
		}
	}
}

// at returns the figure whose name starts the tokens, and how many words it takes.
func (r *roster) at(tokens []*token, careless bool) (*figure, int) {
	first := tokens[0]
	if !r.openings[opening(first.text)] || first.is(preposition, articles, joins) {
		return nil, 0
	}
	for n := min(longestName, len(tokens)); n > 0; n-- {
		if slices.ContainsFunc(tokens[1:n], func(t *token) bool { return t.afterStop }) {
			continue
		}
		var name []string
		for _, t := range tokens[:n] {
			name = append(name, t.text)
		}
		found := r.find(strings.Join(name, " "), n == 1 && first.capital)
		if i := slices.IndexFunc(found, func(f *figure) bool { return f.own }); i >= 0 {
			found = found[i : i+1]
		}
		// Тень is a character, and тень a shadow.
		if len(found) > 0 && (first.capital || careless || found[0].object || !found[0].played && !found[0].own) {
			return found[0], n
		}
	}
	return nil, 0
}

func (r *roster) find(name string, orPart bool) []*figure {
	key, find := name, r.index.FindWhole
	if orPart {
		key, find = "*"+name, r.index.Find
	}
	if _, ok := r.found[key]; !ok {
		r.found[key] = find(name)
	}
	return r.found[key]
}

// name gives tokens the figures that they stand for, and makes a long name one token.
func (r *reader) name(tokens []*token) []*token {
	careless := !slices.ContainsFunc(tokens, func(t *token) bool { return t.capital })
	var named []*token
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if f, n := r.roster.at(tokens[i:], careless); f != nil {
			t.who, t.asSubject = f, !t.russian() || slices.Contains(f.nameWords, t.text) || t.has(plural)
			i += n - 1
			t.possessive = tokens[i].possessive
			// A title goes with its name: сержант Варнский.
			last := len(named) - 1
			afterTrade := last >= 0 && named[last].is(people) && !named[last].possessive
			if afterTrade && t.capital && !t.afterStop && named[last].asSubject == t.asSubject {
				t.afterStop, named = named[last].afterStop, named[:last]
			}
		} else {
			t.who = r.stranger(t, i == 0)
			looksNominative := len(t.senses) == 0 && !endsIn(t.text, "а", "у", "е", "ом", "ой", "ы", "ю")
			t.asSubject = !t.russian() || t.has(nominative) || looksNominative
		}
		if i > 0 && t.who != nil && t.who.object && t.who.nameWords == nil && tokens[i-1].is(own) && tokens[i-1].is(articles) {
			t.who.own = true // "мои танки"
		}
		if t.who != nil && t.who.person {
			t.senses = withSense(t.senses, sense{people.term(), uninflected})
		}
		named = append(named, t)
	}
	return named
}

// stranger returns a figure for a word that the cast lacks, or nil.
func (r *reader) stranger(t *token, opensSentence bool) *figure {
	f := &figure{name: t.written, unit: t.is(troops), object: t.is(troops, landmarks)}
	f.person = t.is(people, troops) || t.capital && !opensSentence && !t.afterStop && len(t.senses) == 0
	if !f.person && !f.object {
		return nil
	}
	if t.has(plural) {
		f.gender = several
	} else if i := slices.IndexFunc(t.senses, func(s sense) bool { return endsIn(string(s.term), "~") }); i >= 0 && t.russian() {
		f.gender = genderOfName(strings.TrimSuffix(string(t.senses[i].term), "~"))
		if f.gender == feminine && !endsIn(string(t.senses[i].term), "ка~", "ща~", "ха~", "сса~", "ья~") {
			f.gender = anyGender // мужчина, громила
		}
	}
	return f
}
