package words

import (
	"math/bits"
	"slices"
)

// longestGap is how many words the … of a pattern may skip.
const longestGap = 3

// Match is a pattern found among some tokens.
type Match[M any] struct {
	Meaning M
	// Start is the position of the head, and End the one after its phrase. What follows a + lies anywhere.
	Start, End int
	// Form is the head's. It is Future alone if any word of the pattern was found only in the future.
	Form Form
	// Lemma is the head as the pattern writes it, without its signs: the first part of a verb.
	Lemma string
	// taken has a bit for each token from Start on that is not in a gap.
	taken uint64
}

// Len is the number of words in the head's phrase, less those in gaps.
func (m Match[M]) Len() int { return bits.OnesCount64(m.taken) }

// Positions lists the tokens of the head's phrase, less those in gaps.
func (m Match[M]) Positions() (at []int) {
	for i := m.Start; i < m.End; i++ {
		if m.taken>>(i-m.Start)&1 != 0 {
			at = append(at, i)
		}
	}
	return at
}

// match tries a pattern whose head is known to be tokens[at], in the given form.
func (x *Lexicon[M]) match(pattern int, tokens []Token, at int, form Form) (Match[M], bool) {
	p := &x.patterns[pattern]
	m := Match[M]{Meaning: p.meaning, Start: at, Form: form}
	if !x.follow(&m, p.phrases[0], tokens) {
		return m, false
	}
	for _, phrase := range p.phrases[1:] {
		found := x.anywhere(phrase, tokens, at)
		if found == 0 {
			return m, false
		}
		if found == Future {
			m.Form = Future
		}
	}
	return m, true
}

// anywhere returns the forms in which a phrase starts at any token but one.
func (x *Lexicon[M]) anywhere(phrase []slot, tokens []Token, but int) (found Form) {
	for i := range tokens {
		m := Match[M]{Start: i, Form: x.fills(phrase[0], &tokens[i])}
		if i != but && m.Form != 0 && x.follow(&m, phrase, tokens) {
			found |= m.Form
		}
	}
	return found
}

// follow reads on from a phrase's first word, and reports whether the rest is there.
func (x *Lexicon[M]) follow(m *Match[M], phrase []slot, tokens []Token) bool {
	m.End, m.taken = m.Start+1, 1
	for _, s := range phrase[1:] {
		last := m.End
		if s.afterGap {
			last += longestGap
		}
		for form := Form(0); form == 0; m.End++ {
			if m.End > last || m.End == len(tokens) || tokens[m.End].Pause != NoPause {
				return false
			}
			form = x.fills(s, &tokens[m.End])
			if form == 0 && x.endsGap(tokens[m.End]) {
				return false
			}
			if form == Future {
				m.Form = Future
			}
		}
		m.taken |= 1 << (m.End - 1 - m.Start)
	}
	return true
}

// fills returns the forms in which a token is the slot's word, or 0.
func (x *Lexicon[M]) fills(s slot, t *Token) (form Form) {
	if t.Marks&s.marks != 0 {
		return Uninflected
	}
	for _, sense := range x.read(t.Text).senses {
		if slices.Contains(s.terms, sense.term) {
			form |= sense.form
		}
	}
	return form
}

// endsGap is true of a join, since what follows it is another clause.
func (x *Lexicon[M]) endsGap(t Token) bool {
	if x.Roots != nil {
		return x.Roots.Joins[t.Text]
	}
	return t.Is(Join)
}
