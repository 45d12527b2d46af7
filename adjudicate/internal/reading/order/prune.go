package order

import (
	"slices"

	"arbiter/internal/words"
)

// prune leaves out the words that would be taken for an order, or for its unit, and are neither.
func (l *line) prune() {
	const openers words.Marks = 1<<foeWord | 1<<purposeWord | 1<<asideWord | 1<<ifWord
	if !slices.ContainsFunc(l.tokens, func(t words.Token) bool { return t.Marks&openers != 0 }) {
		return
	}
	ordered := false
	for i := 0; i < len(l.tokens); i++ {
		from, to := i, l.pastNews(i)
		if to == i && !ordered {
			if to = l.pastPurpose(i); to == i {
				from, to = l.helpers(i)
			}
		}
		// «Пока» is a condition only beside another clause.
		if to == from && !ordered && l.is(ifWord, i) && l.is(fillerWord, i) && l.nextPause(i) == len(l.tokens) {
			from, to = i, i+1
		}
		if to > from {
			if to < len(l.tokens) {
				l.tokens[to].Pause = max(l.tokens[to].Pause, l.tokens[from].Pause)
			}
			l.tokens = slices.Delete(l.tokens, from, to)
			clear(l.senses)
			i--
			continue
		}
		ordered = ordered || l.commands(i)
	}
}

// nextPause returns the first token after token i that has punctuation before it.
func (l *line) nextPause(i int) int {
	for i++; i < len(l.tokens) && l.runsOn(i); {
		i++
	}
	return min(i, len(l.tokens))
}

// pastPurpose skips a purpose that comes before its order: «чтобы остановить танки, окопаться»,
// "to save the guns, fall back".
func (l *line) pastPurpose(i int) int {
	verb := l.past(purposeWord, i)
	if verb == i || i > 0 && l.tokens[i].Pause != words.Comma && l.is(prepositionWord, i) && verb == i+1 {
		return i
	}
	end := l.nextPause(verb - 1)
	if verb < end && end < len(l.tokens) && l.tokens[end].Pause != words.Stop && !l.points(verb) && !l.is(articleWord, verb) &&
		!l.is(sectorWord, verb) && !l.is(allWord, verb) && l.anyOf(end, len(l.tokens), l.commands) {
		return end
	}
	return i
}

// pastNews skips what the enemy is said to do: «противник наступает на мост».
func (l *line) pastNews(i int) int {
	if !l.is(foeWord, i) || i > 0 && l.runsOn(i) && !l.endsAt(joinWord, i) {
		return i
	}
	end := l.nextPause(i)
	wished := l.anyOf(i, end, func(n int) bool { return l.is(outcomeWord, n) || l.is(passiveWord, n) })
	isVerb := func(n int) bool { return l.word(n).verb.at != nil || l.strangeVerb(n, n+1) != "" }
	if wished || end-i == len(l.tokens) || !l.anyOf(i, end, isVerb) {
		return i
	}
	return end
}

// helpers returns all but the first word of the units in an aside: «при поддержке танкового корпуса и пехоты».
func (l *line) helpers(i int) (from, to int) {
	at := l.past(asideWord, i)
	if at == i {
		return i, i
	}
	for at < len(l.tokens) && l.runsOn(at) {
		if l.is(articleWord, at) {
			at++
			continue
		}
		found := l.reader.names.mentions(l, at, func(t *thing) bool { return t.unit != nil })
		if found == nil {
			break
		}
		if from == 0 {
			from = at + 1
		}
		to = found[0].end
		if at = l.past(joinWord, to); at == to {
			break
		}
	}
	return from, to
}
