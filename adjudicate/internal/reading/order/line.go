package order

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// A line is one line of orders while it is being read.
type line struct {
	reader *reader
	text   string
	tokens []words.Token
	senses []sense

	// These were lifted out of the tokens.
	conditions []*condition
	parts      []*part
	helpers    []helper
	// spans are its orders for now, for the final reckoning.
	spans []span
	// topic is the author's unit that a condition speaks of, which is meant if the order names none.
	topic *battlefield.Unit
	// lastMove is that of the latest clause, for one that leaves its verb out.
	lastMove string
}

// A sense is what one word may mean.
type sense struct {
	known bool
	// forms are the words of names that it fits, and kind the type or terrain that it calls.
	forms []string
	kind  string
	// kinds are all those on the field that it may call.
	kinds []kin
	verb  match
	// noun is set for a noun that can stand for a verb.
	noun bool
	// claimed is set once an order has used the word, and unread if it stands where a verb should.
	claimed, unread bool
}

// bullet is a list's mark or number.
var bullet = idle.Regexp(`^(?:[\p{Pd}*+•>]|\d{1,2}[.)]) ?`)

func (r *reader) newLine(text string) *line {
	if first, _ := utf8.DecodeRuneInString(text); !unicode.IsLetter(first) {
		text = text[len(bullet().FindString(text)):]
	}
	l := &line{reader: r, text: text, tokens: r.tokenize(text)}
	for i, t := range l.tokens {
		l.tokens[i].Text = r.unprefixed(t.Text)
	}
	l.mark()
	return l
}

// unprefixed returns the known noun that a compound word ends in, or else the word: «мины» for «гравимины».
func (r *reader) unprefixed(word string) string {
	for _, prefix := range r.vocabulary.prefixes {
		if rest, ok := strings.CutPrefix(word, prefix); ok && rest != "" && r.names.formsOf(word) == nil {
			alone := []words.Token{{Text: rest}}
			if len(r.vocabulary.nouns.At(alone, 0))+len(r.vocabulary.calls.At(alone, 0)) > 0 {
				return rest
			}
		}
	}
	return word
}

func (l *line) mark() {
	l.senses = battlefield.Zeroed(&l.reader.senses, len(l.tokens))
	for i := range l.tokens {
		l.tokens[i].Marks = l.reader.vocabulary.marksAt(l.tokens, i)
	}
}

func (l *line) word(i int) *sense {
	s := &l.senses[i]
	if !s.known {
		vocabulary := l.reader.vocabulary
		call, _ := find(&vocabulary.calls, l.tokens, i)
		*s = sense{known: true, forms: l.reader.names.formsOf(l.tokens[i].Text), kind: call.meaning}
		if s.kind != "" {
			s.kinds = l.kindsAt(i, s.forms != nil)
			if s.forms == nil {
				s.forms = l.reader.names.compounds(l.tokens[i].Text)
			}
		}
		_, s.noun = vocabulary.nouns.Longest(l.tokens, i)
		if s.forms == nil && i > 0 && (l.tokens[i-1].IsNumber() || l.is(ordinalWord, i-1)) && l.tokens[i].Marks == 0 {
			s.forms = l.reader.names.shortened(words.Stem(l.tokens[i].Text))
		}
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

// anyOf reports whether any token from one up to another passes a test.
func (l *line) anyOf(from, to int, test func(int) bool) bool {
	for i := from; i < to; i++ {
		if test(i) {
			return true
		}
	}
	return false
}

// pause returns the punctuation before token i. The end of the line is a stop.
func (l *line) pause(i int) words.Pause {
	if i >= len(l.tokens) {
		return words.Stop
	}
	return l.tokens[i].Pause
}

// runsOn reports whether there is a token i, with no punctuation before it.
func (l *line) runsOn(i int) bool { return l.pause(i) == words.NoPause }

// idle reports whether token i says nothing about who or what.
func (l *line) idle(i int) bool {
	return l.is(fillerWord|joinWord|notWord|troopsWord, i)
}

// drop takes some tokens out of the line. The punctuation before them stays.
func (l *line) drop(from, to int) {
	if from < to && to < len(l.tokens) {
		l.tokens[to].Pause = max(l.tokens[to].Pause, l.tokens[from].Pause)
	}
	l.tokens = slices.Delete(l.tokens, from, to)
	clear(l.senses)
}

// nextPause returns the first token after token i that has punctuation before it.
func (l *line) nextPause(i int) int {
	for i++; l.runsOn(i); {
		i++
	}
	return min(i, len(l.tokens))
}

func (l *line) sentenceStart(i int) int {
	for i > 0 && l.pause(i) != words.Stop {
		i--
	}
	return i
}

func (l *line) sentenceEnd(i int) int {
	for i++; l.pause(i) != words.Stop; {
		i++
	}
	return min(i, len(l.tokens))
}

// gapBefore returns what is written between token i, which may be the end of the line, and the one before.
func (l *line) gapBefore(i int) string {
	if i == len(l.tokens) {
		return l.text[l.tokens[i-1].End:]
	}
	return l.text[l.tokens[i-1].End:l.tokens[i].Start]
}

// quote returns some tokens as the player wrote them, with the quotation mark that closes or opens a name among them.
func (l *line) quote(from, to int) string {
	if from >= to {
		return ""
	}
	start, end := l.tokens[from].Start, l.tokens[to-1].End
	if first, last := l.tokens[from].Quoted, l.tokens[to-1].Quoted; last && !first {
		_, size := utf8.DecodeRuneInString(l.text[end:])
		end += size
	} else if first && !last {
		_, size := utf8.DecodeLastRuneInString(l.text[:start])
		start -= size
	}
	return l.text[start:end]
}
