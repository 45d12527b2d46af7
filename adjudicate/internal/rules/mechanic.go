package rules

import (
	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/sheet"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// Mechanic is the Go side of a rulebook. Every field is optional. It is shared
// between rounds and settings, so it keeps no state and reads settings from the Act.
type Mechanic struct {
	// Moves rules the moves, by id. An error refuses the declaration and undoes
	// all it did; refuse before rolling.
	Moves map[string]func(*Act) error
	// Resume finishes one of Moves when a pending choice has been answered.
	// The act's Actor and Target are the choice's, and it has no clauses.
	Resume func(a *Act, answered game.Choice) error
	// Common marks the mechanic of the GM's moves that every game has.
	Common bool
	// Tags rules the tags that name no move.
	Tags map[game.TagKind]func(*Act) error

	// Prepare fills in a sheet's defaults before those of the book's values. It must be idempotent.
	Prepare func(b *rulebook.Book, actor *game.Actor)
	// SheetLists returns the parts of a proposed sheet that only this mechanic understands.
	SheetLists func(*Act) []sheet.List
	// CheckSheet notes what is wrong with a proposed sheet, by Act.Doubt.
	CheckSheet func(a *Act, sheet *game.Actor)

	// Heed reads an action that answers the GM's call for a roll, and returns nil for any other. done runs after the move.
	Heed func(*Act) (read *action.Action, done func())
	// Allow may refuse any move that has an actor, a GM's own plain moves included.
	Allow func(*Act) error
	// BeforeRoll returns what the mechanic adds to the roll of a plain move, by
	// Act.Term, and AfterRoll follows its outcome. stat is "" if it rolls none.
	BeforeRoll func(a *Act, stat string) int
	AfterRoll  func(a *Act, stat, outcome string)
	// Changed follows a change of value made by the GM's move or by a plain move.
	Changed func(a *Act, who *game.Actor, key string, before int)

	// EndTurn runs before timed tags run out. Its act, like that of NewScene and
	// NewDay, may have no Actor.
	EndTurn, NewScene, NewDay func(*Act)
}
