package order

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// subjectsOrGuess is subjects, but where the grammar finds nobody, takes the author's units wherever they are named.
func (d *dispatch) subjectsOrGuess(l *line, from int) subject {
	noted := len(d.complaints)
	who := d.subjects(l, from)
	if who.units != nil || len(d.complaints) != noted+1 {
		return who
	}
	code := d.complaints[noted].Code
	if code != "no-unit" && code != "unknown-unit" && code != "not-yours" {
		return who
	}
	for i := from; i < len(l.tokens); i++ {
		// A name and a dash are an address, right or wrong.
		endsAddress := i > from && i-from < 4 && l.pause(i) == words.Dash && !l.anyOf(from, i, l.commands)
		if code != "no-unit" && endsAddress && !l.namesPlace(from) {
			break
		}
		found := d.ownAt(l, i)
		if len(found) != 1 || found[0].remove >= broaderKind || found[0].unit.Strength == 0 || l.isHelped(from, i) {
			continue
		}
		d.complaints = d.complaints[:noted]
		who = d.within(l, from, found)
		if code != "no-unit" {
			d.complainOf(found[0].unit, "guessed-unit")
		}
		break
	}
	return who
}

// isHelped reports whether the unit at token i is likely to be the target of an order, and not who gets it.
func (l *line) isHelped(from, i int) bool {
	if l.follows(behindWord, i) || l.follows(nearWord, i) || l.follows(towardWord, i) && l.anyOf(from, i, l.isVerb) {
		return true
	}
	return l.anyOf(max(l.sentenceStart(i), from), i, func(at int) bool {
		move := l.word(at).verb.meaning
		return move == battlefield.Support || move == battlefield.Join
	})
}

// implied finds the units for an order that names none before its verb.
func (d *dispatch) implied(l *line, from, verb int, fronted bool) subject {
	if found := d.doer(l, verb, fronted); found != nil && d.pending == nil {
		return d.within(l, from, found)
	}
	switch own := d.own(); {
	case l.topic != nil && from == 0 && d.addressee == nil && d.pending == nil && (d.last == nil || d.orders[l.topic.ID].from != d):
		return subject{units: []*battlefield.Unit{l.topic}, start: from, end: from}
	case d.last != nil:
		return subject{units: d.last, start: from, end: from, continues: true}
	case d.addressee != nil:
		return subject{units: d.choose(l, [][]mention{{{thing: &thing{unit: d.addressee}}}}), start: from, end: from}
	case len(own) == 1:
		return subject{units: own, start: from, end: from}
	}
	// «Авиаудар по мосту» is for the only unit that can do it.
	move := l.clause(verb, l.clauseEnd(verb, len(l.tokens)), mention{}).move
	able := slices.DeleteFunc(d.own(), func(u *battlefield.Unit) bool { return move == "" || u.Arm.Reads[battlefield.Attack] != move })
	if len(able) == 1 && (d.side != "" || !d.gm) {
		return subject{units: able, start: from, end: from}
	}
	d.complain("no-unit")
	return subject{}
}

// within makes a subject of units named inside their order: «отвести Гром и Стену».
func (d *dispatch) within(l *line, from int, found []mention) subject {
	span := found[0]
	groups, end := d.list(l, span.start)
	if groups == nil {
		groups, end = [][]mention{found}, span.end
	}
	goesOn := l.runsOn(end) && !l.is(prepositionWord, end) && l.nextPause(span.start) < end
	if len(groups) > 1 && end < len(l.tokens) && (goesOn || l.pause(end) == words.Dash || l.word(end).verb.at != nil) {
		// The names after a comma, or else the last one, begin another order.
		next := slices.IndexFunc(groups, func(g []mention) bool { return l.nextPause(span.start) <= g[0].start })
		if next < 1 {
			next = len(groups) - 1
		}
		groups, end = groups[:next], groups[next-1][0].end
	}
	span.end = end
	return subject{units: d.choose(l, groups), start: from, end: from, inside: span}
}

// doer finds the unit that is named after its verb: "send Thunder", «отступает Стена»,
// «атаковать силами Грома», «мост минируют сапёры».
func (d *dispatch) doer(l *line, verb int, fronted bool) []mention {
	move := l.word(verb).verb.meaning
	alone := d.last == nil && d.addressee == nil
	for i, end := verb+1, l.clauseEnd(verb, len(l.tokens)); i < end; i++ {
		found := d.named(l, i)
		if found == nil || slices.Contains(l.word(verb).verb.at, i) {
			continue
		}
		m := found[0]
		phrase := l.word(verb).verb.at
		between := l.anyOf(verb+1, i, func(at int) bool { return !l.is(articleWord, at) && !slices.Contains(phrase, at) })
		isHelped := move == battlefield.Support && len(phrase) > 1 && i > phrase[len(phrase)-1] // «отправить на помощь полку»
		next := !between && !isHelped && (i <= verb+2 || d.commands(m.unit))
		if next && l.is(sendWord, verb) && move != "" && (d.commands(m.unit) || !l.is(regainWord, verb)) {
			return found
		}
		if m.vague || !d.commands(m.unit) || l.hostile(m) {
			i = m.end - 1
			continue
		}
		if l.follows(byWord, i) && (d.last == nil || !l.leaves(i)) || l.isInstrument(m) {
			return found
		}
		// A friend with no preposition is the doer, unless the verb can be aimed at a friend, or the word at an enemy.
		harmsByName := battlefield.Harms(move) && m.rank > byKind && (d.side != "" || !d.gm)
		unaimable := move == battlefield.Retreat || move == battlefield.Mine && next || harmsByName
		if !l.isGoverned(verb, i) && (unaimable || fronted || alone && move != battlefield.Support && len(d.own()) > 1) {
			return found
		}
		i = m.end - 1
	}
	return d.hailed(l, verb)
}

// isGoverned reports whether token i belongs to a preposition that comes after token from: «за спины копейщиков».
func (l *line) isGoverned(from, i int) bool {
	if verb := l.word(from).verb; verb.at != nil && verb.end() <= i {
		from = verb.end() - 1
	}
	for i--; i > from && !l.namesPlace(i) && l.sector(i) == battlefield.Nowhere; i-- {
		if l.is(prepositionWord, i) {
			return true
		}
	}
	return false
}

// hailed finds the unit that is called after its order: «в атаку, Гром!».
func (d *dispatch) hailed(l *line, verb int) []mention {
	at := l.nextPause(verb)
	if l.pause(at) != words.Comma {
		return nil
	}
	found := d.named(l, at)
	if found == nil || found[0].vague || !d.commands(found[0].unit) || found[0].end < l.sentenceEnd(at) {
		return nil
	}
	endsList := l.names(at-1) && d.named(l, at-1) != nil
	if endsList && d.last != nil {
		return nil
	}
	return found
}

// isInstrument reports whether a Russian name is in the case of «атакуем танками».
func (l *line) isInstrument(m mention) bool {
	i, inflected := l.lastInflected(m)
	isPlural := func(form string) bool { return words.EndsIn(form, "и", "ы") }
	if inflected && words.EndsIn(l.tokens[i].Text, "ей") && slices.ContainsFunc(l.word(i).forms, isPlural) { // «рыцарей»
		return false
	}
	return inflected && l.endsIn(l.reader.vocabulary.instrumental, i) &&
		!l.follows(prepositionWord, m.start) && !l.follows(asideWord, m.start)
}

// lastInflected returns the last word of a mention that is not written as the cast has it.
func (l *line) lastInflected(m mention) (int, bool) {
	for i := m.end - 1; i >= m.start; i-- {
		if l.reader.names.bearers[l.tokens[i].Text] == nil {
			return i, true
		}
	}
	return 0, false
}

// trueDoer finds the unit that acts when the first one named is only the verb's
// object: «Гром поддержать артиллерией», «Стену прикрывает Гром», "the Garrison is to be hit by Thunder".
func (d *dispatch) trueDoer(l *line, first mention, end int) []mention {
	verb := end
	for verb < len(l.tokens) && l.word(verb).verb.at == nil && l.is(fillerWord|passiveWord, verb) {
		verb++
	}
	if verb == len(l.tokens) || l.word(verb).verb.at == nil ||
		l.anyOf(end, verb+1, func(i int) bool { return !l.runsOn(i) }) {
		return nil
	}
	v, ours := l.word(verb).verb, d.commands(first.unit)
	if ours && v.meaning != battlefield.Support || !ours && !battlefield.Harms(v.meaning) && !l.is(opposeWord, verb) {
		return nil
	}
	last, inflected := l.lastInflected(first)
	object := inflected && l.endsIn([]string{"у", "ю"}, last) && l.endsIn([]string{"т"}, verb)
	object = object || !ours && inflected && l.isFinite(verb) // «варгов встречают рыцари»
	for i, stop := v.end(), l.clauseEnd(verb, len(l.tokens)); i < stop; i++ {
		found := d.named(l, i)
		if found == nil || found[0].vague || !d.commands(found[0].unit) || found[0].unit == first.unit {
			continue
		}
		if l.isInstrument(found[0]) || l.follows(byWord, i) && l.endsAt(passiveWord, verb) || object && i == v.end() {
			return found
		}
		break
	}
	return nil
}

// partners returns the units that an order takes along: «атаковать вместе со Стеной».
func (d *dispatch) partners(l *line, from, to int) []*battlefield.Unit {
	var units []*battlefield.Unit
	for i := from; i < to; i++ {
		at := l.past(togetherWord, i)
		if at == i {
			continue
		}
		for at < to && l.is(articleWord, at) && !l.is(enemyWord, at) {
			at++
		}
		if at >= to {
			break
		}
		groups, _ := d.list(l, at)
		for _, group := range groups {
			if m := group[0]; len(group) == 1 && !m.vague && m.start < to && d.commands(m.unit) && m.unit.Strength > 0 && !l.hostile(m) {
				units = append(units, m.unit)
				l.claim(m.start, m.end)
			}
		}
	}
	return units
}
