package review

import (
	"iter"

	"arbiter/adjudicate"
	"arbiter/internal/desk/draft"
	"arbiter/internal/dice"
	"arbiter/internal/game"
)

// inOrder yields each step of an open draft with the state that it is ruled on, which is good until the next step.
func (p Page) inOrder() iter.Seq2[draft.Step, game.State] {
	return func(yield func(draft.Step, game.State) bool) {
		state := p.Amended()
		for _, step := range p.Steps {
			if !yield(step, state) {
				return
			}
			for _, action := range step.Actions {
				if action.Ruling != nil {
					state.Apply(action.Ruling.Effects...)
				}
			}
		}
	}
}

// rehearsal is how an action would be read. Its ruling is nil if it would be refused.
type rehearsal struct {
	Ruling   *game.Ruling
	Problems []game.Problem
}

// rehearse rules an action as a question of odds, on no key, so that it tells nothing of the episode's dice.
func rehearse(book *adjudicate.Rulebook, state game.State, author game.Author, tag game.Tag) rehearsal {
	tag.Kind = game.OddsTag
	asked := game.Declaration{Tag: tag, Source: "odds", Author: author}
	// Only a script of dice can make it fail.
	verdict, _ := book.Rule(game.Round{State: state, Declarations: []game.Declaration{asked}, Dice: new(dice.Table)})
	if len(verdict.Rulings) == 0 {
		return rehearsal{Problems: verdict.Problems}
	}
	return rehearsal{&verdict.Rulings[0], verdict.Problems}
}
