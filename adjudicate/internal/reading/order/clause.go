package order

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A clause is one verb of an order, with the words that go with it.
type clause struct {
	// start and end are its tokens.
	start, end int
	move       string
	// words are the tokens that may name its target.
	words []int
	// earlier are the words of the clause before, if it leans on them: «выйти к мосту и взорвать его».
	earlier []int
	// banned is the move of a negated verb.
	banned string
	// verb and object are the tokens at which its verb and the words after that begin.
	verb, object int
	// settles is set when it tells how things end instead of what is tried.
	settles bool
	// wrecks is set for a verb such as "destroy".
	wrecks bool
	// sends is set if the unit is the object of the verb, and guessed if the move is yet to be guessed.
	sends, guessed bool
	// strange is a verb that the vocabulary lacks, in a clause read by its noun.
	strange string
}

// A saying is an order's words sorted into clauses.
type saying struct {
	clauses []clause
	// condition and part are what they wait for, and whom they are for.
	condition *condition
	part      *battlefield.Part
	// settles and negated tell of words that gave no clause.
	settles, negated bool
	// after is the move of the clause before, which an order with no verb may share.
	after string
	// loose are the words of an order that has no verb at all.
	loose []int
}

// parse sorts the tokens of one order by condition and part, and then into clauses. The order begins at
// token first, and its words at from. A subject inside them is left out.
func (l *line) parse(first, from, to int, subject mention) []*saying {
	var sayings []*saying
	var previous clause
	var end int
	for start := from; start < to; start = end {
		end = l.clauseEnd(start, to)
		if !l.anyOf(start, end, func(i int) bool {
			return !l.word(i).claimed && (!l.idle(i) || l.is(notWord, i) || l.is(dittoWord, i) && i == from || l.commands(i) || l.names(i))
		}) {
			continue
		}
		condition, part := l.conditionAt(end-1), l.partAt(first, end-1)
		n := slices.IndexFunc(sayings, func(s *saying) bool { return s.condition == condition && s.part == part })
		if n < 0 {
			n, sayings = len(sayings), append(sayings, &saying{condition: condition, part: part, after: l.lastMove})
		}
		said, c := sayings[n], l.clause(start, end, subject)
		switch {
		case l.isGerund(start) && said.clauses != nil,
			l.isWarning(c), l.isChore(c) && (said.clauses != nil || !stays(c.move)):
			l.claim(start, end)
		case l.setsScene(c) && end < to:
			l.disown(c.verb)
		case l.relates(start):
			said.relate(c.words)
			l.claim(start, end)
		case len(said.clauses) > 0 && l.hasStrangeSubject(c):
			end = min(l.sentenceEnd(start), to)
			for i := start; i < end; i++ {
				l.word(i).unread = true
			}
		default:
			if l.leansOn(c, previous) {
				c.earlier = append(slices.Clip(previous.words), previous.earlier...)
			}
			if c.move != "" || c.banned != "" {
				previous = c
			}
			said.add(l, c)
		}
	}
	if sayings == nil {
		return []*saying{{condition: l.conditionAt(to - 1), part: l.partAt(first, to-1)}}
	}
	// Where something waits, a remark beside it is not an order that went unread.
	if !slices.ContainsFunc(sayings, (*saying).waits) {
		return sayings
	}
	return slices.DeleteFunc(sayings, func(s *saying) bool {
		return !s.waits() && s.clauses == nil && !s.settles && !slices.ContainsFunc(s.loose, l.points)
	})
}

func (s *saying) waits() bool {
	return s.condition != nil || s.part != nil
}

// relate keeps a relative clause for a verb with no other target: «выяснить, кто в лесу».
func (s *saying) relate(words []int) {
	last := len(s.clauses) - 1
	if last >= 0 && (battlefield.Harms(s.clauses[last].move) || s.clauses[last].move == battlefield.Recon) {
		s.clauses[last].earlier = words
	}
}

func (s *saying) add(l *line, c clause) {
	s.settles = s.settles || c.settles
	switch last := len(s.clauses) - 1; {
	case c.move != "":
		for i := c.start; i < c.end; i++ {
			if i == c.verb || !slices.Contains(c.words, i) {
				l.claim(i, i+1)
			}
		}
		if len(s.loose) > 0 && c.strange == "" {
			c.strange = l.lostOrder(s.loose)
		}
		c.words = append(c.words, s.loose...)
		s.clauses, s.loose, l.lastMove = append(s.clauses, c), nil, c.move
		if l.stations(c) {
			l.lastMove = battlefield.Defend
		}
	case c.banned != "" || l.anyOf(c.start, c.end, l.marked(notWord)):
		s.negated = true
		l.claim(c.start, c.end)
	case c.settles:
	case last >= 0:
		if c.strange = cmp.Or(l.markUnread(c), l.lostOrder(c.words)); c.strange != "" && slices.ContainsFunc(c.words, l.points) {
			c.move, c.guessed, c.verb = battlefield.March, true, len(l.tokens)
			s.clauses = append(s.clauses, c)
			return
		}
		s.clauses[last].words = append(s.clauses[last].words, c.words...)
		s.clauses[last].end = c.end
	default:
		l.markUnread(c)
		s.loose = append(s.loose, c.words...)
	}
}

func (l *line) clauseEnd(start, to int) int {
	for i := start + 1; i < to; i++ {
		if !l.runsOn(i) || l.is(joinWord, i) && !l.endsAt(notWord, i) && !l.pairs(start, i) || l.turnsToPurpose(start, i) || l.relates(i) {
			return i
		}
	}
	return to
}

// pairs reports whether the conjunction at token i belongs to "between".
func (l *line) pairs(start, i int) bool {
	for i--; i >= start && !l.is(joinWord, i); i-- {
		if l.is(betweenWord, i) {
			return true
		}
	}
	return false
}

// clause reads some tokens by their first verb, or failing that their first noun of command.
func (l *line) clause(start, end int, subject mention) clause {
	c := clause{start: start, end: end, verb: end}
	c.settles = !l.is(purposeWord, start) &&
		l.anyOf(start, end, func(i int) bool { return l.is(outcomeWord, i) && !l.endsAt(passiveWord, i) })
	free := func(i int) bool { return i < subject.start || i >= subject.end }
	verb, byNoun := l.firstCommand(start, end, free)
	if verb.at != nil {
		c.move, c.verb, c.object, c.wrecks = verb.meaning, verb.at[0], verb.end(), l.is(wreckWord, verb.at[0])
		isMine := words.EndsIn(l.tokens[c.verb].Text, "ю", "у", "ем") // «егерей отправляю»
		c.sends = subject.start > c.verb && subject.start < end || l.is(sendWord, c.verb) && isMine
		if l.forbids(verb, byNoun, start, end) {
			c.move, c.banned = "", c.move
		} else if byNoun {
			c.strange = l.strangeVerb(start, c.verb)
			c.guessed = c.strange != "" && l.is(prepositionWord, c.verb) && c.move == battlefield.March
		}
	}
	aside := false
	c.words = make([]int, 0, end-start)
	for i := start; i < end; i++ {
		aside = i < c.verb && (aside || l.is(asideWord, i))
		if free(i) && !aside && (!slices.Contains(verb.at, i) || i != c.verb && (l.isHeading(i) || l.isTerrain(i) || l.namesPlace(i))) {
			c.words = append(c.words, i)
		}
	}
	return c
}

// clauseAlone reads a clause before its subject is known, which may itself look like a verb: "Guards attack".
func (l *line) clauseAlone(start, end int) clause {
	c := l.clause(start, end, mention{})
	if c.verb < end && l.word(c.verb).forms != nil {
		if after := l.clause(start, end, mention{start: c.verb, end: c.verb + 1}); after.move != "" || after.banned != "" {
			return after
		}
	}
	return c
}
