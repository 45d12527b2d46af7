package wargame

import (
	"slices"
	"strings"

	"arbiter/internal/words"
)

// A roster finds the units and places that a run of words names.
type roster struct {
	// byStart holds the distinct words of all names, by their first letters.
	byStart map[string]*words.Index[string]
	bearers map[string][]*thing
	ofKind  map[string][]*thing
	forms   map[string][]string
}

// A thing is a unit or a place, with each of its names as words.
type thing struct {
	unit  *unit
	place *place
	kind  string
	names [][]string
}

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

func (f *field) newRoster() *roster {
	r := &roster{
		byStart: map[string]*words.Index[string]{},
		bearers: map[string][]*thing{}, ofKind: map[string][]*thing{}, forms: map[string][]string{},
	}
	for _, u := range f.units {
		r.add(f, &thing{unit: u, kind: u.typeID}, u.Name, u.Aliases)
	}
	for _, p := range f.places {
		r.add(f, &thing{place: p, kind: p.terrain}, p.Name, p.Aliases)
	}
	return r
}

func (r *roster) add(f *field, t *thing, name string, aliases []string) {
	if t.kind != "" {
		r.ofKind[t.kind] = append(r.ofKind[t.kind], t)
	}
	for _, name := range append([]string{name}, aliases...) {
		var whole, nickname []string
		for _, word := range f.tokenize(words.Fold(name)) {
			whole = append(whole, word.text)
			if word.quoted {
				nickname = append(nickname, word.text)
			}
			r.addWord(word.text, t)
		}
		t.names = append(t.names, whole, nickname)
	}
	t.names = slices.DeleteFunc(t.names, func(name []string) bool { return name == nil })
}

func (r *roster) addWord(word string, t *thing) {
	bearers := r.bearers[word]
	if bearers == nil && inflects(word) {
		start := startOf(word)
		if r.byStart[start] == nil {
			r.byStart[start] = new(words.Index[string])
		}
		r.byStart[start].Add(word, word)
	}
	if len(bearers) == 0 || bearers[len(bearers)-1] != t {
		r.bearers[word] = append(bearers, t)
	}
}

func inflects(word string) bool { return !strings.ContainsAny(word, "0123456789") }

// startOf is what all the forms of a word share.
func startOf(word string) string {
	letters := []rune(word)
	return words.Key(string(letters[:min(2, len(letters))]))
}

// formsOf returns the words of names that a written word is a form of.
func (r *roster) formsOf(written string) []string {
	forms, known := r.forms[written]
	if known {
		return forms
	}
	if r.bearers[written] != nil {
		forms = []string{written}
	} else if index := r.byStart[startOf(written)]; index != nil && inflects(written) {
		forms = index.FindWhole(written)
	}
	r.forms[written] = forms
	return forms
}

// mentions returns the longest mentions that start at token i, among the things allowed.
func (r *roster) mentions(line *line, i int, allowed func(*thing) bool) []mention {
	var longest []*thing
	var space [8]string
	end := i + 1
	consider := func(t *thing) {
		m, _ := line.follow(t, i, space[:0])
		if m.end < end || !allowed(t) {
			return
		}
		if m.end > end {
			longest, end = longest[:0], m.end
		}
		longest = append(longest, t)
	}
	first := line.word(i)
	for _, t := range r.ofKind[first.kind] {
		consider(t)
	}
	for n, form := range first.forms {
		for _, t := range r.bearers[form] {
			if (first.kind == "" || t.kind != first.kind) && !slices.ContainsFunc(first.forms[:n], t.bears) {
				consider(t)
			}
		}
	}
	var found []mention
	for _, t := range longest {
		m, used := line.follow(t, i, space[:0])
		if t.isCalled(used) {
			m.rank, m.vague = byName, false
		} else if line.namesAnother(m) {
			continue
		}
		found = append(found, m)
	}
	return found
}

// follow reads on from a token for as long as the words fit a thing, and adds
// to used the words of its names that they matched.
func (l *line) follow(t *thing, start int, used []string) (mention, []string) {
	m := mention{thing: t, start: start, end: start, rank: byKind, vague: true}
	for ; m.end < len(l.tokens) && (m.end == start || l.tokens[m.end].pause == noPause); m.end++ {
		w := l.word(m.end)
		if i := slices.IndexFunc(w.forms, func(form string) bool { return t.bears(form) && !slices.Contains(used, form) }); i >= 0 {
			used = append(used, w.forms[i])
			if w.kind == "" {
				m.rank = byPart
			}
		} else if w.kind == "" || w.kind != t.kind || m.end > start && w.verb.at != nil {
			break
		}
		m.vague = m.vague && w.troops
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
	slight := first.isNumber() || first.sector != nowhere || l.is(fillerWord, m.start) || l.is(whichWord, m.start) || l.is(enemyWord, m.start)
	if first.isLetter() || slight && m.end == m.start+1 {
		return true
	}
	if m.end < len(l.tokens) {
		next := l.tokens[m.end]
		if next.pause == noPause && (next.isNumber() || next.quoted && !l.tokens[m.end-1].quoted) {
			return true
		}
	}
	if m.start == 0 || first.pause != noPause {
		return false
	}
	return l.tokens[m.start-1].isNumber() || m.place != nil && l.is(whichWord, m.start-1)
}
