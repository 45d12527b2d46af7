package order

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// nextSubject returns where another unit's order begins on the same line.
func (d *dispatch) nextSubject(l *line, who subject) int {
	commanded := false
	for i := who.end; i < len(l.tokens); i++ {
		if (commanded || i > who.end && l.pause(i) == words.Stop) && i >= who.inside.end && d.startsOrder(l, i, who.units) {
			return i
		}
		commanded = commanded || l.commands(i) || l.isPronoun(i) || l.points(i) && (i < who.inside.start || i >= who.inside.end)
	}
	return len(l.tokens)
}

// startsOrder reports whether a clause for other units than the current ones begins at token i.
func (d *dispatch) startsOrder(l *line, i int, current []*battlefield.Unit) bool {
	if l.runsOn(i) && (i == 0 || !l.endsAt(joinWord, i)) {
		return i > 0 && d.runsIntoOrder(l, i)
	}
	end, at := l.clauseEnd(i, len(l.tokens)), i
	for at < end-1 && !l.names(at) && !l.is(allWord|enemyWord|prepositionWord, at) &&
		(l.is(articleWord|fillerWord, at) || !l.commands(at) && l.tokens[at].Marks == 0 && !l.isGerund(at) && at == i) {
		at++
	}
	if l.is(allWord, at) && !strings.EqualFold(l.quote(at, at+1), "всё") { // which is "everything", and takes no orders
		_, past := d.everyoneNamed(l, at)
		return l.pause(past) != words.Stop && l.anyOf(past, l.sentenceEnd(past), func(n int) bool {
			return l.commands(n) || l.points(n)
		})
	}
	if l.word(at).verb.at == nil || l.heads(at) {
		if groups, past := d.list(l, at); groups != nil && !groups[0][0].vague && d.isToldAfter(l, i, groups[0][0], past) {
			return true
		}
	}
	// «По гоблинам стреляют лучники, по ведьмам — катапульты»
	isTarget := l.is(prepositionWord, at) || l.pause(i) == words.Comma && l.names(at) && d.ownAt(l, at) == nil
	if isTarget && l.pause(end) == words.Dash && l.anyOf(at, end, l.points) {
		if found := d.ownAt(l, end); found != nil && found[0].end == l.nextPause(end) && !slices.Contains(current, found[0].unit) {
			return true
		}
	}
	// The unit may stand inside its order: «отвожу Стену», «мост минируют сапёры».
	for verb := i; verb < end; verb++ {
		if l.isVerb(verb) {
			found := d.doer(l, verb, l.isFinite(verb) && l.word(verb).verb.meaning != battlefield.Support && l.anyOf(i, verb, l.points))
			if found == nil || found[0].start >= end || slices.Contains(current, found[0].unit) {
				return false
			}
			return l.is(sendWord, verb) || l.isFinite(verb) || l.follows(byWord, found[0].start) ||
				found[0].remove == 0 && l.isInstrument(found[0])
		}
	}
	return false
}

// isToldAfter reports whether an order follows a list of units that opens a clause at start, and ends before token end.
func (d *dispatch) isToldAfter(l *line, start int, first mention, end int) bool {
	if l.pause(end) == words.Stop {
		return false
	}
	opensSentence := l.pause(start) == words.Stop
	if !d.commands(first.unit) {
		return opensSentence && l.pause(end) == words.Dash && l.commands(end)
	}
	tells := func(at int) bool { return l.commands(at) || l.points(at) || l.isHeading(at) }
	if first.remove > 0 && !l.anyOf(end, l.sentenceEnd(end-1), tells) { // "Cavalry incoming!"
		return false
	}
	if l.pause(end) == words.Dash || opensSentence {
		return true
	}
	// In "cover the guns and the Guard at the bridge" the list is the verb's object.
	before := start - 1
	if l.runsOn(start) && before > 0 && l.runsOn(before) {
		before--
	}
	afterFriend := l.anyOf(max(before-2, 0), before+1, func(at int) bool {
		found := d.ownAt(l, at)
		return found != nil && found[0].end == before+1
	})
	stop := l.clauseEnd(end, len(l.tokens))
	if !l.runsOn(end) {
		return !afterFriend && l.anyOf(end, stop, l.commands)
	}
	if l.anyOf(end, stop, func(at int) bool { return l.isVerb(at) || l.isFinite(at) || l.is(notWord, at) }) {
		return !l.is(joinWord, end)
	}
	return !l.is(joinWord, end) && (!afterFriend || !l.runsOn(start)) && l.anyOf(end, stop, func(at int) bool {
		return l.commands(at) || l.points(at) || l.isHeading(at) || l.is(dittoWord, at) ||
			!l.runsOn(start) && (l.is(prepositionWord, at) || first.remove == 0)
	})
}

// runsIntoOrder reports whether another order begins with no punctuation: «танки атакуют мост пехота держит брод».
func (d *dispatch) runsIntoOrder(l *line, i int) bool {
	if !l.points(i - 1) {
		return false
	}
	found := d.ownAt(l, i)
	if found == nil || found[0].end == len(l.tokens) || d.ownAt(l, i-1) != nil || l.isVerb(i) {
		return false
	}
	next := found[0].end
	goes := l.is(towardWord|nearWord, next) && !l.anyOf(0, i, l.isVerb)
	return l.runsOn(next) && (l.isVerb(next) && !l.names(next) || goes)
}

// heads reports whether a word that may be a verb is a name at the head of an order: "Guard - hold".
func (l *line) heads(i int) bool {
	if !l.names(i) || l.pause(i+1) == words.Stop {
		return false
	}
	return l.isNoun(i) || l.isVerb(i+1) || l.pause(i+1) == words.Dash ||
		l.tokens[i].Capital && l.pause(i) != words.Stop || l.is(fillerWord, i+1) && !l.is(articleWord, i+1)
}

// describes reports whether a word of command only sets the scene for a unit
// that is named next: «потрёпанный атакой Гром», "under heavy fire, the Guard withdraws".
func (d *dispatch) describes(l *line, i int) bool {
	next := i + 1
	if !l.commands(i) || next == len(l.tokens) {
		return false
	}
	if l.pause(next) == words.Comma {
		return l.is(prepositionWord, 0) && d.startsOrder(l, next, nil)
	}
	groups, end := d.list(l, next)
	return !l.isVerb(i) && groups != nil && d.commands(groups[0][0].unit) && l.isVerb(end)
}
