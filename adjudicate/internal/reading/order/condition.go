package order

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A condition is something that orders wait for.
type condition struct {
	// words are the player's.
	words string
	// from and to are the bytes of the line that hang on it.
	from, to int
	// threat is the unit of another that it speaks of, at which an order with no target is aimed.
	threat *battlefield.Unit
	// spot is the place that it speaks of, for an order that says "it".
	spot *battlefield.Place
	// heeded is set once a command waits for it.
	heeded bool
}

// conditionAt returns what token i hangs on, or nil.
func (l *line) conditionAt(i int) *condition {
	for _, c := range slices.Backward(l.conditions) {
		if c.from <= l.tokens[i].Start && l.tokens[i].Start < c.to {
			return c
		}
	}
	return nil
}

// hang makes some tokens wait. With none, the condition is only reported.
func (l *line) hang(text string, from, to int) *condition {
	c := &condition{words: text}
	if from < to {
		c.from, c.to = l.tokens[from].Start, l.tokens[to-1].End
	}
	l.conditions = append(l.conditions, c)
	return c
}

// liftConditions takes the conditions out of the line, and notes what hangs on each.
func (d *dispatch) liftConditions(l *line) {
	for i := 0; i < len(l.tokens); i++ {
		end := d.conditionEnd(l, i)
		if end == i {
			continue
		}
		own, threat := d.spokenOf(l, i, end)
		l.topic = cmp.Or(l.topic, own)
		from, to := d.governed(l, i, end)
		text := l.quote(i, end)
		// "unless they are flanked, in which case…" is one condition.
		if last := len(l.conditions) - 1; last >= 0 && l.conditions[last].to == 0 && l.past(elseWord, i) == end {
			text, threat, l.conditions = l.conditions[last].words+", "+text, l.conditions[last].threat, l.conditions[:last]
		}
		if from == len(l.tokens) && strings.HasSuffix(l.text, ":") {
			d.heading = text
		} else {
			c := l.hang(text, from, to)
			c.threat, c.spot = threat, d.placeNamed(l, i, end)
		}
		if l.is(untilWord|unlessWord, i) { // "don't fire until" fires then
			for at := l.clauseEnd(from, to) - 1; at >= from && from < to; at-- {
				if l.is(notWord, at) && (at < i || at >= end) {
					l.drop(at, at+1)
					if at < i {
						i, end = i-1, end-1
					}
				}
			}
		}
		for i > 0 && l.runsOn(i) && l.is(yetWord|joinWord, i-1) { // «но только когда»
			i--
		}
		l.drop(i, end)
		if i < len(l.tokens) {
			l.tokens[i].Pause = max(l.tokens[i].Pause, words.Comma)
		}
		i--
	}
}

// spokenOf returns the first unit of the author's, and the first of another's, that some tokens name beyond doubt.
func (d *dispatch) spokenOf(l *line, from, to int) (own, other *battlefield.Unit) {
	for i := from; i < to; i++ {
		found := d.names.mentions(l, i, d.knows)
		theirs := slices.DeleteFunc(slices.Clone(found), func(m mention) bool { return d.commands(m.unit) || m.vague })
		if len(theirs) == 1 && (len(found) == 1 || theirs[0].remove == 0 || l.hostile(theirs[0]) || l.is(prepositionWord, from)) {
			other = cmp.Or(other, theirs[0].unit)
		} else if ours := d.ownAt(l, i); len(ours) == 1 {
			own = cmp.Or(own, ours[0].unit)
		}
	}
	return own, other
}

// placeNamed returns the first place that some tokens name beyond doubt, if it is no secret.
func (d *dispatch) placeNamed(l *line, from, to int) *battlefield.Place {
	for i := from; i < to; i++ {
		if found := d.names.mentions(l, i, (*thing).isOpenPlace); len(found) == 1 {
			return found[0].place
		}
	}
	return nil
}

// conditionEnd returns the token after a condition that opens at token i, or i if none does.
func (d *dispatch) conditionEnd(l *line, i int) int {
	if i == 0 || l.pause(i) == words.Stop {
		if end := l.sentenceEnd(i); l.asks(end) {
			if l.is(ifWord, end) { // "If so"
				return max(d.conditionEnd(l, end), end)
			}
			return end
		}
	}
	body := max(l.past(ifWord, i), l.past(unlessWord, i), l.past(untilWord, i))
	if l.tokens[i].Text == "по" && i+1 < len(l.tokens) && words.EndsIn(l.tokens[i+1].Text, "ении", "ании", "тии") && !l.names(i+1) {
		body = max(body, i+1) // «по получении», «по прибытии»
	}
	switch {
	case l.past(elseWord, i) >= max(body, i+1):
		return l.past(elseWord, i)
	case body == i && (l.restricts(i) || l.supposes(i)):
		return l.nextPause(i)
	case body == i:
		return d.supposition(l, i)
	case l.tokens[body-1].Capital && body > i+1 && l.namesPlace(body-1): // "on Signal Knoll"
		return i
	case l.tokens[i].Quoted, l.past(asideWord, i) > body, l.is(fillerWord, i) && l.is(untilWord, i) && !d.limits(l, i):
		return i
	}
	end := l.nextPause(body - 1)
	for l.pause(end) == words.Comma &&
		(l.is(relativeWord, end) || end == body && l.is(ifWord|untilWord, end)) { // «в том случае, если»
		end = l.nextPause(end)
	}
	if verb := l.orderWithin(i, body, end); verb < end {
		return d.backOverSubject(l, body, verb)
	}
	return end
}

// orderWithin finds where an order follows its condition with no punctuation, or returns end.
// The condition opens at token i, and its own words begin at body.
func (l *line) orderWithin(i, body, end int) int {
	var verbs []int
	for at := body; at < end; at++ {
		switch {
		case at > body && l.is(thenWord, at), at == body && l.commands(at) && !l.names(at) && l.isWord(&l.reader.vocabulary.signals, at-1):
			return at
		case at == body, !l.isVerb(at), l.names(at) && l.anyOf(at+1, end, l.isVerb):
		case l.isFinite(at-1) && l.is(fillerWord, at-1), l.is(purposeWord|joinWord, at-1): // «начнут стрелять»
		case verbs == nil || l.word(verbs[len(verbs)-1]).verb.end() <= at:
			verbs = append(verbs, at)
		}
	}
	if verbs == nil {
		return end
	}
	// A preposition opens a condition that has no verb of its own: «при появлении танков отойти».
	if l.is(prepositionWord, i) && words.IsRussian(l.tokens[i].Text) && !l.anyOf(i, verbs[0], l.isFinite) && !l.is(asideWord, i) &&
		!l.anyOf(i, verbs[0], func(at int) bool { return at > i && l.is(ifWord, at) || l.is(relativeWord, at) }) {
		return verbs[0]
	}
	last, stop := verbs[len(verbs)-1], l.sentenceEnd(i)
	orderFollows := end < stop && (l.pause(end) == words.Dash || l.anyOf(end, stop, l.commands))
	hasOwnVerb := l.anyOf(body, last, func(at int) bool { return l.isFinite(at) || l.isVerb(at) })
	needsOrder := l.endsAt(joinWord, i) || !l.anyOf(l.sentenceStart(i), i, l.commands)
	if orderFollows || !l.leads(i) || !hasOwnVerb && (l.isFinite(last) || !needsOrder) {
		return end
	}
	return last
}

// backOverSubject returns where an order begins whose verb is at a token, but no earlier than the token after floor.
func (d *dispatch) backOverSubject(l *line, floor, verb int) int {
	for at := floor; at < verb; at++ {
		if l.is(allWord, at) && l.past(allWord, at) == verb {
			return at
		}
		if found := d.ownAt(l, at); found != nil && found[0].end == verb && (at > floor || l.endsAt(ifWord, at)) {
			if at > floor && l.is(articleWord, at-1) {
				at--
			}
			return at
		}
	}
	if verb > floor && (l.is(notWord, verb-1) || l.tokens[verb-1].Is(words.Pronoun)) {
		return verb - 1
	}
	return verb
}

// restricts reports whether token i opens a phrase such as «только по звуку рога», which names no target and no verb.
func (l *line) restricts(i int) bool {
	if !l.is(yetWord, i) || !l.tokens[i].Is(words.Particle) || !l.is(prepositionWord, i+1) || l.is(towardWord, i+1) || !l.runsOn(i+1) {
		return false
	}
	tells := func(at int) bool { return l.points(at) || l.isVerb(at) || l.isHeading(at) || l.is(enemyWord, at) }
	return l.anyOf(l.sentenceStart(i), i, l.commands) && !l.anyOf(i, l.nextPause(i), tells)
}

// supposes reports whether a sentence opens with a clause such as «как рассветёт,» or «стоит им выйти,».
func (l *line) supposes(i int) bool {
	if i > 0 && l.pause(i) != words.Stop || !l.isWord(&l.reader.vocabulary.openers, i) || l.is(prepositionWord, i+1) {
		return false
	}
	end := l.nextPause(i)
	hasVerb := l.anyOf(i+1, end, func(at int) bool {
		return l.isFinite(at) || l.isVerb(i) && (l.isVerb(at) || l.strangeVerb(at, at+1) != "")
	})
	return hasVerb && l.anyOf(end, l.sentenceEnd(i), l.commands)
}

// asks reports whether a question mark comes before token i.
func (l *line) asks(i int) bool { return strings.Contains(l.gapBefore(i), "?") }

// limits reports whether «пока» opens a clause of its own, and means neither "for now" nor "meanwhile".
func (d *dispatch) limits(l *line, i int) bool {
	end := l.nextPause(i)
	denies := l.anyOf(i, end, l.marked(notWord))
	hasSubject := denies && !l.is(notWord, i+1) && l.names(i+1) && !words.EndsIn(l.tokens[end-1].Text, "ть", "ться")
	if i+1 == end || !hasSubject && !l.anyOf(i+1, end, l.isFinite) || d.ownAt(l, i+1) != nil && !denies {
		return false
	}
	start := i
	for start > 0 && l.runsOn(start) && !l.is(joinWord, start) {
		start--
	}
	return l.anyOf(start, i, l.isVerb) || start == i && l.pause(i) == words.Comma && l.anyOf(0, i, l.commands) ||
		i == 0 && end < len(l.tokens)
}

// supposition returns the end of a condition that has no conjunction, or i: «Встретят сопротивление — пусть отходят».
func (d *dispatch) supposition(l *line, i int) int {
	if i > 0 && l.runsOn(i) {
		return i
	}
	end := l.nextPause(i)
	if l.pause(end) != words.Dash || !strings.ContainsFunc(l.gapBefore(end), words.IsDash) {
		return i
	}
	verb := i
	// A sentence may give a threshold with no verb: «Потери выше трети — отход».
	isLimit := func(at int) bool {
		return at > i && l.pause(i) == words.Stop && l.isWord(&l.reader.vocabulary.limits, at)
	}
	for verb < end && !l.isFinite(verb) && !isLimit(verb) {
		verb++
	}
	isOwn := func(at int) bool { return d.ownAt(l, at) != nil || l.is(allWord, at) }
	if verb == end || l.anyOf(i, verb, isOwn) || l.isVerb(verb) && verb+1 < end && isOwn(verb+1) {
		return i
	}
	// «Гром атакует, занимает мост — и окапывается» only goes on.
	goesOn := l.isVerb(verb) && l.pause(i) == words.Comma && l.is(joinWord, end)
	if stop := l.sentenceEnd(end); goesOn || !l.anyOf(end, stop, l.commands) && (i == 0 || l.strangeVerb(end, stop) == "") {
		return i
	}
	return end
}

// leads reports whether the condition at token i comes before its order: nothing is ordered earlier in the sentence,
// or a pause or a conjunction parts it from what is.
func (l *line) leads(i int) bool {
	if l.restricts(i) || l.runsOn(i) && l.is(yetWord, i-1) && l.anyOf(0, i, l.commands) { // «но только если»
		return false
	}
	return !l.anyOf(l.sentenceStart(i), i, l.commands) || !l.runsOn(i) || l.endsAt(joinWord, i)
}

// governed returns the tokens that hang on the condition between two tokens.
func (d *dispatch) governed(l *line, start, end int) (from, to int) {
	to = l.sentenceEnd(end - 1)
	if l.asks(end) && end < len(l.tokens) {
		to = l.sentenceEnd(end)
	}
	for l.is(thenWord, to) {
		to = l.sentenceEnd(to)
	}
	before, ordered := l.orderBefore(start)
	if !ordered {
		if l.is(untilWord, start) && end < to && l.clause(end, l.clauseEnd(end, to), mention{}).banned == "" {
			return 0, 0
		}
		return end, to
	}
	// An order that lasts until something happens begins now. It is what comes next that waits.
	waits := before.move == battlefield.Hold && l.is(awaitWord, before.verb) && before.end == start && before.object == start &&
		(end == to || l.is(joinWord, end))
	if before.banned == "" && (l.is(untilWord, start) || waits || l.is(unlessWord, start) && before.move != battlefield.Sabotage) {
		if end < to && l.is(thenWord, end) || end+1 < to && l.is(thenWord, end+1) {
			return end, to
		}
		return 0, 0
	}
	another := end < to && (l.is(elseWord, end) || l.is(joinWord, end) && !l.is(thenWord, end) || l.is(ifWord, end))
	if end < to && !another && l.leads(start) && !l.is(untilWord, start) {
		return end, to
	}
	opensSentence := l.pause(start) == words.Stop
	if l.is(elseWord, start) || opensSentence && (l.asks(end) || strings.HasSuffix(l.text, ":")) {
		return end, to
	}
	// «А если полезут отобьёмся» holds an order that is not known, and the one before does not wait.
	if opensSentence || l.endsAt(joinWord, start) && stays(before.move) {
		return 0, 0
	}
	for at := end; at < to; at++ {
		if d.startsOrder(l, at, nil) {
			to = at
		}
	}
	return before.start, to
}

// orderBefore returns the last clause with a verb before token i.
func (l *line) orderBefore(i int) (last clause, found bool) {
	var end int
	for start := 0; start < i; start = end {
		end = l.clauseEnd(start, i)
		if c := l.clauseAlone(start, end); c.move != "" && !l.names(c.verb) || c.banned != "" {
			last, found = c, true
		}
	}
	return last, found
}
