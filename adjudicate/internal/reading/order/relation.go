package order

import (
	"strings"

	"arbiter/adjudicate/internal/battlefield"
)

// relationWord is any of the words that can give a relation.
const relationWord = northWord | southWord | eastWord | westWord | behindWord | frontWord | leftWord | rightWord |
	betweenWord | alongWord | aroundWord | flankWord

// A relation places a sector by something else: «на две клетки восточнее», "behind", "between".
type relation struct {
	// kind is northWord for every point of the compass, and way is which.
	kind mark
	way  battlefield.Cell
	// start and end are its tokens, with those of the anchor.
	start, end int
}

// An anchor is what a relation goes by.
type anchor struct {
	at battlefield.Cell
	*thing
}

// A bearing is a sector that was worked out, with the tokens that gave it.
type bearing struct {
	at         battlefield.Cell
	start, end int
	guessed    bool
}

// compassAt reads a point of the compass, and returns the token after it, or i.
func (l *line) compassAt(i int) (way battlefield.Cell, end int) {
	end = i
	for range 2 { // "north-east"
		from := end
		for _, c := range compass {
			if l.is(c.word, from) && (from == i || l.runsOn(from) && way.Col == 0 && c.way.Row == 0) {
				way, end = way.Plus(c.way), max(end, l.past(c.word, from))
			}
		}
	}
	return way, end
}

func (l *line) heading(i int) battlefield.Cell {
	way, _ := l.compassAt(i)
	return way
}

// isHeading reports whether token i gives a direction.
func (l *line) isHeading(i int) bool {
	return l.is(forwardWord|backWord|leftWord|rightWord, i) || l.heading(i) != battlefield.Nowhere
}

// relationTo reads the relation in which a clause puts the name between two tokens.
func (l *line) relationTo(c clause, start, end int) (relation, bool) {
	at, linked, flank := start, false, false
	for at > c.start && l.runsOn(at) {
		small := l.is(articleWord|sectorWord|enemyWord|troopsWord, at-1)
		if l.endsAt(behindWord, at) || l.endsAt(frontWord, at) || !small && !l.is(linkWord|flankWord, at-1) {
			break
		}
		at--
		linked, flank = linked || l.is(linkWord, at), flank || l.is(flankWord, at)
	}
	if at > 0 && l.runsOn(at) {
		linked = linked || flank || strings.HasSuffix(l.tokens[at-1].Text, "ее")
		for from := max(at-3, 0); from < at && linked; from++ {
			if way, past := l.compassAt(from); past == at && !l.follows(fromWord, from) {
				return relation{northWord, way, from, end}, true
			}
		}
		for _, kind := range []mark{behindWord, frontWord, betweenWord, alongWord, leftWord, rightWord} {
			if l.endsAt(kind, at) && (linked || kind != leftWord && kind != rightWord) {
				return relation{kind: kind, start: l.phraseStart(kind, at), end: end}, true
			}
		}
	}
	if flank {
		return relation{kind: flankWord, start: at, end: end}, true
	}
	for at = start - 1; at >= c.start && !l.is(towardWord|nearWord, at) && !l.points(at); at-- {
		if l.is(aroundWord, at) {
			return relation{kind: aroundWord, start: at, end: end}, true
		}
	}
	for _, kind := range []mark{leftWord, rightWord, flankWord} { // "on the Guard's left"
		if end < c.end && l.is(kind, end) && (l.tokens[end-1].Possessive || strings.ContainsAny(l.gapBefore(end), "'’")) {
			return relation{kind: kind, start: start, end: end + 1}, true
		}
	}
	return relation{}, false
}

// locates reports whether a relation tells where a move goes. In «следовать за танками», «наблюдать за мостом» and
// "hit the flank of the Guard", the thing named is itself the target.
func (l *line) locates(r relation, u *battlefield.Unit, move string, to anchor) bool {
	switch {
	case r.kind == northWord, r.kind == betweenWord:
		return true
	case r.kind == aroundWord:
		return goes(move)
	case to.unit != nil && (move == battlefield.Support || move == battlefield.Join || battlefield.Harms(move) && to.unit.Side != u.Side):
		return false
	case r.kind == behindWord && l.is(fillerWord, r.start):
		return stays(move) || move == battlefield.Retreat || to.unit == nil && move != battlefield.Recon && !battlefield.Storms(move)
	case r.kind == frontWord && move == battlefield.Mine: // to mine the way to a crossing is to mine the crossing
		return !l.reader.isCrossing(to)
	}
	return true
}

func (r *reader) isCrossing(a anchor) bool {
	return a.place != nil && r.Rules.Terrain[a.place.Terrain].Crossing > 0
}
