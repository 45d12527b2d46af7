package wargame

import (
	"slices"
	"strings"

	"arbiter/internal/words"
)

// A roster finds the units and places that a run of words names.
type roster struct {
	rules *Rules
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
		rules: f.rules, byStart: map[string]*words.Index[string]{},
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
	r.ofKind[t.kind] = append(r.ofKind[t.kind], t)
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
	var best []mention
	consider := func(t *thing) {
		if !allowed(t) {
			return
		}
		switch m, ok := r.mention(line, i, t); {
		case !ok:
		case best == nil || m.end > best[0].end:
			best = append(best[:0], m)
		case m.end == best[0].end && !slices.ContainsFunc(best, func(b mention) bool { return b.thing == t }):
			best = append(best, m)
		}
	}
	for _, t := range r.candidates(line, i) {
		consider(t)
	}
	return best
}

// candidates lists the things that token i may begin to name.
func (r *roster) candidates(line *line, i int) []*thing {
	var all []*thing
	for _, form := range line.word(i).forms {
		all = append(all, r.bearers[form]...)
	}
	if kind := line.word(i).kind; kind != "" {
		all = append(all, r.ofKind[kind]...)
	}
	return all
}

func (r *roster) mention(line *line, start int, t *thing) (mention, bool) {
	m := mention{thing: t, start: start, end: start, rank: byKind, vague: true}
	var space [8]string
	used := space[:0]
	for ; m.end < len(line.tokens) && (m.end == start || line.tokens[m.end].pause == noPause); m.end++ {
		w := line.word(m.end)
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
	complete := func(name []string) bool {
		return !slices.ContainsFunc(name, func(word string) bool { return !slices.Contains(used, word) })
	}
	if slices.ContainsFunc(t.names, complete) {
		m.rank, m.vague = byName, false
		return m, true
	}
	return m, m.end > start && !r.namesAnother(line, m)
}

func (t *thing) bears(word string) bool {
	return slices.ContainsFunc(t.names, func(name []string) bool { return slices.Contains(name, word) })
}

// namesAnother reports whether a part of a name is too slight to go by, or
// stands beside a word that makes it another name: «высота 102», «правый фланг».
func (r *roster) namesAnother(line *line, m mention) bool {
	first := line.tokens[m.start]
	slight := first.isNumber() || first.sector != nowhere || line.is(fillerWord, m.start) || line.is(whichWord, m.start) || line.is(enemyWord, m.start)
	if first.isLetter() || slight && m.end == m.start+1 {
		return true
	}
	if m.end < len(line.tokens) {
		next := line.tokens[m.end]
		if next.pause == noPause && (next.isNumber() || next.quoted && !line.tokens[m.end-1].quoted) {
			return true
		}
	}
	if m.start == 0 || first.pause != noPause {
		return false
	}
	return line.tokens[m.start-1].isNumber() || m.place != nil && line.is(whichWord, m.start-1)
}
