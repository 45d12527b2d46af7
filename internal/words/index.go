package words

import (
	"slices"
	"unicode/utf8"
)

// Index finds things by their names as players write them. The zero value is
// empty and ready; once filled, it is safe to search from many goroutines.
type Index[T comparable] struct {
	entries []entry[T]
	// byInitial holds the entries that have a word, or a form of one, that begins with a letter.
	byInitial map[rune][]int
}

type entry[T comparable] struct {
	name
	given string
	value T
}

// IndexOf finds each of some names as itself.
func IndexOf(names []string) *Index[string] {
	var x Index[string]
	for _, name := range names {
		x.Add(name, name)
	}
	return &x
}

// AddAll files v under a name and its aliases.
func (x *Index[T]) AddAll(names []string, v T) {
	for _, name := range names {
		x.Add(name, v)
	}
}

// Add files v under a name in its dictionary form.
func (x *Index[T]) Add(name string, v T) {
	parsed := parseName(name).withLineages(true)
	if parsed.key == "" {
		return
	}
	if x.byInitial == nil {
		x.byInitial = map[rune][]int{}
	}
	at := len(x.entries)
	x.entries = append(x.entries, entry[T]{parsed, name, v})
	for _, w := range parsed.words {
		forms := []string{w.key}
		if w.lineages != nil {
			forms = append(forms, Forms(w.text)...)
		}
		for _, form := range forms {
			if listed := x.byInitial[initial(form)]; listed == nil || listed[len(listed)-1] != at {
				x.byInitial[initial(form)] = append(listed, at)
			}
		}
	}
}

func initial(word string) rune {
	first, _ := utf8.DecodeRuneInString(word)
	return toLatin(first)
}

// near returns the entries that what was written could fit.
func (x *Index[T]) near(written name) []int {
	if len(written.words) > 0 {
		return x.byInitial[initial(written.words[0].key)]
	}
	all := make([]int, len(x.entries))
	for i := range all {
		all[i] = i
	}
	return all
}

// With returns a copy of the index in which some values have one more name.
func (x *Index[T]) With(name string, values ...T) *Index[T] {
	more := Index[T]{slices.Clip(x.entries), map[rune][]int{}}
	for letter, listed := range x.byInitial {
		more.byInitial[letter] = slices.Clip(listed)
	}
	for _, v := range values {
		more.Add(name, v)
	}
	return &more
}

// A fit is one way in which what was written can mean a name.
type fit func(own, written name) bool

var (
	wholeFits = []fit{
		func(own, written name) bool { return own.key == written.key },
		func(own, written name) bool { return own.letters != "" && own.letters == written.letters },
		func(own, written name) bool {
			return len(own.words) > 0 && slices.EqualFunc(own.words, written.words, word.hasForm)
		},
	}
	partFits = []fit{
		func(own, written name) bool { return own.holds(written, word.is) },
		func(own, written name) bool { return own.holds(written, word.hasForm) },
	}
)

// Find returns the values that fit best, each once, in the order added: the
// exact name, or else an inflected one, or else some of a name's words (Гром
// for Танковый корпус "Гром"). More than one means that written is ambiguous.
func (x *Index[T]) Find(written string) []T {
	parsed := parseName(written)
	if found := x.best(parsed, wholeFits); found != nil || !slices.ContainsFunc(parsed.words, isTelling) {
		return found
	}
	return x.best(parsed, partFits)
}

// FindWhole is Find without the last resort: a part of a name finds nothing.
func (x *Index[T]) FindWhole(written string) []T { return x.best(parseName(written), wholeFits) }

// isTelling reports whether a word can stand for a longer name.
func isTelling(w word) bool {
	return utf8.RuneCountInString(w.text) > 2 && RoleOf(w.text)&(Preposition|Article|Join|Lack) == 0
}

func (x *Index[T]) best(written name, fits []fit) []T {
	return x.bestOf(x.near(written), written, fits)
}

func (x *Index[T]) bestOf(among []int, written name, fits []fit) (found []T) {
	for _, fits := range fits {
		for _, i := range among {
			if e := &x.entries[i]; fits(e.name, written) && !slices.Contains(found, e.value) {
				found = append(found, e.value)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// Nearest returns the added name that written most likely misspells, or "".
func (x *Index[T]) Nearest(written string) string {
	closest := newGuess(written)
	for _, e := range x.entries {
		closest.consider(e.given, e.name)
	}
	return closest.best
}
