package order

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A helper is a unit that an order names as its support, from a byte of the line on.
type helper struct {
	unit *battlefield.Unit
	from int
}

// dropManner leaves out the phrases that only say how an order is to be done: «любой ценой», "at once".
func (l *line) dropManner() {
	for i := 0; i < len(l.tokens); i++ {
		end := l.past(mannerWord, i)
		isNeeded := func(at int) bool {
			verb := l.word(at).verb
			isName := at >= i && (l.word(at).forms != nil && l.tokens[at].Capital || l.tokens[at].Quoted)
			overlaps := slices.ContainsFunc(verb.at, func(n int) bool { return i <= n && n < end })
			return isName || overlaps && (at < i || verb.end() > end)
		}
		if end > i && !l.anyOf(max(i-4, 0), end, isNeeded) {
			l.drop(i, end)
			i--
		}
	}
}

// dropAsides leaves out the words that would be taken for an order, or for its unit, and are neither.
func (d *dispatch) dropAsides(l *line) {
	if !l.has(foeWord | purposeWord | asideWord | helperWord) {
		return
	}
	ordered := false
	for i := 0; i < len(l.tokens); i++ {
		to := l.pastNews(i)
		if to == i && !ordered {
			to = l.pastPurpose(i)
		}
		if to == i {
			to = l.pastBenefit(i)
		}
		if to == i {
			to = d.pastHelpers(l, i)
		}
		if to > i {
			l.drop(i, to)
			i--
			continue
		}
		ordered = ordered || l.commands(i) && !l.names(i)
	}
}

// pastPurpose skips a purpose that comes before its order: «чтобы остановить танки, окопаться»,
// "to save the guns, fall back".
func (l *line) pastPurpose(i int) int {
	verb := l.past(purposeWord, i)
	if verb == i || i > 0 && l.pause(i) != words.Comma && l.is(prepositionWord, i) && verb == i+1 {
		return i
	}
	end := l.nextPause(verb - 1)
	opensWithVerb := verb < end && !l.points(verb) && !l.is(articleWord|sectorWord|allWord, verb)
	if opensWithVerb && l.pause(end) != words.Stop && l.anyOf(end, len(l.tokens), l.commands) {
		return end
	}
	return i
}

// pastBenefit skips what an order lets another unit do: «…, чтобы пушки могли отойти».
func (l *line) pastBenefit(i int) int {
	name := l.past(articleWord, l.past(purposeWord, i))
	if !l.is(purposeWord, i) || !l.is(joinWord, i) || !l.anyOf(0, i, l.commands) || name >= len(l.tokens) {
		return i
	}
	if !l.names(name) || l.isVerb(name) || l.namesPlace(name) {
		return i
	}
	return l.clauseEnd(name, len(l.tokens))
}

// pastNews skips what the enemy is said to do: «противник наступает на мост».
func (l *line) pastNews(i int) int {
	if !l.is(foeWord, i) || i > 0 && l.runsOn(i) && !l.endsAt(joinWord, i) {
		return i
	}
	end := l.nextPause(i)
	wished := l.anyOf(i, end, l.marked(outcomeWord|passiveWord))
	isVerb := func(n int) bool { return l.word(n).verb.at != nil || l.strangeVerb(n, n+1) != "" }
	if wished || end-i == len(l.tokens) || !l.anyOf(i, end, isVerb) {
		return i
	}
	return end
}

// pastHelpers skips the units in «при поддержке танкового корпуса и пехоты», and notes those of the author.
func (d *dispatch) pastHelpers(l *line, i int) (end int) {
	end = i
	for at := l.past(helperWord, i); at > i && l.runsOn(at); {
		if l.is(articleWord, at) || l.word(at).noun && !l.names(at) {
			at++
			continue
		}
		found := d.named(l, at)
		// In "… and the Guard digs in", another order has begun.
		if found == nil || end > i && l.isVerb(found[0].end) && l.anyOf(0, i, l.isVerb) {
			break
		}
		if own := d.ownAt(l, at); len(own) == 1 && own[0].unit.Strength > 0 {
			l.helpers = append(l.helpers, helper{own[0].unit, l.tokens[i].Start})
		}
		end = found[0].end
		if at = l.past(joinWord, end); at == end {
			break
		}
	}
	return end
}
