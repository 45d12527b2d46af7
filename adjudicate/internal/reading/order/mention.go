package order

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// How surely words name a thing.
const (
	byKind = iota + 1
	byPart
	byName
)

// A mention is a run of words that may name a thing.
type mention struct {
	*thing
	start, end int
	rank       int
	// remove is how far its type words are from the thing. It is 0 for words of its name.
	remove int
	// vague is a mention by general words alone, such as "troops".
	vague bool
}

// follow reads on from a token for as long as the words fit a thing, and adds
// to used the words of its names that they matched.
func (l *line) follow(t *thing, start int, used []string) (mention, []string) {
	m := mention{thing: t, start: start, end: start, rank: byKind, vague: true}
	for ; m.end < len(l.tokens) && (m.end == start || l.runsOn(m.end)); m.end++ {
		w := l.word(m.end)
		if m.end > start && slices.Contains(t.links, l.tokens[m.end].Text) && l.goesOnWith(t, m.end+1) {
			continue
		}
		if i := slices.IndexFunc(w.forms, func(form string) bool { return t.bears(form) && !slices.Contains(used, form) }); i >= 0 {
			used = append(used, w.forms[i])
			if w.kind == "" {
				m.rank = byPart
			}
		} else if w.calls(t) == 0 || m.end > start && w.verb.at != nil {
			break
		} else if !t.isCognate(l.tokens[m.end].Text) {
			m.remove = max(m.remove, w.calls(t))
		}
		m.vague = m.vague && l.is(troopsWord, m.end)
	}
	return m, used
}

// goesOnWith reports whether token i is a word of the thing's name, or a link before one.
func (l *line) goesOnWith(t *thing, i int) bool {
	if !l.runsOn(i) {
		return false
	}
	return slices.ContainsFunc(l.word(i).forms, t.bears) || slices.Contains(t.links, l.tokens[i].Text) && l.goesOnWith(t, i+1)
}

// isCognate reports whether a word begins as one of the thing's name does: «десантура», «десантно-штурмовой».
func (t *thing) isCognate(written string) bool {
	return len(t.names) > 0 && slices.ContainsFunc(t.names[0], func(word string) bool { return sharedLetters(written, word) >= 5 })
}

// isCalled reports whether the words make up one of the thing's names.
func (t *thing) isCalled(used []string) bool {
	return slices.ContainsFunc(t.names, func(name []string) bool {
		return !slices.ContainsFunc(name, func(word string) bool { return !slices.Contains(used, word) })
	})
}

// isDetachment reports whether the thing's name ends in a number that the words lack: "Hussars" are not "Black Hussars-2".
func (t *thing) isDetachment(used []string) bool {
	if t.unit == nil || len(t.names) == 0 {
		return false
	}
	last := t.names[0][len(t.names[0])-1]
	return !inflects(last) && !slices.Contains(used, last) && strings.Contains(t.unit.Name, "-"+last)
}

func (t *thing) bears(word string) bool {
	return slices.ContainsFunc(t.names, func(name []string) bool { return slices.Contains(name, word) })
}

// opensOrder reports whether token i may be the first of what a unit is told.
func (l *line) opensOrder(i int) bool {
	_, counted := l.count(i)
	return !l.runsOn(i) || l.commands(i) || l.tokens[i].Marks&^(troopsWord|subunitWord) != 0 || counted > i
}

// isAmount reports whether the number at token i counts sectors, or opens another name.
func (l *line) isAmount(i int) bool {
	return l.runsOn(i+1) && (l.is(sectorWord, i+1) || l.isOrdinal(i) && l.names(i+1))
}

// namesAnother reports whether a part of a name is too slight to go by, or
// stands beside a word that makes it another name: «высота 102», «правый фланг».
func (l *line) namesAnother(m mention) bool {
	first := l.tokens[m.start]
	isFigure := first.IsNumber() || l.is(ordinalWord, m.start) || l.sector(m.start) != battlefield.Nowhere
	slight := isFigure || l.is(fillerWord|whichWord|enemyWord, m.start)
	if m.unit != nil && m.end == m.start+1 && (l.isOrdinal(m.start) || first.IsNumber()) {
		// An ordinal stands alone before another, or before its order: «1-й и 2-й батальоны», "4th - hold".
		next := l.past(joinWord, m.end)
		inList := l.isOrdinal(next) || next < len(l.tokens) && l.tokens[next].IsNumber() && l.names(next)
		slight = !inList && (!l.isOrdinal(m.start) || !first.IsNumber() && !words.IsRussian(first.Text) || !l.opensOrder(m.end))
	}
	if isLetter(first) || slight && m.end == m.start+1 {
		return true
	}
	if m.end < len(l.tokens) {
		next := l.tokens[m.end]
		// «Волчьи ямы» are not «Волчья пуща», nor is "the long way" the Long Toms.
		describes := m.end == m.start+1 && m.rank == byPart && !first.Capital && l.runsOn(m.end) && next.Marks == 0 && !l.isVerb(m.end)
		if describes && !isFigure && (m.place != nil || !words.IsRussian(first.Text)) && slices.Contains(l.word(m.start).forms, m.names[0][0]) {
			return true
		}
		if next.Pause == words.NoPause && (next.IsNumber() && !l.isAmount(m.end) || next.Quoted && !l.tokens[m.end-1].Quoted) {
			return true
		}
	}
	if m.start == 0 || first.Pause != words.NoPause {
		return false
	}
	return l.tokens[m.start-1].IsNumber() && !l.isOrdinal(m.start) || m.place != nil && l.is(whichWord, m.start-1)
}

// names reports whether token i is a word of a name, or calls a type or a terrain.
func (l *line) names(i int) bool { return l.word(i).forms != nil || l.word(i).kind != "" }

func (l *line) namesPlace(i int) bool {
	return slices.ContainsFunc(l.word(i).forms, func(form string) bool {
		return slices.ContainsFunc(l.reader.names.bearers[form], (*thing).isOpenPlace)
	})
}

func (l *line) isTerrain(i int) bool {
	_, is := l.reader.Rules.Terrain[l.word(i).kind]
	return is
}

// points reports whether token i may be a target.
func (l *line) points(i int) bool { return l.names(i) || l.sector(i) != battlefield.Nowhere }

// isOpenPlace is true of a place that is no secret.
func (t *thing) isOpenPlace() bool { return t.place != nil && !t.place.Hidden }
