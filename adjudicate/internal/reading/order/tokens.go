package order

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

var (
	// ordinal is what follows the number in «3-я» and "3rd".
	ordinal = idle.Regexp(`^(?i:\p{Pd}?(?:я|й|е|ю|м|х|ая|ый|ий|ой|ей|ую|го|ого|му|ому|ым|им)|st|nd|rd|th)(?:[^\pL]|$)`)
	// row is what follows the letter in "d-7", "d7" and "d - 7".
	row = idle.Regexp(`^(?:[\s\pZ]*[\p{Pd}−][\s\pZ]*|[\s\pZ]+|[_/])?\d{1,2}(?:[^\pL\d]|$)`)
	// minutes is what follows the hour in "06:00".
	minutes = idle.Regexp(`^[:.]\d\d\b`)
)

// tokenize is words.Tokens with an ordinal or a sector as one word, and without times of day.
func (r *reader) tokenize(text string) []words.Token {
	all := words.Tokens(text)
	tokens, end := all[:0], 0
	for i, t := range all {
		if t.Start < end {
			continue
		}
		switch {
		case t.Possessive && r.vocabulary.marked.FormOf(t.Text+"'s") != 0:
			t.Text += "'s" // the vocabulary has "let's" and "enemy's"
		case t.IsNumber() && minutes().MatchString(text[t.End:]):
			end = t.End + len(":00")
			if last := len(tokens) - 1; last >= 0 && tokens[last].Is(words.Preposition) && i+2 < len(all) {
				all[i+2].Pause, tokens = max(all[i+2].Pause, tokens[last].Pause), tokens[:last]
			}
			continue
		case t.IsNumber():
			t.End += len(strings.TrimRightFunc(ordinal().FindString(text[t.End:]), notInWord))
		case isLetter(t) && i+1 < len(all) && all[i+1].IsNumber() && !minutes().MatchString(text[all[i+1].End:]):
			number := strings.TrimRightFunc(row().FindString(text[t.End:]), notInWord)
			// «в 7 утра» and "a 2 mile march" name no sector.
			loose := number != all[i+1].Text && strings.TrimSpace(number) == all[i+1].Text && strings.Contains("aавжиксуоя", t.Text)
			if number != "" && (!loose || r.leadsToSector(tokens, t.Text)) {
				t.Text, t.End = words.Key(t.Text)+"-"+all[i+1].Text, t.End+len(number)
			}
		}
		tokens, end = append(tokens, t), t.End
	}
	return tokens
}

// leadsToSector reports whether a letter after these words is no word itself: «квадрат А 3», «по С 7».
func (r *reader) leadsToSector(before []words.Token, letter string) bool {
	if len(before) == 0 {
		return false
	}
	last := r.vocabulary.marksAt(before, len(before)-1)
	return last&sectorWord != 0 || last&prepositionWord != 0 && letter != "a"
}

// sector returns the cell that a word such as "d-7" names, or Nowhere.
func (l *line) sector(i int) battlefield.Cell {
	_, number, ok := strings.Cut(l.tokens[i].Text, "-")
	if !ok {
		return battlefield.Nowhere
	}
	letter, _ := utf8.DecodeRuneInString(l.text[l.tokens[i].Start:])
	return l.reader.Grid.Spelt(string(letter) + "-" + number)
}

// isOrdinal reports whether token i is «3-я» or "third".
func (l *line) isOrdinal(i int) bool {
	if i >= len(l.tokens) {
		return false
	}
	t := l.tokens[i]
	return l.is(ordinalWord, i) || t.IsNumber() && t.End-t.Start > len(t.Text)
}

// count reads a number in digits or words, and returns the token after it, or i if there is none.
func (l *line) count(i int) (n, end int) {
	if i >= len(l.tokens) || l.isOrdinal(i) {
		return 0, i
	}
	if l.tokens[i].IsNumber() {
		n, _ := words.Number(l.tokens[i].Text)
		return n, i + 1
	}
	if n, length := words.Numeral(l.tokens[i:]); length > 0 {
		return n, i + length
	}
	if n := l.reader.vocabulary.counts[l.tokens[i].Text]; n > 0 {
		return n, i + 1
	}
	return 0, i
}

func notInWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func isLetter(t words.Token) bool { return !t.IsNumber() && utf8.RuneCountInString(t.Text) == 1 }
