package words

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"
)

// Lexicon finds patterns among tokens, and says what each means. The zero value
// is empty and ready; once filled, it is safe to search from many goroutines.
//
//	word                that word
//	вспомн*             any word that begins so
//	guard~              a noun in any case and number, or a verb's root if Roots is set
//	slay/slew/slain     an English verb; a regular one is kill/
//	убил/убивает/убит   a Russian verb by its past, present and short participle; any may be left out
//	a|b                 either word
//	@list               a token that the reader has marked as being in that list
//	a b                 words in a row, with no pause between
//	a … b               the same, with up to three words between
//	a + b               b anywhere among the tokens
type Lexicon[M any] struct {
	// Lists names the bits of Token.Marks, lowest first.
	Lists []string
	Roots *Roots

	terms
	patterns []pattern[M]
	// byHead and byMark hold the patterns that a term, or a list, can open.
	byHead map[term][]int
	byMark []int
	// recent spares most words of a text the look-up, in bounded memory.
	recent *[1 << 14]atomic.Pointer[reading]
}

// A reading is all that a lexicon knows of one written word.
type reading struct {
	word     string
	senses   []sense
	openings []opening
	// patterns is how many the lexicon had at the time.
	patterns int
}

// An opening is a pattern that a word may be the head of.
type opening struct {
	sense
	pattern int
}

// Add files a pattern under a meaning, and reports whether it is well formed.
func (x *Lexicon[M]) Add(written string, meaning M) bool {
	phrases, ok := parsePattern(written, x.Lists, func(t string) term { return x.add(t, x.Roots) })
	if !ok {
		return false
	}
	if x.recent == nil {
		x.byHead, x.recent = map[term][]int{}, new([1 << 14]atomic.Pointer[reading])
	}
	head := phrases[0][0]
	for _, t := range head.terms {
		x.byHead[t] = append(x.byHead[t], len(x.patterns))
	}
	if head.marks != 0 {
		x.byMark = append(x.byMark, len(x.patterns))
	}
	x.patterns = append(x.patterns, pattern[M]{meaning, phrases})
	return true
}

// At returns the patterns whose head is tokens[i]: those with the shortest root first, and equals as they were added.
func (x *Lexicon[M]) At(tokens []Token, i int) []Match[M] { return x.AppendAt(nil, tokens, i) }

// AppendAt is At for a caller that brings its own memory.
func (x *Lexicon[M]) AppendAt(found []Match[M], tokens []Token, i int) []Match[M] {
	if x.recent == nil {
		return found
	}
	head := x.read(tokens[i].Text)
	for _, o := range head.openings {
		if m, ok := x.match(o.pattern, tokens, i, o.form); ok {
			m.Lemma = x.lemmas[o.term]
			found = append(found, m)
		}
	}
	for _, p := range x.byMark {
		if tokens[i].Marks&x.patterns[p].phrases[0][0].marks == 0 {
			continue
		}
		if m, ok := x.match(p, tokens, i, cmp.Or(head.forms(), Uninflected)); ok {
			found = append(found, m)
		}
	}
	return found
}

// Longest returns the match at tokens[i] that takes the most words, and of equals the last that At gives.
func (x *Lexicon[M]) Longest(tokens []Token, i int) (best Match[M], ok bool) {
	var space [8]Match[M]
	for _, m := range x.AppendAt(space[:0], tokens, i) {
		if m.Len() >= best.Len() {
			best, ok = m, true
		}
	}
	return best, ok
}

// FormOf returns all that a folded word is as a word of any pattern, or 0 if none has it.
func (x *Lexicon[M]) FormOf(word string) Form {
	if x.recent == nil {
		return 0
	}
	return x.read(word).forms()
}

func (r *reading) forms() (all Form) {
	for _, s := range r.senses {
		all |= s.form
	}
	return all
}

func (x *Lexicon[M]) read(word string) *reading {
	slot := &x.recent[maphash.String(slotSeed, word)%uint64(len(x.recent))]
	if known := slot.Load(); known != nil && known.word == word && known.patterns == len(x.patterns) {
		return known
	}
	r := &reading{senses: x.senses(word, x.Roots), patterns: len(x.patterns)}
	for _, s := range r.senses {
		for _, p := range x.byHead[s.term] {
			r.openings = append(r.openings, opening{s, p})
		}
	}
	slices.SortStableFunc(r.openings, func(a, b opening) int { return cmp.Or(a.root-b.root, a.pattern-b.pattern) })
	if len(word) <= longestStemmed {
		r.word = strings.Clone(word) // or the slot would keep the whole post alive
		slot.Store(r)
	}
	return r
}
