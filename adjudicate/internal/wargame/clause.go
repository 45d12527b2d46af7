package wargame

import (
	"slices"
	"strings"
)

// A clause is one verb of an order, with the words that go with it.
type clause struct {
	move string
	// words are the tokens that may name its target.
	words []int
	// settles is set when it tells how things end instead of what is tried.
	settles bool
	// wrecks is set for a verb such as "destroy".
	wrecks bool
	// strange is a verb that the vocabulary lacks, in a clause read by its noun.
	strange string
}

// A saying is an order's words sorted into clauses.
type saying struct {
	clauses []clause
	// settles, conditional and negated tell of words that gave no clause.
	settles, conditional, negated bool
}

// parse sorts the tokens of one order, leaving out a subject inside it.
func (l *line) parse(from, to int, subject mention) saying {
	var said saying
	var early []int // words before the first verb
	supposing := false
	for start := from; start < to; {
		end := l.clauseEnd(start, to)
		// After an order, a condition takes the rest of its sentence with it.
		supposing = supposing && l.tokens[start].pause != fullStop && len(said.clauses) > 0
		if l.is(ifWord, start) {
			said.conditional, supposing = true, true
		}
		if !supposing {
			early = said.add(l, l.clause(start, end, subject), start, end, early)
		}
		start = end
	}
	return said
}

func (s *saying) add(l *line, c clause, start, end int, early []int) []int {
	s.settles = s.settles || c.settles
	switch last := len(s.clauses) - 1; {
	case c.move != "":
		c.words = append(c.words, early...)
		s.clauses, early = append(s.clauses, c), nil
	case l.anyOf(start, end, func(i int) bool { return l.is(notWord, i) }):
		s.negated = true
	case c.settles:
	case last >= 0:
		s.clauses[last].words = append(s.clauses[last].words, c.words...)
	default:
		early = append(early, c.words...)
	}
	return early
}

func (l *line) clauseEnd(start, to int) int {
	for i := start + 1; i < to; i++ {
		if l.tokens[i].pause != noPause || l.is(joinWord, i) || l.is(ifWord, i) {
			return i
		}
	}
	return to
}

// clause finds the first verb among some tokens, or failing that the first noun of command.
func (l *line) clause(start, end int, subject mention) clause {
	c := clause{settles: l.anyOf(start, end, func(i int) bool { return l.is(outcomeWord, i) })}
	free := func(i int) bool { return i < subject.start || i >= subject.end }
	var verb match
	for i := start; i < end && verb.at == nil; i++ {
		if free(i) && !l.isNoun(i) {
			verb = l.word(i).verb
		}
	}
	for i := start; i < end && verb.at == nil; i++ {
		if free(i) && !l.tokens[i].quoted && !l.endsAt(fromWord, i) {
			if verb, _ = l.field.rules.nouns.find(l.tokens, i); verb.at == nil {
				verb = l.word(i).verb
			} else {
				c.strange = l.strangeVerb(start, i)
			}
		}
	}
	if verb.at != nil && l.anyOf(start, verb.at[0], func(i int) bool { return l.is(notWord, i) }) {
		return c
	}
	c.move, c.wrecks = verb.meaning, verb.at != nil && l.is(wreckWord, verb.at[0])
	for i := start; i < end; i++ {
		if free(i) && (!slices.Contains(verb.at, i) || i != verb.at[0] && l.isHeading(i)) {
			c.words = append(c.words, i)
		}
	}
	return c
}

func (l *line) strangeVerb(from, to int) string {
	for i := from; i < to; i++ {
		word := l.tokens[i].text
		if slices.ContainsFunc(l.field.rules.infinitives, func(ending string) bool { return strings.HasSuffix(word, ending) }) && !l.idle(i) {
			return word
		}
	}
	return ""
}

// isNoun reports whether an article makes token i a noun: "the attack".
func (l *line) isNoun(i int) bool {
	return i > 0 && l.tokens[i].pause == noPause && l.tokens[i-1].text[0] <= 'z' && l.is(articleWord, i-1)
}

// isHeading reports whether token i gives a direction.
func (l *line) isHeading(i int) bool { return l.is(forwardWord, i) || l.heading(i) != nowhere }

func (l *line) heading(i int) cell {
	for _, c := range compass {
		if l.is(c.word, i) {
			return c.way
		}
	}
	return nowhere
}
