package order

import "arbiter/internal/words"

// startsOrder tests for a unit of the author's own at the start of a clause, with a verb after it.
func (d *dispatch) startsOrder(l *line) func(int) bool {
	return func(i int) bool {
		if l.runsOn(i) && (i == 0 || !l.is(joinWord, i-1)) || l.word(i).verb.at != nil && !l.heads(i) {
			return false
		}
		if l.is(articleWord, i) && !l.is(enemyWord, i) && i+1 < len(l.tokens) {
			i++
		}
		groups, end := d.list(l, i)
		if groups == nil || end == len(l.tokens) || groups[0][0].vague {
			return false
		}
		if !d.commands(groups[0][0].unit) {
			return l.tokens[i].Pause == words.Stop && l.tokens[end].Pause == words.Dash && l.commands(end)
		}
		if l.tokens[end].Pause == words.Dash {
			return true
		}
		if !l.runsOn(end) && l.tokens[i].Pause != words.Stop {
			return false
		}
		for end < len(l.tokens)-1 && !l.commands(end) && l.is(fillerWord, end) { // «а Стена пусть окопается»
			end++
		}
		return l.tokens[end].Pause != words.Stop && (l.commands(end) || l.is(notWord, end))
	}
}

// heads reports whether a word that may be a verb is a name at the head of an order: "Guard - hold".
func (l *line) heads(i int) bool {
	return l.names(i) && i+1 < len(l.tokens) && l.tokens[i+1].Pause != words.Stop && l.isVerb(i+1)
}

// nextSubject returns where another unit's order begins on the same line.
func (d *dispatch) nextSubject(l *line, who subject) int {
	starts, commanded := d.startsOrder(l), false
	for i := who.end; i < len(l.tokens); i++ {
		if commanded && i >= who.inside.end && starts(i) {
			return i
		}
		commanded = commanded || l.commands(i) || l.follows(prepositionWord, i) && l.points(i)
	}
	return len(l.tokens)
}

// describes reports whether a word of command only sets the scene for a unit
// that is named next: «потрёпанный атакой Гром», "under heavy fire, the Guard withdraws".
func (d *dispatch) describes(l *line, i int) bool {
	next := i + 1
	if !l.commands(i) || next == len(l.tokens) {
		return false
	}
	if l.tokens[next].Pause == words.Comma {
		return l.is(prepositionWord, 0) && d.startsOrder(l)(next)
	}
	groups, end := d.list(l, next)
	return !l.isVerb(i) && groups != nil && d.commands(groups[0][0].unit) && end < len(l.tokens) && l.isVerb(end)
}
