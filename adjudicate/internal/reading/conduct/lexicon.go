package conduct

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/words"
)

// A term is one word of a pattern, as the rulebook writes it: a verb's principal
// parts with slashes, noun~, prefix*, @list, or the word itself.
type term string

func (l list) term() term { return term("@" + l) }

// A sense is a term that a written word is a form of.
type sense struct {
	term term
	form form
}

// A pattern is phrases that share a clause, in any order. A phrase is words in
// a row, each one of a few terms. The first word of all is the pattern's head.
type pattern struct {
	list    list
	phrases [][][]term
}

// lexicon is the word lists made ready for matching. It is safe for many goroutines.
type lexicon struct {
	forms    map[string][]sense
	prefixes map[string]term
	// declined holds Russian nouns by their first two letters.
	declined map[string]*words.Index[term]
	byHead   map[term][]pattern
	known    map[term]bool
}

func (w wordList) patterns() iter.Seq[string] {
	return func(yield func(string) bool) {
		for written := range strings.FieldsFuncSeq(strings.Join(w.Aliases, ","), func(r rune) bool { return r == ',' || r == '\n' }) {
			if written = strings.TrimSpace(written); written != "" && !yield(written) {
				return
			}
		}
	}
}

var termShape = regexp.MustCompile(`^([\pL\d']+[~*]?|\pL+/\pL*(/\pL+)?|/[а-яё]+|[а-яё]*//[а-яё]+)$`)

func wellFormed(written string) bool {
	for phrase := range strings.SplitSeq(written, "+") {
		for t := range strings.SplitSeq(strings.Join(strings.Fields(phrase), "|"), "|") {
			if name, refers := strings.CutPrefix(t, "@"); refers && !slices.Contains(classLists, list(name)) {
				return false
			} else if !refers && !isPlain(t) && !termShape.MatchString(strings.ToLower(t)) {
				return false
			}
		}
	}
	return true
}

// isPlain spares most terms the regular expression, since every command loads them all.
func isPlain(t string) bool {
	t = strings.Replace(strings.TrimSuffix(t, "~"), "/", "", 1)
	return t != "" && t[0] != '/' && !strings.ContainsFunc(t, func(r rune) bool { return (r < 'а' || r > 'я') && (r < 'a' || r > 'z') })
}

func newLexicon(lists map[string]wordList) *lexicon {
	x := &lexicon{
		forms: map[string][]sense{}, prefixes: map[string]term{}, declined: map[string]*words.Index[term]{},
		byHead: map[term][]pattern{}, known: map[term]bool{},
	}
	for _, l := range slices.Concat(classLists, eventLists) {
		for written := range lists[string(l)].patterns() {
			x.addPattern(l, strings.ReplaceAll(strings.ToLower(written), "ё", "е"))
		}
	}
	return x
}

func (x *lexicon) addPattern(l list, written string) {
	p := pattern{list: l}
	for phrase := range strings.SplitSeq(written, "+") {
		var slots [][]term
		for slot := range strings.FieldsSeq(phrase) {
			var terms []term
			for t := range strings.SplitSeq(slot, "|") {
				terms = append(terms, term(t))
				x.addTerm(term(t))
			}
			slots = append(slots, terms)
		}
		p.phrases = append(p.phrases, slots)
	}
	for _, head := range p.phrases[0][0] {
		x.byHead[head] = append(x.byHead[head], p)
	}
}

func (x *lexicon) addTerm(t term) {
	if x.known[t] || t == "" || t[0] == '@' {
		return
	}
	x.known[t] = true
	add := func(word string, f form) { x.forms[word] = withSense(x.forms[word], sense{t, f}) }
	word := strings.TrimRight(string(t), "~*")
	switch {
	case strings.Contains(word, "/"):
		conjugate(strings.Split(word, "/"), add)
	case endsIn(string(t), "*"):
		x.prefixes[word] = t
	case !endsIn(string(t), "~"):
		add(word, uninflected)
	case words.IsRussian(word):
		add(word, nominative)
		if x.declined[opening(word)] == nil {
			x.declined[opening(word)] = new(words.Index[term])
		}
		x.declined[opening(word)].Add(word, t)
	default:
		add(word, nominative)
		add(withS(word), nominative|plural)
	}
}

func withSense(senses []sense, s sense) []sense {
	if i := slices.IndexFunc(senses, func(old sense) bool { return old.term == s.term }); i >= 0 {
		senses[i].form |= s.form
		return senses
	}
	return append(senses, s)
}

// opening is the first two letters, which inflection leaves alone.
func opening(word string) string {
	letters := []rune(word)
	return string(letters[:min(2, len(letters))])
}

// senses lists the terms that a folded word is a form of.
func (x *lexicon) senses(word string) []sense {
	found := slices.Clone(x.forms[word])
	for end := range word + " " {
		if t, ok := x.prefixes[word[:end]]; ok {
			found = append(found, sense{t, uninflected})
		}
	}
	if index := x.declined[opening(word)]; index != nil {
		for _, t := range index.FindWhole(word) {
			f := uninflected
			if endsIn(word, "ы", "и", "ые", "ие") && !endsIn(word, "ми") && !endsIn(string(t), "а~", "я~") {
				f = nominative | plural
			}
			found = withSense(found, sense{t, f})
		}
	}
	return found
}

// A match is a pattern found among some tokens.
type match struct {
	list list
	// head is the position of the first word, length that of its phrase, and form the head's.
	head, length int
	form         form
}

// matches finds the patterns of the given lists that start at tokens[at].
func (x *lexicon) matches(tokens []*token, at int, lists []list) []match {
	var found []match
	for _, s := range tokens[at].senses {
		for _, p := range x.byHead[s.term] {
			if slices.Contains(lists, p.list) && p.fits(tokens, at) {
				found = append(found, match{p.list, at, len(p.phrases[0]), s.form})
			}
		}
	}
	return found
}

func (p pattern) fits(tokens []*token, at int) bool {
	if !startsWith(tokens[at:], p.phrases[0]) {
		return false
	}
next:
	for _, phrase := range p.phrases[1:] {
		for i := range tokens {
			if i != at && startsWith(tokens[i:], phrase) {
				continue next
			}
		}
		return false
	}
	return true
}

func startsWith(tokens []*token, phrase [][]term) bool {
	if len(tokens) < len(phrase) {
		return false
	}
	for i, terms := range phrase {
		isWanted := func(s sense) bool { return slices.Contains(terms, s.term) }
		if i > 0 && tokens[i].afterStop || !slices.ContainsFunc(tokens[i].senses, isWanted) {
			return false
		}
	}
	return true
}
