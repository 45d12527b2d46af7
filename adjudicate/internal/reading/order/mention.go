package order

import (
	"slices"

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
	// vague is a mention by general words alone, such as "troops".
	vague bool
}

// follow reads on from a token for as long as the words fit a thing, and adds
// to used the words of its names that they matched.
func (l *line) follow(t *thing, start int, used []string) (mention, []string) {
	m := mention{thing: t, start: start, end: start, rank: byKind, vague: true}
	for ; m.end < len(l.tokens) && (m.end == start || l.runsOn(m.end)); m.end++ {
		w := l.word(m.end)
		if i := slices.IndexFunc(w.forms, func(form string) bool { return t.bears(form) && !slices.Contains(used, form) }); i >= 0 {
			used = append(used, w.forms[i])
			if w.kind == "" {
				m.rank = byPart
			}
		} else if w.kind == "" || w.kind != t.kind || m.end > start && w.verb.at != nil {
			break
		}
		m.vague = m.vague && l.is(troopsWord, m.end)
	}
	return m, used
}

// isCalled reports whether the words make up one of the thing's names.
func (t *thing) isCalled(used []string) bool {
	return slices.ContainsFunc(t.names, func(name []string) bool {
		return !slices.ContainsFunc(name, func(word string) bool { return !slices.Contains(used, word) })
	})
}

func (t *thing) bears(word string) bool {
	return slices.ContainsFunc(t.names, func(name []string) bool { return slices.Contains(name, word) })
}

// namesAnother reports whether a part of a name is too slight to go by, or
// stands beside a word that makes it another name: «высота 102», «правый фланг».
func (l *line) namesAnother(m mention) bool {
	first := l.tokens[m.start]
	isFigure := first.IsNumber() || l.is(ordinalWord, m.start) || l.sector(m.start) != battlefield.Nowhere
	slight := isFigure || l.is(fillerWord, m.start) || l.is(whichWord, m.start) || l.is(enemyWord, m.start)
	if isLetter(first) || slight && m.end == m.start+1 {
		return true
	}
	if m.end < len(l.tokens) {
		next := l.tokens[m.end]
		if next.Pause == words.NoPause && (next.IsNumber() || next.Quoted && !l.tokens[m.end-1].Quoted) {
			return true
		}
	}
	if m.start == 0 || first.Pause != words.NoPause {
		return false
	}
	return l.tokens[m.start-1].IsNumber() || m.place != nil && l.is(whichWord, m.start-1)
}
