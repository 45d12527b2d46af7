package rules

import (
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// wish is one element of a ranked list.
type wish struct {
	written string
	// spent wishes have been counted; understood ones fitted some option.
	spent, understood bool
}

// isNumber is true of a wish that names options by their places, and so would fit any list.
func (w wish) isNumber() bool {
	return strings.Trim(conjunction.ReplaceAllString(w.written, ""), "0123456789 ") == ""
}

// isMainChoice reports whether the writer of the tag had this choice's list in mind.
func (a *Act) isMainChoice(c game.Choice) bool {
	return a.Kind == game.ChooseTag || a.Move == nil || Find(a.Move.Choices, c.Kind) != nil || a.Move.Choices == nil && !c.ForGM
}

func optionIndex(options []game.Option) *words.Index[string] {
	var index words.Index[string]
	for _, o := range options {
		file(&index, Entry{ID: o.ID, Name: o.Name, Aliases: o.Aliases}, o.ID)
	}
	return &index
}

// optionsNamed returns the option that written names by name, alias or number,
// or the several that it lists with "и" or spaces.
func optionsNamed(options []game.Option, written string) []string {
	index := optionIndex(options)
	one := func(written string) []string {
		// The exact spelling comes first: Latin B and Cyrillic В label different options.
		for _, o := range options {
			if slices.ContainsFunc(append([]string{o.ID}, o.Aliases...), func(name string) bool { return strings.EqualFold(name, written) }) {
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
	for _, parts := range [][]string{conjunction.Split(written, maxClauses), strings.Fields(conjunction.ReplaceAllString(Short(written), " "))} {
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

// doubtWishes reports the wishes that no choice of the move or the book could ever fit.
func (a *Act) doubtWishes() {
	var all []game.Option
	defs := a.Book.Choices
	if a.Move != nil {
		defs = slices.Concat(a.Move.Choices, defs)
	}
	for _, def := range defs {
		all = append(all, def.options()...)
	}
	for _, w := range a.ranked {
		if w.understood || slices.ContainsFunc(defs, func(def Choice) bool { return optionsNamed(def.options(), w.written) != nil }) {
			continue
		}
		near := optionIndex(all).Nearest(w.written)
		a.Doubt("unknown-option", Hint(msg.T("rules.unknown-option", "option", Short(w.written)), near), a.Reword(w.written, near))
	}
}
