package rules

import (
	"slices"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// wish is one option that a player has asked for, in a list ranked best first.
type wish struct {
	written string
	// spent wishes have been counted; understood ones fitted some option.
	spent, understood bool
}

func (a *Act) wishFor(ranked []string) {
	for _, written := range ranked {
		a.ranked = append(a.ranked, wish{written: written})
	}
}

// isMainChoice reports whether the writer of the tag had this choice's list in mind.
func (a *Act) isMainChoice(c game.Choice) bool {
	return a.Kind == game.ChooseTag || a.Move == nil || rulebook.Find(a.Move.Choices, c.Kind) != nil || a.Move.Choices == nil && !c.ForGM
}

// doubtWishes reports the wishes that no choice of the move or the book could ever fit.
func (a *Act) doubtWishes() {
	var all []game.Option
	defs := a.Book.Choices
	if a.Move != nil {
		defs = slices.Concat(a.Move.Choices, defs)
	}
	for _, def := range defs {
		all = append(all, def.Offered()...)
	}
	for _, w := range a.ranked {
		couldAnswer := func(def rulebook.Choice) bool { return action.OptionsNamed(def.Offered(), w.written) != nil }
		if w.understood || slices.ContainsFunc(defs, couldAnswer) {
			continue
		}
		near := action.NearestOption(all, w.written)
		a.Doubt("unknown-option", phrase.Hint(msg.T("rules.unknown-option", "option", phrase.Short(w.written)), near),
			a.Words().Reword(w.written, near))
	}
}
