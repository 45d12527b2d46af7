package order

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// setsScene reports whether what looks like a verb is a noun in an opening phrase: "on the first charge, …".
func (l *line) setsScene(c clause) bool {
	opens := l.pause(c.start) == words.Stop && l.is(prepositionWord, c.start) && !l.is(towardWord, c.start)
	return c.move != "" && opens && c.verb > c.start+1 && c.verb == c.end-1 && l.isNoun(c.start+2)
}

// hasStrangeSubject reports whether a clause seems to be for a unit that is not known: «…, а конница отходит».
func (l *line) hasStrangeSubject(c clause) bool {
	i := c.start
	for i < c.end-1 && (l.is(joinWord|articleWord, i) || l.is(fillerWord, i) && !l.is(prepositionWord, i)) {
		i++
	}
	t := l.tokens[i]
	if t.Marks != 0 || t.IsNumber() || l.commands(i) || l.namesPlace(i) || l.word(i).forms != nil || l.sector(i) != battlefield.Nowhere {
		return false
	}
	if c.move == "" {
		return c.banned == "" && i == c.end-1 && l.pause(c.end) == words.Dash && l.commands(c.end)
	}
	isAdverb := words.EndsIn(t.Text, "о", "ом", "ем", "ой", "ми", "ью", "ски", "ее", "сь", "ая", "уя", "ly", "ing") || l.isTerrain(i)
	isName := t.Quoted || t.Capital && (t.Pause != words.Stop || !words.IsRussian(t.Text) || words.EndsIn(t.Text, "е", "у")) ||
		l.isNoun(i) || l.word(i).kind != "" || words.EndsIn(t.Text, "ам", "ям", "s")
	return c.verb > i && c.verb <= i+2 && l.isVerb(c.verb) && !isAdverb && l.strangeVerb(i, i+1) == "" && (isName || l.isFinite(c.verb))
}

// isWarning reports whether a sentence only says something of a type of unit: "Cavalry incoming!"
func (l *line) isWarning(c clause) bool {
	isType := l.word(c.start).kind != "" && l.word(c.start).forms == nil && !l.isTerrain(c.start)
	isSentence := l.pause(c.start) == words.Stop && c.end == l.sentenceEnd(c.start) && c.end > c.start+1
	return c.move == "" && isType && isSentence && !l.anyOf(c.start+1, c.end, l.points)
}

// isChore reports whether a clause is about the wounded, the powder or the like, and names nothing on the map.
func (l *line) isChore(c clause) bool {
	if slices.ContainsFunc(c.words, l.points) || c.move != "" && c.object > c.verb+1 {
		return false
	}
	return slices.ContainsFunc(c.words, func(i int) bool {
		return l.isWord(&l.reader.vocabulary.chores, i) && (c.move == "" || !l.follows(prepositionWord, i) && max(i-c.verb, c.verb-i) == 1)
	})
}

// markUnread notes and returns an unknown English word where a verb belongs, since no ending gives it away: after "and" or "then",
// or before an object.
func (l *line) markUnread(c clause) string {
	for _, i := range c.words { // its mark would pass it for a known word
		if l.is(sendWord, i) && l.strangeVerb(i, i+1) != "" && c.end > i+1 && !l.anyOf(c.start, c.end, l.points) {
			l.word(i).unread = true
		}
	}
	i := c.start
	for i < c.end && (l.is(joinWord|purposeWord, i) || l.word(i).claimed) {
		i++
	}
	if i == c.end || l.tokens[i].Marks != 0 || l.names(i) || words.IsRussian(l.tokens[i].Text) || l.sector(i) != battlefield.Nowhere {
		return ""
	}
	joined := l.endsAt(joinWord, i) || l.is(joinWord, c.end)
	if words.EndsIn(l.tokens[i].Text, "ly", "ing") || !joined && !l.anyOf(i+1, c.end, l.points) {
		return ""
	}
	l.word(i).unread = true
	return l.tokens[i].Text
}

// relates reports whether a relative clause begins at token i. English puts no comma before one.
func (l *line) relates(i int) bool {
	if !l.is(relativeWord, i) || i+1 == len(l.tokens) {
		return false
	}
	return l.pause(i) == words.Comma || l.runsOn(i) && !words.IsRussian(l.tokens[i].Text) && l.isVerb(i+1) && !l.names(i+1)
}
