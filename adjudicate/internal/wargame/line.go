package wargame

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"arbiter/internal/words"
)

// A line is one line of orders while it is being read.
type line struct {
	field  *field
	folded string
	tokens []token
	senses []sense
}

// A sense is what one word may mean.
type sense struct {
	known bool
	// forms are the words of names that it fits, and kind the type or terrain that it calls.
	forms  []string
	kind   string
	troops bool
	verb   match
}

// bullet is a list's mark or number.
var bullet = regexp.MustCompile(`^(?:[-*+•>]|\d{1,2}[.)]) ?`)

func (f *field) newLine(text string) *line {
	folded := words.Fold(text)
	if first, _ := utf8.DecodeRuneInString(folded); !isLetter(first) {
		folded = folded[len(bullet.FindString(folded)):]
	}
	l := &line{field: f, folded: folded, tokens: f.tokenize(folded)}
	l.senses = zeroed(&f.scratch.senses, len(l.tokens))
	return l
}

func (l *line) word(i int) *sense {
	s := &l.senses[i]
	if !s.known {
		rules := l.field.rules
		call, _ := rules.calls.find(l.tokens, i)
		*s = sense{known: true, forms: l.field.names.formsOf(l.tokens[i].text), kind: call.meaning, troops: l.is(troopsWord, i)}
		if !l.tokens[i].quoted {
			s.verb, _ = rules.verbs.find(l.tokens, i)
		}
	}
	return s
}

// is reports whether a phrase of one of the word lists starts at token i.
func (l *line) is(list string, i int) bool { return l.field.rules.markers[list].has(l.tokens, i) }

// endsAt reports whether a phrase of the list, of one word or two, ends just before token i.
func (l *line) endsAt(list string, i int) bool {
	for start := max(i-2, 0); start < i; start++ {
		if m, ok := l.field.rules.markers[list].find(l.tokens, start); ok && m.end() == i {
			return true
		}
	}
	return false
}

// commands reports whether a verb, or a noun that can stand for one, starts at token i.
func (l *line) commands(i int) bool {
	return l.word(i).verb.at != nil || l.field.rules.nouns.has(l.tokens, i)
}

func (l *line) anyOf(from, to int, test func(int) bool) bool {
	for i := from; i < to; i++ {
		if test(i) {
			return true
		}
	}
	return false
}

// idle reports whether token i says nothing about who or what.
func (l *line) idle(i int) bool {
	return l.is(fillerWord, i) || l.is(joinWord, i) || l.is(notWord, i) || l.word(i).troops
}

// quote returns the folded text of some tokens.
func (l *line) quote(from, to int) string {
	end := len(l.folded)
	if to < len(l.tokens) {
		end = l.tokens[to].offset
	}
	return strings.TrimRightFunc(l.folded[l.tokens[from].offset:end], notInWord)
}
