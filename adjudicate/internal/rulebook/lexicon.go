package rulebook

import (
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// Lexicon finds a book's entries by the names that players write.
type Lexicon struct {
	Moves   words.Index[*Move]
	Clauses words.Index[*Clause]
	Values  words.Index[*Value]
	tags    words.Index[*Tag]
	// Options finds each clause's options, by their ids.
	Options map[*Clause]*words.Index[string]
	// Said finds clauses by what is said of the one whom they are about, and Sayings lists all that.
	Said    [OfTarget + 1]words.Index[*Clause]
	Sayings []string
	Cues    func() *words.Lexicon[string]
	// Deeds holds the cues that some move or skill is for.
	Deeds map[string]bool
	// Longest is the most words in the name of a move or a clause.
	Longest int

	learnt []game.Alias
}

// Knowing returns a copy of the book that also knows a table's own words.
func (b *Book) Knowing(aliases []game.Alias) *Book {
	book, names := *b, *b.Names
	book.Names, names.learnt = &names, aliases
	names.Moves, names.Clauses, names.Values = *Taught(&book, &names.Moves), *Taught(&book, &names.Clauses), *Taught(&book, &names.Values)
	for _, alias := range aliases {
		names.Longest = max(names.Longest, len(words.Tokens(alias.Word)))
	}
	return &book
}

// Taught returns the index with the table's own words for what it holds.
func Taught[T comparable](b *Book, index *words.Index[T]) *words.Index[T] {
	if b.Names == nil {
		return index
	}
	for _, alias := range b.Names.learnt {
		if found := index.FindWhole(alias.Means); found != nil {
			index = index.With(alias.Word, found...)
		}
	}
	return index
}

func (b *Book) index() {
	b.Names = &Lexicon{Cues: b.cueLexicon(), Deeds: map[string]bool{}, Options: map[*Clause]*words.Index[string]{}}
	for i := range b.Moves {
		for _, deed := range b.Moves[i].Deeds {
			b.Names.Deeds[deed] = true
		}
		b.Names.Longest = max(b.Names.Longest, AddNames(&b.Names.Moves, b.Moves[i].Entry, &b.Moves[i]))
	}
	for i := range b.Clauses {
		b.Names.Longest = max(b.Names.Longest, AddNames(&b.Names.Clauses, b.Clauses[i].Entry, &b.Clauses[i]))
		options := new(words.Index[string])
		for _, option := range b.Clauses[i].Options {
			AddNames(options, option, option.ID)
		}
		b.Names.Options[&b.Clauses[i]] = options
		bare := b.Clauses[i].Bare
		for deed := range bare.Deeds {
			b.Names.Deeds[deed] = true
		}
		for _, said := range bare.Says {
			b.Names.Said[bare.About].Add(said, &b.Clauses[i])
		}
		b.Names.Sayings = append(b.Names.Sayings, bare.Says...)
	}
	for i := range b.Values {
		AddNames(&b.Names.Values, b.Values[i].Entry, &b.Values[i])
	}
	for i := range b.Tags {
		AddNames(&b.Names.tags, b.Tags[i].Entry, &b.Tags[i])
	}
}

// AddNames adds v under the entry's names, and returns the most words in one.
func AddNames[T comparable](index *words.Index[T], e Entry, v T) (longest int) {
	for _, name := range e.Names() {
		index.Add(name, v)
		longest = max(longest, len(words.Tokens(name)))
	}
	return longest
}

// ValuesNamed returns the values that go by a name.
func (b *Book) ValuesNamed(name string) []*Value { return b.Names.Values.FindWhole(name) }

// NearestValue returns the name of the book's value that written most likely misspells, or "".
func (b *Book) NearestValue(written string) string { return b.Names.Values.Nearest(written) }

// FindTag returns the book's tag that written names, or a member of a family ("подсветка Выдержка").
func (b *Book) FindTag(written string) (string, bool) {
	for _, name := range []string{written, phrase.WithoutPreposition(written)} {
		if found := b.Names.tags.FindWhole(name); found != nil {
			return found[0].ID, true
		}
	}
	for _, s := range words.Tokens(phrase.Short(written)) {
		family, member := b.Names.tags.FindWhole(written[:s.End]), b.Names.Values.FindWhole(written[s.End:])
		if len(family) > 0 && len(member) > 0 {
			return family[0].ID + ":" + member[0].ID, true
		}
	}
	return "", false
}

// TagAt returns the tag whose name the tokens open with, and how many of them it takes.
func (b *Book) TagAt(tokens []words.Token) (id string, length int) {
	if found, length := b.Names.tags.WholeAt(tokens); found != nil {
		return found[0].ID, length
	}
	return "", 0
}

// NearestTag returns the name of the book's tag that written most likely misspells, or "".
func (b *Book) NearestTag(written string) string { return b.Names.tags.Nearest(written) }

// ValueKey returns the key of a value that a GM calls by name, alone or as in "История: Кайс".
func (b *Book) ValueKey(kind game.ActorKind, written string) string {
	if family, member, ok := strings.Cut(written, ":"); ok {
		if found := b.Names.Values.FindWhole(family); len(found) == 1 {
			return found[0].ID + ":" + strings.TrimSpace(member)
		}
	}
	sheet := game.Actor{Kind: kind, Values: map[string]int{written: 0}}
	b.UseIDs(&sheet)
	return SortedKeys(sheet.Values)[0]
}

// TagKey returns the id of a tag that a GM calls by name.
func (b *Book) TagKey(written string) string {
	if family, member, ok := strings.Cut(written, ":"); ok {
		if found := b.Names.tags.FindWhole(family); len(found) == 1 {
			return found[0].ID + ":" + b.ValueKey(game.Character, strings.TrimSpace(member))
		}
	}
	sheet := game.Actor{Tags: []string{written}}
	b.UseIDs(&sheet)
	return sheet.Tags[0]
}
