package order

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A clause is one verb of an order, with the words that go with it.
type clause struct {
	move string
	// words are the tokens that may name its target.
	words []int
	// earlier are the words of the clause before, if it leans on them: «выйти к мосту и взорвать его».
	earlier []int
	// banned is the move of a negated verb.
	banned string
	// slight is set for a verb that may only lead up to the next: «вперёд, атаковать», "send Thunder to scout".
	slight bool
	// verb and object are the tokens at which its verb and the words after that begin.
	verb, object int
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
	var previous clause
	supposing := false
	for start := from; start < to; {
		end := l.clauseEnd(start, to)
		// After an order, a condition takes the rest of its sentence with it.
		supposing = supposing && l.tokens[start].Pause != words.Stop && len(said.clauses) > 0
		if l.is(ifWord, start) {
			said.conditional, supposing = true, true
		}
		switch {
		case supposing || l.isGerund(start) && len(said.clauses) > 0:
		case l.tokens[start].Pause == words.Comma && l.is(relativeWord, start):
			said.relate(l.clause(start, end, subject).words)
		default:
			c := l.clause(start, end, subject)
			if l.leansOn(c, previous) {
				c.earlier = append(slices.Clip(previous.words), previous.earlier...)
			}
			if c.move != "" || c.banned != "" {
				previous = c
			}
			early = said.add(l, c, start, end, early)
		}
		start = end
	}
	said.loose = early
	return said
}

// relate keeps a relative clause for a verb with no other target: «выяснить, кто в лесу».
func (s *saying) relate(words []int) {
	last := len(s.clauses) - 1
	if last >= 0 && (battlefield.Harms(s.clauses[last].move) || s.clauses[last].move == battlefield.Recon) {
		s.clauses[last].earlier = words
	}
}

func (s *saying) add(l *line, c clause, start, end int, early []int) []int {
	s.settles = s.settles || c.settles
	switch last := len(s.clauses) - 1; {
	case c.move != "":
		if len(early) > 0 && c.strange == "" {
			c.strange = l.lostOrder(early)
		}
		if len(early) > 0 && c.strange == "" && c.move == battlefield.Hold { // waiting is seldom the whole of an order
			c.strange = l.strangeVerb(early[0], early[len(early)-1]+1)
		}
		c.words = append(c.words, early...)
		s.clauses, early = append(s.clauses, c), nil
	case c.banned != "" || l.anyOf(start, end, func(i int) bool { return l.is(notWord, i) }):
		s.negated = true
	case c.settles:
	case last >= 0:
		s.clauses[last].strange = cmp.Or(s.clauses[last].strange, l.lostOrder(c.words))
		s.clauses[last].words = append(s.clauses[last].words, c.words...)
	default:
		early = append(early, c.words...)
	}
	return early
}

func (l *line) clauseEnd(start, to int) int {
	for i := start + 1; i < to; i++ {
		if !l.runsOn(i) || l.is(joinWord, i) && !l.endsAt(notWord, i) || l.is(ifWord, i) || l.turnsToPurpose(start, i) {
			return i
		}
	}
	return to
}

// clause reads some tokens by their first verb, or failing that their first noun of command.
func (l *line) clause(start, end int, subject mention) clause {
	c := clause{settles: l.anyOf(start, end, func(i int) bool { return l.is(outcomeWord, i) && !l.endsAt(passiveWord, i) }), verb: end}
	free := func(i int) bool { return i < subject.start || i >= subject.end }
	verb, byNoun := l.firstCommand(start, end, free)
	if verb.at != nil {
		c.move, c.verb, c.object, c.wrecks = verb.meaning, verb.at[0], verb.end(), l.is(wreckWord, verb.at[0])
		c.slight = byNoun || subject.start > c.verb
		if l.forbids(verb, byNoun, start, end) {
			c.move, c.banned = "", c.move
		} else if byNoun {
			c.strange = l.strangeVerb(start, c.verb)
		}
	}
	aside := false
	c.words = make([]int, 0, end-start)
	for i := start; i < end; i++ {
		aside = i < c.verb && (aside || l.is(asideWord, i))
		if free(i) && !aside && (!slices.Contains(verb.at, i) || i != c.verb && (l.isHeading(i) || l.isTerrain(i))) {
			c.words = append(c.words, i)
		}
	}
	return c
}

// names reports whether token i is a word of a name, or calls a type or a terrain.
func (l *line) names(i int) bool { return l.word(i).forms != nil || l.word(i).kind != "" }

func (l *line) namesPlace(i int) bool {
	return slices.ContainsFunc(l.word(i).forms, func(form string) bool {
		return slices.ContainsFunc(l.reader.names.bearers[form], func(t *thing) bool { return t.place != nil && !t.place.Hidden })
	})
}

func (l *line) isTerrain(i int) bool {
	_, is := l.reader.Rules.Terrain[l.word(i).kind]
	return is
}

// isHeading reports whether token i gives a direction.
func (l *line) isHeading(i int) bool {
	return l.is(forwardWord, i) || l.heading(i) != battlefield.Nowhere
}

func (l *line) heading(i int) battlefield.Cell {
	for _, c := range compass {
		if l.is(c.word, i) {
			return c.way
		}
	}
	return battlefield.Nowhere
}
