package order

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// claim notes that some tokens have found their part in an order.
func (l *line) claim(from, to int) {
	for i := from; i < to; i++ {
		l.word(i).claimed = true
	}
}

// disown notes that token i, though it was read, has come to nothing.
func (l *line) disown(i int) { l.word(i).claimed, l.word(i).unread = false, true }

// claimWording claims the directions, negations and second verbs of a clause that its step does justice to.
func (l *line) claimWording(c clause, s battlefield.Step) {
	for _, i := range c.words {
		switch {
		case l.word(i).claimed, l.points(i):
		case l.isHeading(i) && (l.isPassed(i) || s.Aimed()),
			l.is(notWord, i) && (i < c.verb || l.anyOf(i, c.end, l.points) || l.endsIn(l.reader.vocabulary.gerunds, i+1)),
			l.isVerb(i) && i < c.end && says(l.word(i).verb.meaning, c.move):
			l.claim(i, i+1)
		}
	}
}

// says reports whether a second verb in a clause adds nothing to its move: «контрударом отбросить».
func says(verb, move string) bool {
	return verb == move || verb == battlefield.March || verb == battlefield.Hold || battlefield.Harms(verb) && battlefield.Harms(move)
}

// account reports the words of a line that no order took, if they could have changed one.
func (d *dispatch) account(l *line) {
	d.reckonNames(l)
	var left []string
	for i := 0; i < len(l.tokens); i++ {
		if l.word(i).claimed || !d.matters(l, i) {
			continue
		}
		start := i
		for start > 0 && l.runsOn(start) && !l.word(start-1).claimed {
			start--
		}
		for l.runsOn(i+1) && !l.word(i+1).claimed {
			i++
		}
		left = append(left, l.quote(start, i+1))
	}
	if left != nil {
		d.complain("unread-words", "words", strings.Join(left, " … ")).Private = d.secret()
	}
}

// matters reports whether token i is a verb, a name, a direction, an amount or a negation.
func (d *dispatch) matters(l *line, i int) bool {
	t := l.tokens[i]
	if l.word(i).unread {
		return true
	}
	if found := d.names.mentions(l, i, d.knowsOf); found != nil {
		return !found[0].vague
	}
	if _, end := l.count(i); end > i {
		return l.is(sectorWord|subunitWord|menWord, end) || !l.runsOn(end) || l.names(end)
	}
	switch {
	case l.sector(i) != battlefield.Nowhere, l.heading(i) != battlefield.Nowhere, l.is(notWord, i):
		return true
	case l.is(betweenWord|alongWord, i), l.is(exceptWord, i) && !l.is(joinWord, i):
		return true
	case l.is(allWord, i): // «оба моста»
		isOne := words.EndsIn(t.Text, "весь", "всю", "whole", "entire")
		return !isOne && l.runsOn(i+1) && (l.namesPlace(i+1) || l.isTerrain(i+1))
	case l.is(shareWord, i):
		share, _ := d.vocabulary.shares.Longest(l.tokens, i)
		return share.Meaning > 0 && !l.anyOf(i+1, min(i+4, len(l.tokens)), func(at int) bool { return l.word(at).claimed && l.names(at) })
	case l.is(behindWord|frontWord, i):
		return !l.is(fillerWord, i) && !l.anyOf(i+1, min(i+4, len(l.tokens)), func(at int) bool { return l.word(at).claimed })
	case t.Marks != 0 || l.names(i):
		return false
	}
	isName := t.Quoted || t.Capital && i > 0 && t.Pause == words.NoPause && !l.commands(i) && isTitled(l.quote(i, i+1))
	qualifies := l.runsOn(i+1) && l.word(i+1).claimed && l.points(i+1)
	if qualifies && words.EndsIn(t.Text, "ее", "ше", "иже") { // a relation that is not known: «мористее острова»
		return true
	}
	isSide := func(side string) bool { return words.Same(side, t.Text) } // «За Север!»
	return isName && !qualifies && !slices.ContainsFunc(d.Sides(), isSide) ||
		l.strangeVerb(i, i+1) != "" && l.parts == nil
}

// isTitled reports whether a word with a capital goes on in small letters, as a name does.
func isTitled(word string) bool {
	_, first := utf8.DecodeRuneInString(word)
	second, _ := utf8.DecodeRuneInString(word[first:])
	return unicode.IsLower(second)
}

// secret reports whether the line being read is hidden, or orders a hidden unit.
func (d *dispatch) secret() bool {
	return d.Private || slices.ContainsFunc(d.entry().Commands, func(c battlefield.Command) bool { return c.Unit.Hidden })
}
