package words

import (
	"slices"
	"strings"
)

// longestName is in words.
const longestName = 8

// WholeAt finds the longest name with which the tokens begin, and says how many it takes.
func (x *Index[T]) WholeAt(tokens []Token) (found []T, length int) { return x.at(tokens, wholeFits) }

// At is WholeAt, or failing that finds a name by some of its words, as Find does.
func (x *Index[T]) At(tokens []Token) (found []T, length int) {
	found, length = x.WholeAt(tokens)
	if len(tokens) > 0 && isTelling(wordOf(tokens[0])) {
		if part, longer := x.at(tokens, partFits); longer > length {
			return part, longer
		}
	}
	return found, length
}

func (x *Index[T]) at(tokens []Token, fits []fit) ([]T, int) {
	if len(tokens) == 0 {
		return nil, 0
	}
	first := wordOf(tokens[0])
	likely := x.mayHold(first)
	if likely == nil {
		return nil, 0
	}
	written := []word{first}
	for _, t := range tokens[1:min(len(tokens), longestName)] {
		if t.Pause != NoPause {
			break
		}
		written = append(written, wordOf(t))
	}
	for n := len(written); n > 0; n-- {
		if found := x.bestOf(likely, nameOf(written[:n]), fits); found != nil {
			return found, n
		}
	}
	return nil, 0
}

// mayHold returns the entries that a word could open or be part of.
func (x *Index[T]) mayHold(first word) (likely []int) {
	for _, i := range x.byInitial[initial(first.key)] {
		e := &x.entries[i]
		runsOn := strings.HasPrefix(e.letters, first.key) || strings.HasPrefix(first.key, e.letters)
		if runsOn || slices.ContainsFunc(e.words, func(own word) bool { return own.hasForm(first) }) {
			likely = append(likely, i)
		}
	}
	return likely
}

func wordOf(t Token) word { return newWord(t.Text, false) }
