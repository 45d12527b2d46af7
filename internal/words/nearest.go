package words

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that written most likely misspells, or "" if
// none is close. Of equally close ones it returns the first.
func Nearest(written string, candidates []string) string {
	closest := newGuess(written)
	for _, candidate := range candidates {
		closest.consider(candidate, parseName(candidate))
	}
	return closest.best
}

// A guess keeps the closest name so far.
type guess struct {
	written name
	best    string
	cost    int
}

func newGuess(written string) guess { return guess{written: parseName(written), cost: far} }

const far = math.MaxInt / 4

// consider counts a slip as 2, so that a part of a name, at 1 more, loses to
// a whole name with as many slips.
func (g *guess) consider(given string, candidate name) {
	cost := 2 * Slips(g.written.letters, candidate.letters)
	if slices.ContainsFunc(g.written.words, isTelling) {
		if candidate.holds(g.written, word.hasForm) ||
			g.written.holds(candidate, func(w, own word) bool { return isTelling(own) && own.hasForm(w) }) {
			cost = min(cost, 3)
		}
		for _, part := range candidate.words {
			cost = min(cost, 2*Slips(g.written.letters, part.key)+1)
		}
	}
	if cost < g.cost {
		g.best, g.cost = given, cost
	}
}

// Slips counts the typing mistakes between two folded words, or returns a huge
// number if there are too many for words of that length.
func Slips(a, b string) int {
	m, n := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	allowed := min((max(m, n)+1)/3, 4)
	if m == 0 || n == 0 || max(m-n, n-m) > allowed {
		return far
	}
	if swapped([]rune(a), []rune(b)) {
		return 1
	}
	if distance := levenshtein.ComputeDistance(a, b); distance <= allowed {
		return distance
	}
	return far
}

// swapped reports whether a and b differ only in the order of two neighbours.
func swapped(a, b []rune) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && slices.Equal(a[i+2:], b[i+2:])
		}
	}
	return false
}
