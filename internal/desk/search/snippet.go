package search

import (
	"slices"
	"strings"

	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// Piece is a stretch of a snippet: words that were searched for, or those around them.
type Piece struct {
	Text  string
	Found bool
}

// Words of a snippet: before the first one found, and in all.
const (
	wordsBefore = 8
	wordsShown  = 30
)

var wordPattern = idle.Regexp(`[\pL\pN\pM]+(?:['’ʼ][\pL\pN]+)*`)

func snippet(text string, terms []term) (pieces []Piece) {
	text = strings.Join(strings.Fields(text), " ")
	spans := wordPattern().FindAllStringIndex(text, -1)
	if len(spans) == 0 {
		return nil
	}
	found := mark(text, spans, terms)
	first := max(0, slices.Index(found, true)-wordsBefore)
	last := min(len(spans), first+wordsShown)

	plain, at := "", 0
	if first > 0 {
		plain, at = "… ", spans[first][0]
	}
	for i := first; i < last; i++ {
		if found[i] {
			pieces = append(pieces, Piece{Text: plain + text[at:spans[i][0]]}, Piece{Text: text[spans[i][0]:spans[i][1]], Found: true})
			plain, at = "", spans[i][1]
		}
	}
	if last < len(spans) {
		return append(pieces, Piece{Text: plain + text[at:spans[last-1][1]] + " …"})
	}
	return append(pieces, Piece{Text: plain + text[at:]})
}

// mark tells which of the text's words belong to a term.
func mark(text string, spans [][]int, terms []term) []bool {
	written := make([]string, len(spans))
	for i, span := range spans {
		written[i] = words.Fold(text[span[0]:span[1]])
	}
	found := make([]bool, len(spans))
	for _, t := range terms {
		for start := range written {
			if t.opens(written[start:]) {
				for i := range t {
					found[start+i] = true
				}
			}
		}
	}
	return found
}
