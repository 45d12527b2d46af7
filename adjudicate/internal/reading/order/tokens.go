package order

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A pause is the punctuation before a word, weakest first.
type pause int

const (
	noPause pause = iota
	dash          // or a colon
	comma         // or a bracket
	fullStop
)

// A token is one folded word of an order.
type token struct {
	text   string
	offset int // in the folded line
	pause  pause
	quoted bool
	// sector is set for a word such as "d-7".
	sector battlefield.Cell
	marks  marks
}

var (
	// ordinal is what follows the number in «3-я» and "3rd".
	ordinal = regexp.MustCompile(`^(?:-?(?:я|й|е|ю|м|х|ая|ый|ий|ой|ей|ую|го|ого|му|ому)|st|nd|rd|th)(?:[^\pL]|$)`)
	// row is what follows the letter in "d-7", "d7" and "d - 7".
	row = regexp.MustCompile(`^(?: ?- ?|[ _/])?\d{1,2}(?:[^\pL\d]|$)`)
)

// tokenize splits a folded line into words, which last until it is called again.
func (r *reader) tokenize(line string) []token {
	tokens := r.tokens[:0]
	var next token
	for i := 0; i < len(line); {
		char, size := utf8.DecodeRuneInString(line[i:])
		if notInWord(char) {
			next.punctuate(char, line, i)
			i += size
			continue
		}
		next.offset = i
		i += r.readWord(&next, line[i:], tokens)
		tokens = append(tokens, next)
		next = token{quoted: next.quoted}
	}
	r.tokens = tokens
	return tokens
}

func (t *token) punctuate(r rune, line string, at int) {
	switch r {
	case '"':
		t.quoted = !t.quoted
	case '.', '!', '?', ';', '…':
		t.pause = fullStop
	case ',', '(', ')':
		t.pause = max(t.pause, comma)
	case ':', '→', '=', '>':
		t.pause = max(t.pause, dash)
	case '-':
		if strings.HasSuffix(line[:at], " ") || strings.HasPrefix(line[at+1:], " ") {
			t.pause = max(t.pause, dash)
		}
	}
}

// readWord fills in the token that rest begins with, and returns its length.
func (r *reader) readWord(t *token, rest string, before []token) int {
	first, size := utf8.DecodeRuneInString(rest)
	if unicode.IsDigit(first) {
		end := runLength(rest, unicode.IsDigit)
		t.text = rest[:end]
		return end + len(strings.TrimRightFunc(ordinal.FindString(rest[end:]), notInWord))
	}
	end := runLength(rest, func(r rune) bool { return isLetter(r) || r == '\'' })
	t.text = strings.TrimRight(rest[:end], "'")
	if end != size || !strings.ContainsAny(rest[end:min(end+4, len(rest))], "0123456789") {
		return end
	}
	number := strings.TrimRightFunc(row.FindString(rest[end:]), notInWord)
	// «в 7 утра» and "a 2 mile march" name no sector.
	loose := strings.HasPrefix(number, " ") && strings.ContainsRune("aавжиксуоя", first)
	if number == "" || loose && !r.leadsToSector(before, first) {
		return end
	}
	t.text = words.Key(t.text) + "-" + strings.TrimLeft(number, "- _/")
	t.sector = r.Grid.Cell(rest[:end] + "-" + strings.TrimLeft(number, "- _/"))
	return end + len(number)
}

// leadsToSector reports whether a letter after these words is no word itself: «квадрат А 3», «по С 7».
func (r *reader) leadsToSector(before []token, letter rune) bool {
	if len(before) == 0 {
		return false
	}
	last := r.vocabulary.marked.marksAt(before, len(before)-1)
	return last.has(sectorWord) || last.has(prepositionWord) && letter != 'a'
}

func runLength(s string, in func(rune) bool) int { return len(s) - len(strings.TrimLeftFunc(s, in)) }

func notInWord(r rune) bool { return !isLetter(r) && !unicode.IsDigit(r) }

// isLetter spares Russian the search of Unicode's tables.
func isLetter(r rune) bool { return 'а' <= r && r <= 'я' || unicode.IsLetter(r) }

func (t token) isNumber() bool { return '0' <= t.text[0] && t.text[0] <= '9' }

func (t token) isLetter() bool { return !t.isNumber() && utf8.RuneCountInString(t.text) == 1 }
