package words

import (
	"slices"
	"unicode/utf8"
)

// Index finds things by their names as players write them. The zero value is
// empty and ready; once filled, it is safe to search from many goroutines.
type Index[T comparable] struct {
	entries []entry[T]
}

type entry[T comparable] struct {
	name
	given string
	value T
}

// Add files v under a name in its dictionary form. Call it again for each alias.
func (x *Index[T]) Add(name string, v T) {
	if parsed := parseName(name); parsed.key != "" {
		x.entries = append(x.entries, entry[T]{parsed.withLineages(true), name, v})
	}
}

// With returns a copy of the index in which some values have one more name.
func (x *Index[T]) With(name string, values ...T) *Index[T] {
	more := Index[T]{slices.Clip(x.entries)}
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
	var found []T
	for _, fits := range fits {
		for _, e := range x.entries {
			if fits(e.name, written) && !slices.Contains(found, e.value) {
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
