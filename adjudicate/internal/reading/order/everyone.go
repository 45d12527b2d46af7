package order

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// isCollective reports whether words that fit several units may well mean them all: «пехота», «батальонам».
func (l *line) isCollective(m mention) bool {
	last := l.tokens[m.end-1].Text
	isPlural := l.reader.names.bearers[last] == nil && words.EndsIn(last, "ы", "ам", "ям", "s")
	return m.unit.Strength > 0 && (isPlural && m.remove < broaderKind || m.remove == sameKind || m.remove == narrowerKind)
}

// everyoneNamed reads "all", "all tanks" or «оба батальона», and returns the token after it.
func (d *dispatch) everyoneNamed(l *line, i int) (units []*battlefield.Unit, end int) {
	units, end = d.own(), l.past(allWord, i)
	for l.runsOn(end) && !l.is(notWord|exceptWord, end) {
		if found := d.ownAt(l, end); found != nil && (!l.isVerb(end) || l.anyOf(end+1, len(l.tokens), l.commands)) {
			units = slices.DeleteFunc(units, func(u *battlefield.Unit) bool {
				isCalled := l.word(end).calls(&thing{kind: u.TypeID}) > 0 && found[0].end == end+1
				return !isCalled && !slices.ContainsFunc(found, func(m mention) bool { return m.unit == u })
			})
			end = found[0].end
			continue
		}
		if l.commands(end) || l.is(prepositionWord, end) && !l.is(linkWord, end) || l.isHeading(end) || l.strangeVerb(end, end+1) != "" {
			break
		}
		if kind := l.word(end).kind; d.Rules.Types[kind].Fire != nil && !l.is(menWord, end) {
			units = slices.DeleteFunc(units, func(u *battlefield.Unit) bool { return u.TypeID != kind })
		}
		end++
	}
	return units, end
}

// everyone reads an order to all units. One for now leaves alone those that the same post orders by name, before or after.
func (d *dispatch) everyone(l *line, i int) subject {
	s := subject{start: i, everyone: true}
	s.units, s.end = d.everyoneNamed(l, i)
	if at := l.past(exceptWord, s.end); at > s.end && at < len(l.tokens) {
		if l.is(articleWord, at) && at+1 < len(l.tokens) {
			at++
		}
		groups, end := d.list(l, at)
		if groups == nil {
			d.unknownUnit(l, at, at+1)
			return subject{}
		}
		s.units, s.end = without(s.units, groups), end
	}
	// The exception may come last: «Всем стоять, кроме разведки».
	for at, stop := s.end+1, l.sentenceEnd(i); at < stop-1; at++ {
		name := l.past(articleWord, l.past(exceptWord, at))
		if !l.is(exceptWord, at) || name >= stop {
			continue
		}
		if groups, end := d.list(l, name); groups != nil && end == stop {
			s.units = without(s.units, groups)
			l.claim(at, end)
		}
	}
	if len(s.units) == 0 || slices.ContainsFunc(s.units, func(u *battlefield.Unit) bool { return u.Side != s.units[0].Side }) {
		d.complain("no-unit")
		return subject{}
	}
	if l.conditionAt(i) == nil || l.is(restWord, i) {
		s.units = slices.DeleteFunc(s.units, func(u *battlefield.Unit) bool {
			return d.orders[u.ID].from == d && d.orders[u.ID].byName
		})
	}
	return s
}

func without(units []*battlefield.Unit, groups [][]mention) []*battlefield.Unit {
	named := slices.Concat(groups...)
	return slices.DeleteFunc(units, func(u *battlefield.Unit) bool {
		return slices.ContainsFunc(named, func(m mention) bool { return m.unit == u })
	})
}
