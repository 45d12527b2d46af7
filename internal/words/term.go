package words

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A term is one word of a pattern with its signs, such as guard~ or kill/, by its number.
type term int

// A sense is a term that a written word is a form of.
type sense struct {
	term term
	form Form
	// root is how many of the word's bytes the term spells out.
	root int
}

// terms tells which terms a written word is a form of.
type terms struct {
	numbers map[string]term
	lemmas  []string
	// forms holds whole words, prefixes the terms with a *, and roots those that take a verb's endings.
	forms           map[string][]sense
	prefixes, roots map[string]term
	longestRoot     int
	// nouns are the Russian ones, by their Opening.
	nouns map[string]*Index[term]
}

func (ts *terms) add(written string, roots *Roots) term {
	if ts.numbers == nil {
		ts.numbers, ts.prefixes, ts.roots = map[string]term{}, map[string]term{}, map[string]term{}
		ts.forms, ts.nouns = map[string][]sense{}, map[string]*Index[term]{}
	}
	word := Fold(strings.TrimRight(written, "~*"))
	sign := ""
	if EndsIn(written, "~", "*") {
		sign = written[len(written)-1:]
	}
	t, known := ts.numbers[word+sign]
	if known {
		return t
	}
	t = term(len(ts.lemmas))
	lemma, _, isVerb := strings.Cut(strings.TrimLeft(word, "/"), "/")
	ts.numbers[word+sign], ts.lemmas, ts.longestRoot = t, append(ts.lemmas, lemma), max(ts.longestRoot, len(word))
	spell := func(form string, f Form) { ts.forms[form] = withSense(ts.forms[form], sense{t, f, len(form)}) }
	switch {
	case isVerb || strings.HasPrefix(word, "/"):
		conjugate(strings.Split(word, "/"), spell)
	case sign == "":
		spell(word, Uninflected)
	case sign == "*":
		ts.prefixes[word] = t
	case roots != nil:
		ts.roots[word] = t
		roots.spellFirstPerson(word, spell)
	case IsRussian(word):
		spell(word, Nominative)
		if ts.nouns[Opening(word)] == nil {
			ts.nouns[Opening(word)] = new(Index[term])
		}
		ts.nouns[Opening(word)].Add(word, t)
	default:
		spell(word, Nominative)
		spellSuffixed(word, withS, Nominative|Plural, spell)
	}
	return t
}

func withSense(senses []sense, s sense) []sense {
	if i := slices.IndexFunc(senses, func(old sense) bool { return old.term == s.term }); i >= 0 {
		senses[i].form |= s.form
		senses[i].root = max(senses[i].root, s.root)
		return senses
	}
	return append(senses, s)
}

// Opening is the first two letters of a word, which regular inflection leaves alone.
func Opening(word string) string {
	_, first := utf8.DecodeRuneInString(word)
	_, second := utf8.DecodeRuneInString(word[first:])
	return word[:first+second]
}

// senses lists the terms that a folded word is a form of.
func (ts *terms) senses(word string, roots *Roots) []sense {
	found := slices.Clone(ts.forms[word])
	for end := 1; end <= min(len(word), ts.longestRoot); end++ {
		if end < len(word) && !utf8.RuneStart(word[end]) {
			continue
		}
		if t, ok := ts.prefixes[word[:end]]; ok {
			found = append(found, sense{t, Uninflected, end})
		}
		if t, ok := ts.roots[word[:end]]; ok && roots.takes(word[:end], word[end:]) {
			found = withSense(found, sense{t, Uninflected, end})
		}
	}
	if nouns := ts.nouns[Opening(word)]; nouns != nil {
		for _, t := range nouns.FindWhole(word) {
			form := Uninflected
			// «Стрелы» may as well be a genitive.
			if EndsIn(word, "ы", "и", "ые", "ие") && !EndsIn(word, "ми") && !EndsIn(ts.lemmas[t], "а", "я") {
				form = Nominative | Plural
			}
			found = withSense(found, sense{t, form, len(word)})
		}
	}
	return found
}
