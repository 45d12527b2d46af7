package rules

import (
	"cmp"
	"maps"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// System is a rulebook with the mechanics that rule its moves.
type System struct {
	*rulebook.Book
	// Mechanics are in the order in which their hooks run.
	Mechanics []Mechanic
}

// Link sets mechanics to rule a book's moves, and lists the book's mistakes.
func Link(book *rulebook.Book, mechanics ...Mechanic) (System, []rulebook.Mistake) {
	s := System{Book: book, Mechanics: mechanics}
	for i := range book.Moves {
		mechanic, _ := s.ruleOf(&book.Moves[i])
		book.Moves[i].Common = mechanic.Common
	}
	mistakes := book.Check(func(move *rulebook.Move) bool {
		_, rule := s.ruleOf(move)
		return rule != nil
	})
	return s, mistakes
}

// ruleOf returns the first mechanic that rules the move, and its rule.
func (s System) ruleOf(move *rulebook.Move) (Mechanic, func(*Act) error) {
	for _, mechanic := range s.Mechanics {
		if rule := mechanic.Moves[cmp.Or(move.Like, move.ID)]; rule != nil {
			return mechanic, rule
		}
	}
	return Mechanic{}, nil
}

// Prepare returns the cast with the book's defaults filled in.
func (s System) Prepare(cast game.Cast) game.Cast {
	cast = cast.Clone()
	for i := range cast.Actors {
		s.PrepareActor(&cast.Actors[i])
	}
	return cast
}

// PrepareActor fills in one sheet's defaults.
func (s System) PrepareActor(actor *game.Actor) {
	if actor.Values == nil {
		actor.Values = map[string]int{}
	}
	maps.DeleteFunc(actor.Values, func(key string, _ int) bool { return game.IsGone(key) })
	actor.Tags = slices.DeleteFunc(actor.Tags, game.IsGone)
	s.UseIDs(actor)
	for _, m := range s.Mechanics {
		if m.Prepare != nil {
			m.Prepare(s.Book, actor)
		}
	}
	s.FillDefaults(actor)
}
