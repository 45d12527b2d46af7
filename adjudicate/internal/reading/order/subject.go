package order

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A subject is whom an order is for.
type subject struct {
	units []*battlefield.Unit
	// start is its first token, and end where the order itself begins. inside is a subject that stands
	// after the verb: "send Thunder to C-7".
	start, end int
	inside     mention
	// continues is set for a line that goes on with the units of the one before.
	continues bool
	// everyone is set for a line to all units, which one to a single unit may override.
	everyone bool
}

// commands reports whether the dispatch may order the unit.
func (d *dispatch) commands(u *battlefield.Unit) bool {
	if d.side != "" && u.Side != d.side {
		return false
	}
	return d.gm || u.PlayedBy(d.Author)
}

// knows keeps other sides' hidden units from being named.
func (d *dispatch) knows(t *thing) bool {
	return t.unit != nil && (!t.unit.Hidden || d.commands(t.unit))
}

// knowsOf is knows for units and places alike.
func (d *dispatch) knowsOf(t *thing) bool { return d.knows(t) || t.isOpenPlace() }

// ownAt returns the author's units that the words at token i name, unless they are the enemy's or too general.
func (d *dispatch) ownAt(l *line, i int) []mention {
	if i >= len(l.tokens) || !l.names(i) {
		return nil
	}
	found := d.named(l, i)
	if found == nil || found[0].vague || !d.commands(found[0].unit) || l.hostile(found[0]) {
		return nil
	}
	return found
}

func (d *dispatch) own() []*battlefield.Unit {
	return slices.DeleteFunc(slices.Clone(d.Units), func(u *battlefield.Unit) bool { return !d.commands(u) || u.Strength == 0 })
}

// subjects reads whom the order at a token is for, and reports any that it cannot be for.
func (d *dispatch) subjects(l *line, from int) subject {
	stray, fronted := -1, false
	opens := func(i int) bool { return d.startsOrder(l, i, nil) }
	for i := d.pastOpening(l, from); i < len(l.tokens); i = l.pastAside(i + 1) {
		groups, end := d.list(l, i)
		switch {
		case groups != nil && !d.commands(groups[0][0].unit) && (l.follows(prepositionWord, i) || // «по гарнизону бьют пушки»
			from > 0 && l.pause(i) == words.Comma && d.ownAt(l, end) != nil):
			i, stray, fronted = groups[0][0].end-1, -1, true
		case groups != nil && !d.commands(groups[0][0].unit) && l.pause(min(end, len(l.tokens)-1)) != words.Dash &&
			l.anyOf(end, len(l.tokens), func(n int) bool { return !l.runsOn(n) && d.startsOrder(l, n, nil) }) &&
			d.trueDoer(l, groups[0][0], end) == nil:
			// News of the enemy comes before the order: «Тролли близко, копейщикам отойти».
			next := l.nextPause(end - 1)
			if stray < 0 { // or it may be a condition, after a conjunction that is not known
				l.claim(i, next)
			}
			i, stray = next-1, -1
		case groups != nil:
			if stray >= 0 && l.is(joinWord, i-1) {
				d.unknownUnit(l, stray, i-1)
			}
			if found := d.trueDoer(l, groups[0][0], end); found != nil {
				return d.within(l, from, found)
			}
			if fronted || l.forbidsAhead(from, i) {
				return subject{units: d.choose(l, groups), start: from, end: from, inside: mention{start: i, end: end}}
			}
			return subject{units: d.choose(l, groups), start: i, end: d.skipUnknown(l, end)}
		case l.is(allWord, i) && !l.follows(fromWord, i):
			return d.everyone(l, i)
		case stray >= 0 && l.runsOn(i) && d.describes(l, i):
			l.claim(i, i+1)
		case stray >= 0 && l.pause(i) == words.Stop:
			stray, i = -1, i-1 // a sentence of story
			if l.pastAside(i+1) != i+1 {
				i++
			}
		case stray >= 0 && (l.commands(i) || l.pause(i) == words.Dash && !l.anyOf(i, len(l.tokens), opens)):
			// The unknown word is no unit's name if it has no capital, or only that of the line.
			isPlain := !l.tokens[stray].Capital || stray == 0 && l.runsOn(i) && l.word(i).verb.meaning != battlefield.Support
			if found := d.doer(l, i, false); found != nil && (l.is(sendWord, i) || isPlain) {
				return d.within(l, from, found)
			}
			d.unknownUnit(l, stray, i)
			return subject{}
		case l.is(sendWord, i) && l.commands(i) && l.is(allWord, i+1): // «отводим всех»
			who := d.everyone(l, i+1)
			who.inside, who.start, who.end = mention{start: who.start, end: who.end}, from, from
			return who
		case l.commands(i):
			return d.implied(l, from, i, fronted)
		case l.sector(i) != battlefield.Nowhere || l.isTerrain(i) || l.namesPlace(i):
			fronted = true
		case stray < 0 && !l.idle(i) && !l.is(togetherWord|prepositionWord|sectorWord, i):
			stray = i
		}
	}
	if fronted && stray < 0 && (d.last != nil || d.addressee != nil) { // a bare destination
		return d.implied(l, from, from, fronted)
	}
	if stray < 0 && !fronted && l.conditions != nil {
		return subject{}
	}
	if fronted && stray < 0 {
		stray = from
	}
	if stray >= 0 {
		d.unknownUnit(l, stray, len(l.tokens))
	} else {
		d.complain("no-unit")
	}
	return subject{}
}

// pastOpening skips an aside that opens an order, up to the unit that stands before the verb:
// «После обстрела села батареей полк идёт на штурм».
func (d *dispatch) pastOpening(l *line, from int) int {
	past := l.pastAside(from)
	if past == from {
		return from
	}
	stop := l.nextPause(from)
	for i := past; i < stop; i++ {
		groups, end := d.list(l, i)
		if groups != nil && d.ownAt(l, i) != nil && end < len(l.tokens) && (l.isVerb(end) || end == stop && l.commands(end)) {
			past = i
			break
		}
		if i == stop-1 && stop < len(l.tokens) && d.startsOrder(l, stop, nil) {
			past = stop
		}
	}
	for i := from; i < past; i++ {
		l.word(i).claimed = d.ownAt(l, i) == nil || d.orders[d.ownAt(l, i)[0].unit.ID].from == d
	}
	return past
}

// skipUnknown reports a name that ends a list of units and fits none, as in
// "Thunder and Fleet - attack", and returns where the order begins.
func (d *dispatch) skipUnknown(l *line, end int) int {
	if !l.runsOn(end) || !l.is(joinWord, end) {
		return end
	}
	for i := end + 2; i < len(l.tokens) && !l.commands(i-1); i++ {
		if l.pause(i) == words.Dash || l.commands(i) {
			d.complain("unknown-unit", "name", l.quote(end+1, i))
			return i
		}
	}
	return end
}

// list reads the units named from token i on: "Thunder, Wall and the guns".
// Each group holds the units that one name fits.
func (d *dispatch) list(l *line, i int) (groups [][]mention, end int) {
	found := d.named(l, i)
	// A word may be a verb and a name too: it is the name if another verb follows.
	if found == nil {
		return nil, i
	}
	mayBeVerb := l.isVerb(i) && found[0].rank != byName && !l.isAddress(found[0].end)
	if mayBeVerb && !l.anyOf(found[0].end, len(l.tokens), l.commands) {
		return nil, i
	}
	groups, end = [][]mention{found}, found[0].end
	for l.pause(end) != words.Dash && l.pause(end) != words.Stop {
		next := end
		isSmall := func(at int) bool { return l.is(articleWord, at) || l.is(fillerWord, at) && !l.names(at) }
		for next < len(l.tokens)-1 && (l.is(joinWord, next) || l.tokens[next].Text == "да" || next > end && isSmall(next)) {
			next = min(max(next+1, l.past(joinWord, next)), len(l.tokens)-1)
		}
		if joint := max(l.past(togetherWord, next), l.past(withWord, next)); joint > next && joint < len(l.tokens)-1 {
			if l.is(articleWord, joint) {
				joint++
			}
			if with := d.named(l, joint); with != nil && !with[0].vague && d.commands(with[0].unit) && !l.hostile(with[0]) {
				next = joint
			}
		}
		more := d.named(l, next)
		if more == nil || !l.isNoun(next) && l.commands(next) && !l.anyOf(more[0].end, len(l.tokens), l.commands) || l.isVerb(next) {
			break
		}
		last := &groups[len(groups)-1]
		switch {
		case next > end, l.pause(next) == words.Comma,
			len(groups) == 1 && l.follows(withWord, i) && more[0].unit != (*last)[0].unit:
			groups = append(groups, more)
		case more[0].rank > (*last)[0].rank, (*last)[0].vague, // «отряд Гром» is one name
			(*last)[0].rank < byName && !d.commands((*last)[0].unit) && d.commands(more[0].unit):
			*last = more
		case more[0].unit != (*last)[0].unit && more[0].rank > byKind && len(more) == 1 && d.commands(more[0].unit):
			l.disown(next)
		}
		end = more[0].end
	}
	return groups, end
}

// isAddress reports whether token i can follow a unit's name, but not a verb: "Guard - …", "Guard must …".
func (l *line) isAddress(i int) bool {
	deniedNext := l.is(fillerWord, i) && l.is(notWord, i+1)
	return l.pause(i) == words.Dash || l.is(notWord, i) || deniedNext
}

// named returns the units that the words at token i fit best, the author's own first.
func (d *dispatch) named(l *line, i int) []mention {
	found := d.names.mentions(l, i, d.knows)
	// Another's own name is not taken for a type, unless it plainly calls one unit of the author's.
	if slices.ContainsFunc(found, func(m mention) bool { return m.rank == byName && !d.commands(m.unit) }) {
		own := slices.DeleteFunc(slices.Clone(found), func(m mention) bool { return !d.commands(m.unit) })
		if len(own) > 0 && own[0].remove > 0 && (len(own) > 1 || own[0].remove > sameKind) {
			found = slices.DeleteFunc(found, func(m mention) bool { return d.commands(m.unit) })
		}
	}
	return bestBy(found, func(m mention) int {
		score := m.rank
		if m.remove > 0 && (l.follows(againstWord, i) || l.follows(ontoWord, i)) { // «по батарее» is the enemy's, if it has one
			if d.commands(m.unit) {
				return 0
			}
			return score
		}
		if d.commands(m.unit) && (m.unit.Strength > 0 || m.rank == byName) {
			score += 2 * byName
		}
		if !d.Author.GM && m.unit.PlayedBy(d.Author) && m.unit.Strength > 0 { // the GM may have reworded the line
			score += 2 * byName
		}
		return score
	})
}

// bestBy keeps the mentions that score highest.
func bestBy(found []mention, score func(mention) int) []mention {
	var best []mention
	top := 0
	for _, m := range found {
		if s := score(m); best == nil || s > top {
			best, top = append(best[:0], m), s
		} else if s == top {
			best = append(best, m)
		}
	}
	return best
}

func (d *dispatch) choose(l *line, groups [][]mention) []*battlefield.Unit {
	var units []*battlefield.Unit
	for _, group := range groups {
		switch u := group[0].unit; {
		case !d.commands(u):
			d.complain("not-yours", "unit", u.Name)
		case len(group) > 1 && l.isCollective(group[0]):
			var names []string
			for _, m := range group {
				if d.commands(m.unit) && m.unit.Strength > 0 && !slices.Contains(units, m.unit) {
					units, names = append(units, m.unit), append(names, m.unit.Name)
				}
			}
			if len(names) < 2 {
				continue
			}
			written := l.quote(group[0].start, group[0].end)
			hidden := slices.ContainsFunc(group, func(m mention) bool { return m.unit.Hidden })
			all := battlefield.AboutLine(d.text, "all-that-fit", "name", written, "names", strings.Join(names, ", "))
			d.problem("ambiguous-name", all).Private = d.Private || hidden
		case len(group) > 1:
			d.ambiguous(l, group)
		case u.Strength == 0:
			d.complainOf(u, "unit-destroyed")
		case !slices.Contains(units, u):
			units = append(units, u)
			if d.hasRival(l, group[0]) {
				d.complainOf(u, "guessed-unit")
			}
		}
	}
	return units
}

// hasRival reports whether a unit was found only by a kindred type's word, which may as well mean another of the author's.
func (d *dispatch) hasRival(l *line, m mention) bool {
	if m.rank != byKind || m.remove <= sameKind {
		return false
	}
	written := l.tokens[m.start].Text
	return slices.ContainsFunc(d.own(), func(o *battlefield.Unit) bool {
		isAlike := slices.ContainsFunc(words.Split(o.Name), func(word string) bool { return sharedLetters(written, word) >= 4 })
		return o != m.unit && o.Side == m.unit.Side && (isAlike || l.word(m.start).calls(&thing{kind: o.TypeID}) > 0)
	})
}
