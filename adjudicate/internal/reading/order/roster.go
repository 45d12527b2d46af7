package order

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A roster finds the units and places that a run of words names.
type roster struct {
	// byStart holds the distinct words of all names, by their first letters.
	byStart map[string]*words.Index[string]
	bearers map[string][]*thing
	ofKind  map[string][]*thing
	// forms and compounded remember what written words were found to fit.
	forms, compounded map[string][]string
	// all lists the words of names in the order of the cast.
	all []string
	// crews are the endings that make people of an adjective.
	crews []string
}

// A thing is a unit or a place, with each of its names as words.
type thing struct {
	unit  *battlefield.Unit
	place *battlefield.Place
	kind  string
	names [][]string
	// styles are the types that words of its name call: «дивизион эсминцев» are destroyers, whatever their tag.
	styles []string
	// quoted are the words of its nicknames.
	quoted []string
	// links are the small words inside them, which name nothing alone.
	links []string
}

func newRoster(from *reader) *roster {
	r := &roster{
		byStart: map[string]*words.Index[string]{}, crews: from.vocabulary.crews, compounded: map[string][]string{},
		bearers: map[string][]*thing{}, ofKind: map[string][]*thing{}, forms: map[string][]string{},
	}
	for _, u := range from.Units {
		r.add(from, &thing{unit: u, kind: u.TypeID}, u.Names())
	}
	for _, p := range from.Places {
		r.add(from, &thing{place: p, kind: p.Terrain}, p.Names())
	}
	return r
}

func (r *roster) add(from *reader, t *thing, names []string) {
	if t.kind != "" {
		r.ofKind[t.kind] = append(r.ofKind[t.kind], t)
	}
	for _, name := range names {
		tokens := from.tokenize(name)
		whole, nickname := make([]string, 0, len(tokens)), []string(nil)
		for i, word := range tokens {
			if i < len(tokens)-1 && word.Is(words.Article|words.Preposition) { // "the bridge", «Всадники на варгах»
				if i > 0 {
					t.links = append(t.links, word.Text)
				}
				continue
			}
			whole = append(whole, word.Text)
			if word.Quoted {
				nickname = append(nickname, word.Text)
			}
			r.addWord(word.Text, t)
			call, _ := from.vocabulary.calls.Longest(tokens, i)
			if t.unit != nil && slices.Contains(from.vocabulary.broader[call.Meaning], t.kind) && !t.is(call.Meaning) {
				t.styles, r.ofKind[call.Meaning] = append(t.styles, call.Meaning), append(r.ofKind[call.Meaning], t)
			}
		}
		t.names, t.quoted = append(t.names, whole, nickname), append(t.quoted, nickname...)
	}
	t.names = slices.DeleteFunc(t.names, func(name []string) bool { return len(name) == 0 })
}

func (r *roster) addWord(word string, t *thing) {
	bearers := r.bearers[word]
	if bearers == nil && inflects(word) {
		start := startOf(word)
		if r.byStart[start] == nil {
			r.byStart[start] = new(words.Index[string])
		}
		r.byStart[start].Add(word, word)
		r.all = append(r.all, word)
	}
	if len(bearers) == 0 || bearers[len(bearers)-1] != t {
		r.bearers[word] = append(bearers, t)
	}
}

func inflects(word string) bool { return !strings.ContainsAny(word, "0123456789") }

// startOf is what all the forms of a word share.
func startOf(word string) string { return words.Key(words.Opening(word)) }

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
	// Dozens may be «пехотная бригада»; if the words run on to a nickname, only its bearers matter.
	nickname := r.rareWordAfter(line, i)
	if nickname > i {
		r.eachFitting(line.word(nickname), consider)
	}
	if end <= nickname || nickname == i {
		longest, end = nil, i+1
		r.eachFitting(line.word(i), consider)
	}
	var found []mention
	for _, t := range longest {
		m, used := line.follow(t, i, space[:0])
		if t.isCalled(used) {
			m.rank, m.vague, m.remove = byName, false, 0
		} else if line.namesAnother(m) {
			continue
		} else if t.isDetachment(used) {
			m.remove++
		}
		found = append(found, m)
	}
	return closest(found)
}

// eachFitting visits, once each, the things that a word may stand for.
func (r *roster) eachFitting(w *sense, visit func(*thing)) {
	for n, k := range w.kinds {
		for _, t := range r.ofKind[k.id] {
			if !slices.ContainsFunc(w.kinds[:n], func(earlier kin) bool { return t.is(earlier.id) }) {
				visit(t)
			}
		}
	}
	for n, form := range w.forms {
		for _, t := range r.bearers[form] {
			if w.calls(t) == 0 && !slices.ContainsFunc(w.forms[:n], t.bears) {
				visit(t)
			}
		}
	}
}

// rareWordAfter returns the first token that goes on with a name begun at
// token i and belongs to one thing alone, or i if there is none.
func (r *roster) rareWordAfter(line *line, i int) int {
	for next := i + 1; next < len(line.tokens) && line.tokens[next].Pause == words.NoPause && line.word(next-1).forms != nil; next++ {
		if w := line.word(next); w.kind == "" && len(w.forms) == 1 && len(r.bearers[w.forms[0]]) == 1 {
			return next
		}
	}
	return i
}
