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
	// verb is the token at which its verb begins.
	verb int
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
	// loose are the words of an order that has no verb at all.
	loose []int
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
		if !supposing && (l.tokens[start].pause != comma || !l.is(relativeWord, start)) {
			early = said.add(l, l.clause(start, end, subject), start, end, early)
		}
		start = end
	}
	said.loose = early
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
		if l.tokens[i].pause != noPause || l.is(joinWord, i) && !l.endsAt(notWord, i) || l.is(ifWord, i) {
			return i
		}
	}
	return to
}

// clause reads some tokens by their first verb, or failing that their first noun of command.
func (l *line) clause(start, end int, subject mention) clause {
	c := clause{settles: l.anyOf(start, end, func(i int) bool { return l.is(outcomeWord, i) }), verb: end}
	free := func(i int) bool { return i < subject.start || i >= subject.end }
	verb, byNoun := l.firstCommand(start, end, free)
	if verb.at != nil {
		if l.forbids(verb, byNoun, start, end) {
			return c
		}
		c.move, c.verb, c.wrecks = verb.meaning, verb.at[0], l.is(wreckWord, verb.at[0])
	}
	if byNoun {
		c.strange = l.strangeVerb(start, c.verb)
	}
	aside := false
	for i := start; i < end; i++ {
		aside = i < c.verb && (aside || l.is(asideWord, i))
		if free(i) && !aside && (!slices.Contains(verb.at, i) || i != c.verb && (l.isHeading(i) || l.isTerrain(i))) {
			c.words = append(c.words, i)
		}
	}
	return c
}

func (l *line) firstCommand(start, end int, free func(int) bool) (verb match, byNoun bool) {
	for i := l.pastAside(start); i < end; i = l.pastAside(i + 1) {
		if verb = l.word(i).verb; verb.at != nil && free(i) && !l.isNoun(i) && !l.leadsIn(i) {
			return verb, false
		}
	}
	for i := l.pastAside(start); i < end; i = l.pastAside(i + 1) {
		if !free(i) || l.tokens[i].quoted || l.endsAt(fromWord, i) || l.leadsIn(i) {
			continue
		}
		if noun, ok := l.field.rules.nouns.find(l.tokens, i); ok {
			return noun, true
		}
		if verb = l.word(i).verb; verb.at != nil {
			return verb, false
		}
	}
	return match{}, false
}

// leadsIn reports whether token i is a verb only before another: "keep firing", "stop attacking".
func (l *line) leadsIn(i int) bool {
	return len(l.word(i).verb.at) == 1 && i+1 < len(l.tokens) && l.tokens[i+1].pause == noPause &&
		(l.is(fillerWord, i) || l.is(notWord, i)) && l.commands(i+1)
}

// pastAside returns the first token from i on that is outside such words as
// «после обстрела» and "under cover of the guns", which order nobody.
func (l *line) pastAside(i int) int {
	if i >= len(l.tokens) {
		return i
	}
	aside, ok := l.field.rules.markers[asideWord].find(l.tokens, i)
	if !ok {
		return i
	}
	for i = aside.end(); i < len(l.tokens) && l.tokens[i].pause == noPause; i++ {
		if l.word(i).verb.at != nil && l.tokens[i].text[0] > 'z' { // «а после атаковать»
			break
		}
		if !l.is(articleWord, i) {
			return l.pastAside(i + 1)
		}
	}
	return i
}

// forbids reports whether a clause negates its verb, before it or after:
// «не отступать», «отступать запрещено», «в бой не вступать».
func (l *line) forbids(verb match, byNoun bool, start, end int) bool {
	negates := func(i int) bool { return l.is(notWord, i) && !slices.Contains(verb.at, i) }
	if l.anyOf(start, verb.end(), negates) || l.anyOf(verb.end(), end, func(i int) bool { return l.is(banWord, i) }) {
		return true
	}
	return byNoun && l.anyOf(verb.end(), end-1, func(i int) bool { return negates(i) && l.strangeVerb(i+1, i+2) != "" })
}

func (l *line) strangeVerb(from, to int) string {
	for i := from; i < to; i++ {
		word := l.tokens[i].text
		if slices.ContainsFunc(l.field.rules.infinitives, func(ending string) bool { return strings.HasSuffix(word, ending) }) && !l.idle(i) && !l.names(i) {
			return word
		}
	}
	return ""
}

// isNoun reports whether an article makes token i a noun: "the attack".
func (l *line) isNoun(i int) bool {
	return i > 0 && l.tokens[i].pause == noPause && l.tokens[i-1].text[0] <= 'z' && l.is(articleWord, i-1)
}

// names reports whether token i is a word of a name, or calls a type or a terrain.
func (l *line) names(i int) bool { return l.word(i).forms != nil || l.word(i).kind != "" }

func (l *line) isTerrain(i int) bool {
	_, is := l.field.rules.Terrain[l.word(i).kind]
	return is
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
