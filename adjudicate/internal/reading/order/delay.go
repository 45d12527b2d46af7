package order

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
)

// findDelays notes the orders that wait with no "if": "be ready to attack", "wait for the signal, then attack",
// «заложить заряды, но не взрывать».
func (l *line) findDelays() {
	if !l.has(readyWord | awaitWord | notWord) {
		return
	}
	var earlier []clause
	var end int
	for start := 0; start < len(l.tokens); start = end {
		end = l.clauseEnd(start, len(l.tokens))
		text, ready := l.quote(start, end), start
		for ready < end && !l.is(readyWord, ready) {
			ready++
		}
		if ready < end && ready > start {
			text = l.quote(ready, end)
		}
		if ready < end && l.word(ready).verb.at == nil || ready < end && l.word(ready).verb.end() <= l.past(readyWord, ready) {
			if past := l.past(readyWord, ready); l.anyOf(past, end, l.commands) {
				l.drop(ready, past)
				end -= past - ready
			}
		} else if ready < end && l.anyOf(start, ready, l.isVerb) {
			ready = end
		}
		c := l.clauseAlone(start, end)
		settles := c.move == "" || stays(c.move) || c.move == battlefield.Mine
		switch {
		case l.conditionAt(end-1) != nil:
		case ready < end && !settles:
			l.hang(text, start, end)
		case c.move == battlefield.Hold && l.is(awaitWord, c.verb) && c.object < end && end < len(l.tokens):
			if l.is(joinWord|thenWord, end) {
				l.hangUnlessStaying(l.quote(c.verb, end), end)
			}
		case c.banned != "" && (c.banned == battlefield.Sabotage || l.anyOf(start, end, l.marked(yetWord))):
			for _, e := range earlier {
				if e.move == c.banned && l.conditionAt(e.end-1) == nil && !slices.ContainsFunc(c.words, l.points) {
					l.hang(text, e.start, e.end)
				}
			}
		}
		earlier = append(earlier, c)
	}
}

// hangUnlessStaying makes the rest of a sentence wait, if it orders more than to stay.
func (l *line) hangUnlessStaying(text string, from int) {
	to := l.sentenceEnd(from)
	var end int
	for start := from; start < to; start = end {
		end = l.clauseEnd(start, to)
		switch l.clauseAlone(start, end).move {
		case "", battlefield.Defend, battlefield.Hold, battlefield.Recon:
		default:
			l.hang(text, from, to)
			return
		}
	}
}
