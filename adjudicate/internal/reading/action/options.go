package action

import (
	"slices"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

func optionIndex(options []game.Option) *words.Index[string] {
	var index words.Index[string]
	for _, o := range options {
		rulebook.AddNames(&index, rulebook.Entry{ID: o.ID, Name: o.Name, Aliases: o.Aliases}, o.ID)
	}
	return &index
}

// OptionsNamed returns the option that written names by name, alias or number,
// or the several that it lists with "и" or spaces.
func OptionsNamed(options []game.Option, written string) []string {
	index := optionIndex(options)
	one := func(written string) []string {
		// The exact spelling comes first: Latin B and Cyrillic В label different options.
		for _, o := range options {
			isWritten := func(name string) bool { return strings.EqualFold(name, written) }
			if isWritten(o.ID) || slices.ContainsFunc(o.Aliases, isWritten) {
				return []string{o.ID}
			}
		}
		if n, err := strconv.Atoi(written); err == nil && 1 <= n && n <= len(options) {
			return []string{options[n-1].ID}
		}
		if found := index.Find(written); len(found) == 1 {
			return found
		}
		return nil
	}
	if found := one(written); found != nil {
		return found
	}
	byConjunctions := phrase.Conjunction().Split(written, maxClauses)
	bySpaces := strings.Fields(phrase.Conjunction().ReplaceAllString(phrase.Short(written), " "))
	for _, parts := range [][]string{byConjunctions, bySpaces} {
		var found []string
		for _, part := range parts {
			found = append(found, one(part)...)
		}
		if len(found) == len(parts) {
			return found
		}
	}
	return nil
}

// NearestOption returns the name of the option that written most likely misspells, or "".
func NearestOption(options []game.Option, written string) string {
	return optionIndex(options).Nearest(written)
}

// ByPlace reports whether a wish names options by their numbers, and so would fit any list.
func ByPlace(wish string) bool {
	return strings.Trim(phrase.Conjunction().ReplaceAllString(wish, ""), "0123456789 ") == ""
}
