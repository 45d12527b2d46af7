package order

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A part is some of a unit, with the byte of the line from which the orders are for it.
type part struct {
	battlefield.Part
	from int
}

// partAt returns the part that token i is about, if it was named in the order that begins at token first.
func (l *line) partAt(first, i int) *battlefield.Part {
	for _, p := range slices.Backward(l.parts) {
		if p.from <= l.tokens[i].Start && (first == 0 || p.from >= l.tokens[first-1].End) {
			return &p.Part
		}
	}
	return nil
}

// liftParts takes the words for parts of units out of the line.
func (d *dispatch) liftParts(l *line) {
	for i, start := 0, 0; i < len(l.tokens); i++ {
		if !l.runsOn(i) || l.is(joinWord, i) {
			start = i
		}
		p, end := d.partNamed(l, i)
		if end == i || !d.acts(l, start, i, end) {
			continue
		}
		p.Words = l.quote(i, end)
		l.parts = append(l.parts, &part{p, l.tokens[start].Start})
		if l.runsOn(end) && l.is(linkWord, end) {
			end++
		}
		for i > start && l.is(byWord|articleWord, i-1) {
			i--
		}
		if i <= start+1 && (i == start || l.is(joinWord, start)) && l.pause(end) == words.Dash {
			l.tokens[end].Pause = words.Comma // the dash belonged to the part
		}
		l.drop(i, end)
		i--
	}
}

// partNamed reads «половина», "two companies", «20 человек» or "the rest" at token i, and returns the token after it.
func (d *dispatch) partNamed(l *line, i int) (p battlefield.Part, end int) {
	n, at := l.count(i)
	if at == i && !l.is(subunitWord|restWord|shareWord, i) && !l.isOrdinal(i) {
		return p, i
	}
	if found := d.named(l, i); found != nil && (found[0].end > i+1 || found[0].rank == byName) || l.tokens[i].Quoted {
		return p, i
	}
	has := func(m mark, at int) bool { return l.is(m, at) && (at == i || l.runsOn(at)) }
	share, isShare := words.Match[float64]{}, false
	if has(shareWord, at) {
		share, isShare = l.reader.vocabulary.shares.Longest(l.tokens, at)
	}
	split := l.parts != nil || d.split
	switch {
	case has(restWord, i) && (!l.is(allWord, i) || split || l.endsAt(byWord, i)) && !l.isVerb(i):
		p.Rest, end = true, l.past(restWord, i)
		ofUnit := has(linkWord, end) && l.anyOf(end, min(end+3, len(l.tokens)), l.names)
		if !split && !ofUnit && end == i+1 && l.isNoun(i) {
			return p, i // "the rest" of the army
		}
	case isShare && share.Meaning == 0 && l.runsOn(share.End) && l.tokens[share.End].Marks == 0 &&
		!l.names(share.End) && !l.isVerb(share.End):
		return p, i // "a few rounds"
	case isShare && (!l.isOrdinal(at) || !has(subunitWord, at+1)):
		p.Share, end = share.Meaning*float64(max(n, 1)), share.End
	case at > i && l.percent(at):
		p.Share, end = float64(n)/100, at
	case at > i && has(menWord, at):
		p.Strength, end = n, at+1
	case at > i && has(subunitWord, at), l.isOrdinal(i) && has(subunitWord, i+1):
		end = max(at, i+1) + 1
	case at > i && l.runsOn(at) && len(d.ownAt(l, at)) == 1 && !l.is(troopsWord, at): // «20 рыцарей»
		p.Strength, end = n, at
	case l.isOrdinal(i) && l.parts != nil: // «второй и третий»
		for end = i + 1; has(joinWord, end) && l.isOrdinal(end+1); {
			end += 2
		}
	case has(subunitWord, i) && d.isDetached(l, i):
		end = i + 1
	default:
		return p, i
	}
	for l.runsOn(end) && l.is(subunitWord|menWord|troopsWord, end) && !l.names(end) {
		end++
	}
	if p.Share >= 1 {
		return p, i
	}
	return p, end
}

func (l *line) percent(i int) bool {
	gap := l.gapBefore(i)
	return gap != "" && gap[0] == '%'
}

// isDetached reports whether a bare «рота» or "a company" is some of a unit, and no unit's own name.
func (d *dispatch) isDetached(l *line, i int) bool {
	for at := max(i-3, 0); at < i; at++ {
		if found := d.named(l, at); found != nil && found[0].end > i {
			return false
		}
	}
	sent := l.follows(sendWord, i) || l.follows(byWord, i)
	ownerBefore := d.addressee != nil || l.anyOf(0, i, func(at int) bool { return d.ownAt(l, at) != nil })
	if owner := l.past(articleWord, i+2); l.is(linkWord, i+1) && d.ownAt(l, owner) != nil { // «роту из полка»
		return true
	}
	if d.named(l, i) != nil {
		return sent && ownerBefore && !l.anyOf(i+1, min(i+2, len(l.tokens)), l.names)
	}
	next := l.past(menWord, i+1)
	owner := l.past(articleWord, l.past(linkWord, next))
	ownerAfter := owner < len(l.tokens) && l.runsOn(i+1) && !l.tokens[owner].Quoted && d.ownAt(l, owner) != nil
	indefinite := i > 0 && l.tokens[i-1].Text == "a"
	return ownerBefore && (sent || !l.runsOn(i) || l.parts != nil) || indefinite || ownerAfter && (sent || owner == next)
}

// acts reports whether a part, in the clause that begins at start, is who acts and not what is acted on.
func (d *dispatch) acts(l *line, start, i, end int) bool {
	if l.runsOn(end) {
		next := l.past(linkWord, end)
		isOthers := next < len(l.tokens) && d.named(l, next) != nil && d.ownAt(l, next) == nil
		if isOthers || l.is(enemyWord|sectorWord, next) {
			return false
		}
	}
	switch {
	case l.follows(byWord, i), l.follows(sendWord, i), l.follows(withWord, i):
		return true
	case l.follows(prepositionWord, i):
		return false
	}
	isMeans := l.anyOf(i, end, func(at int) bool { return l.endsIn(l.reader.vocabulary.instrumental, at) && !l.is(menWord, at) })
	sends := l.anyOf(start, i, l.marked(sendWord))
	return isMeans || sends || !l.anyOf(start, i, func(at int) bool { return l.isVerb(at) && !l.names(at) })
}

// completeParts makes what a line tells a unit that it splits an order to the rest of it.
func completeParts(commands []battlefield.Command) {
	for _, c := range commands {
		if c.Part == nil || c.Part.Rest {
			continue
		}
		rest := &battlefield.Part{Words: c.Unit.Name, Rest: true}
		for i := range commands {
			if other := &commands[i]; other.Unit == c.Unit && other.Part == nil && other.Condition == c.Condition {
				other.Part = rest
			}
		}
	}
}
