package order

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

var (
	// ordinal is what follows the number in «3-я» and "3rd".
	ordinal = regexp.MustCompile(`^(?:-?(?:я|й|е|ю|м|х|ая|ый|ий|ой|ей|ую|го|ого|му|ому)|st|nd|rd|th)(?:[^\pL]|$)`)
	// row is what follows the letter in "d-7", "d7" and "d - 7".
	row = regexp.MustCompile(`^(?: ?- ?|[ _/])?\d{1,2}(?:[^\pL\d]|$)`)
)

// tokenize returns the words of a folded line, with an ordinal or a sector as one word.
func (r *reader) tokenize(line string) []words.Token {
	all := words.Tokens(line)
	tokens, end := all[:0], 0
	for i, t := range all {
		if t.Start < end {
			continue
		}
		switch {
		case t.Possessive:
			t.Text += "'s" // the vocabulary has "let's" and "enemy's"
		case t.IsNumber():
			t.End += len(strings.TrimRightFunc(ordinal.FindString(line[t.End:]), notInWord))
		case isLetter(t) && i+1 < len(all) && all[i+1].IsNumber():
			number := strings.TrimRightFunc(row.FindString(line[t.End:]), notInWord)
			// «в 7 утра» and "a 2 mile march" name no sector.
			loose := strings.HasPrefix(number, " ") && strings.Contains("aавжиксуоя", t.Text)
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
	return sectorWord.in(last) || prepositionWord.in(last) && letter != "a"
}

// sector returns the cell that a word such as "d-7" names, or Nowhere.
func (l *line) sector(i int) battlefield.Cell {
	_, number, ok := strings.Cut(l.tokens[i].Text, "-")
	if !ok {
		return battlefield.Nowhere
	}
	letter, _ := utf8.DecodeRuneInString(l.folded[l.tokens[i].Start:])
	return l.reader.Grid.Cell(string(letter) + "-" + number)
}

func notInWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func isLetter(t words.Token) bool { return !t.IsNumber() && utf8.RuneCountInString(t.Text) == 1 }
