package order

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A line is one line of orders while it is being read.
type line struct {
	reader *reader
	folded string
	tokens []words.Token
	senses []sense
}

// A sense is what one word may mean.
type sense struct {
	known bool
	// forms are the words of names that it fits, and kind the type or terrain that it calls.
	forms []string
	kind  string
	verb  match
	// noun is set for a noun that can stand for a verb.
	noun bool
}

// bullet is a list's mark or number.
var bullet = regexp.MustCompile(`^(?:[-*+•>]|\d{1,2}[.)]) ?`)

func (r *reader) newLine(text string) *line {
	folded := words.Fold(text)
	if first, _ := utf8.DecodeRuneInString(folded); !unicode.IsLetter(first) {
		folded = folded[len(bullet.FindString(folded)):]
	}
	l := &line{reader: r, folded: folded, tokens: r.tokenize(folded)}
	l.senses = battlefield.Zeroed(&r.senses, len(l.tokens))
	for i := range l.tokens {
		l.tokens[i].Marks = r.vocabulary.marksAt(l.tokens, i)
	}
	l.prune()
	return l
}

func (l *line) word(i int) *sense {
	s := &l.senses[i]
	if !s.known {
		vocabulary := l.reader.vocabulary
		call, _ := find(&vocabulary.calls, l.tokens, i)
		*s = sense{known: true, forms: l.reader.names.formsOf(l.tokens[i].Text), kind: call.meaning}
		_, s.noun = vocabulary.nouns.Longest(l.tokens, i)
		if l.is(ordinalWord, i) && s.forms == nil {
			number, _ := find(&vocabulary.ordinals, l.tokens, i)
			s.forms = l.reader.names.formsOf(number.meaning)
		}
		if !l.tokens[i].Quoted {
			s.verb, _ = find(&vocabulary.verbs, l.tokens, i)
		}
	}
	return s
}

// commands reports whether a verb, or a noun that can stand for one, starts at token i.
func (l *line) commands(i int) bool {
	return l.word(i).verb.at != nil || l.word(i).noun
}

func (l *line) anyOf(from, to int, test func(int) bool) bool {
	for i := from; i < to; i++ {
		if test(i) {
			return true
		}
	}
	return false
}

// runsOn reports whether token i has no punctuation before it.
func (l *line) runsOn(i int) bool { return l.tokens[i].Pause == words.NoPause }

// idle reports whether token i says nothing about who or what.
func (l *line) idle(i int) bool {
	return l.is(fillerWord, i) || l.is(joinWord, i) || l.is(notWord, i) || l.is(troopsWord, i)
}

// quote returns the folded text of some tokens.
func (l *line) quote(from, to int) string {
	end := len(l.folded)
	if to < len(l.tokens) {
		end = l.tokens[to].Start
	}
	return strings.TrimRightFunc(l.folded[l.tokens[from].Start:end], notInWord)
}
