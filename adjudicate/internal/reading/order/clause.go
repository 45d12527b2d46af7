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
	for start, end := from, 0; start < to; start = end {
		end = l.clauseEnd(start, to)
		if !l.anyOf(start, end, func(i int) bool {
			return !l.word(i).claimed && (!l.idle(i) || l.is(notWord, i) || l.commands(i) || l.names(i))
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
		case l.isGerund(start) && len(said.clauses) > 0, l.isChore(c) && (len(said.clauses) > 0 || c.move != battlefield.Defend && c.move != battlefield.Hold):
			l.claim(start, end)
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
	return slices.DeleteFunc(sayings, func(s *saying) bool {
		return len(sayings) > 1 && s.condition == nil && s.part == nil && s.clauses == nil && !s.settles && !slices.ContainsFunc(s.loose, l.points) &&
			slices.ContainsFunc(sayings, func(o *saying) bool { return o != nil && (o.condition != nil || o.part != nil) })
	})
}

// hasStrangeSubject reports whether a clause seems to be for a unit that is not known: «…, а конница отходит».
func (l *line) hasStrangeSubject(c clause) bool {
	i := c.start
	for i < c.end-1 && (l.is(joinWord, i) || l.is(articleWord, i) || l.is(fillerWord, i) && !l.is(prepositionWord, i)) {
		i++
	}
	t := l.tokens[i]
	if t.Marks != 0 || t.IsNumber() || l.commands(i) || l.namesPlace(i) || l.word(i).forms != nil || l.sector(i) != battlefield.Nowhere {
		return false
	}
	if c.move == "" {
		return c.banned == "" && i == c.end-1 && c.end < len(l.tokens) && l.tokens[c.end].Pause == words.Dash && l.commands(c.end)
	}
	isAdverb := words.EndsIn(t.Text, "о", "ом", "ем", "ой", "ми", "ью", "ски", "ее", "сь", "ая", "уя", "ly", "ing") || l.isTerrain(i)
	isName := t.Quoted || t.Capital && (t.Pause != words.Stop || !words.IsRussian(t.Text) || words.EndsIn(t.Text, "е", "у")) ||
		l.isNoun(i) || l.word(i).kind != "" || words.EndsIn(t.Text, "ам", "ям")
	return c.verb > i && c.verb <= i+2 && l.isVerb(c.verb) && !isAdverb && l.strangeVerb(i, i+1) == "" && (isName || l.isFinite(c.verb))
}

// isChore reports whether a clause is about the wounded, the powder or the like, and names nothing on the map.
func (l *line) isChore(c clause) bool {
	return !slices.ContainsFunc(c.words, l.points) && (c.move == "" || c.object == c.verb+1) && slices.ContainsFunc(c.words, func(i int) bool {
		_, ok := l.reader.vocabulary.chores.Longest(l.tokens, i)
		return ok && (c.move == "" || !l.follows(prepositionWord, i) && max(i-c.verb, c.verb-i) == 1)
	})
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
			isAside := i < c.verb && !slices.Contains(c.words, i)
			if isAside || i >= c.verb && !slices.Contains(c.words, i) || i == c.verb {
				l.claim(i, i+1)
			}
		}
		if len(s.loose) > 0 && c.strange == "" {
			c.strange = l.lostOrder(s.loose)
		}
		c.words = append(c.words, s.loose...)
		s.clauses, s.loose, l.lastMove = append(s.clauses, c), nil, c.move
	case c.banned != "" || l.anyOf(c.start, c.end, func(i int) bool { return l.is(notWord, i) }):
		s.negated = true
		l.claim(c.start, c.end)
	case c.settles:
	case last >= 0:
		l.markUnread(c)
		s.clauses[last].strange = cmp.Or(s.clauses[last].strange, l.lostOrder(c.words))
		s.clauses[last].words = append(s.clauses[last].words, c.words...)
		s.clauses[last].end = c.end
	default:
		l.markUnread(c)
		s.loose = append(s.loose, c.words...)
	}
}

// markUnread notes an unknown English word where a verb belongs, since no ending gives it away: after "and" or "then",
// or before an object.
func (l *line) markUnread(c clause) {
	i := c.start
	for i < c.end && (l.is(joinWord, i) || l.is(purposeWord, i) || l.word(i).claimed) {
		i++
	}
	if i == c.end || l.tokens[i].Marks != 0 || l.names(i) || words.IsRussian(l.tokens[i].Text) || l.sector(i) != battlefield.Nowhere {
		return
	}
	joined := l.endsAt(joinWord, i) || c.end < len(l.tokens) && l.is(joinWord, c.end)
	l.word(i).unread = !words.EndsIn(l.tokens[i].Text, "ly", "ing") && (joined || l.anyOf(i+1, c.end, l.points))
}

func (l *line) clauseEnd(start, to int) int {
	for i := start + 1; i < to; i++ {
		if !l.runsOn(i) || l.is(joinWord, i) && !l.endsAt(notWord, i) && !l.pairs(start, i) || l.turnsToPurpose(start, i) || l.relates(i) {
			return i
		}
	}
	return to
}

// relates reports whether a relative clause begins at token i. English puts no comma before one.
func (l *line) relates(i int) bool {
	if !l.is(relativeWord, i) || i+1 == len(l.tokens) {
		return false
	}
	return l.tokens[i].Pause == words.Comma || l.runsOn(i) && !words.IsRussian(l.tokens[i].Text) && l.isVerb(i+1) && !l.names(i+1)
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
	c := clause{start: start, end: end, settles: l.anyOf(start, end, func(i int) bool { return l.is(outcomeWord, i) && !l.endsAt(passiveWord, i) }), verb: end}
	free := func(i int) bool { return i < subject.start || i >= subject.end }
	verb, byNoun := l.firstCommand(start, end, free)
	if verb.at != nil {
		c.move, c.verb, c.object, c.wrecks = verb.meaning, verb.at[0], verb.end(), l.is(wreckWord, verb.at[0])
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
		if free(i) && !aside && (!slices.Contains(verb.at, i) || i != c.verb && (l.isHeading(i) || l.isTerrain(i) || l.namesPlace(i))) {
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
