// Package common holds what every game has: the GM's bookkeeping moves, free
// rolls and sheets.
package common

import (
	_ "embed"

	"arbiter/adjudicate/internal/mechanics/proposal"
	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
)

// Layer is the file that lies under every rulebook.
//
//go:embed common.toml
var Layer []byte

// New returns the mechanic.
func New() rules.Mechanic {
	return rules.Mechanic{
		Common: true,
		Heed: func(a *rules.Act) (*action.Action, func()) {
			seatNewcomer(a)
			return heed(a)
		},
		Moves: map[string]func(*rules.Act) error{
			"end-turn":      end(rulebook.Turn),
			"new-scene":     end(rulebook.Scene),
			"new-day":       end(rulebook.Day),
			"set-value":     each(setValue),
			"change-value":  each(changeValue),
			"add-tag":       each(addTag),
			"remove-tag":    each(removeTag),
			"give-item":     each(giveItem),
			"take-item":     each(takeItem),
			"add-factor":    each(addFactor),
			"remove-factor": each(removeFactor),
			"drop-choices":  dropChoices,
			"bring-in":      bringIn,
			"call-for-roll": callForRoll,
			"give-a-choice": giveChoice,
		},
		Tags: map[game.TagKind]func(*rules.Act) error{game.RollTag: freeRoll, game.SheetTag: proposal.Rule},
	}
}
