package common

import (
	"cmp"
	"errors"
	"strings"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
)

// openTable is the setting of a game that is played without sheets.
const openTable = "open-table"

// seatNewcomer gives an action that has no actor a new one, with a blank sheet. That is an effect
// of the action, so nobody joins by a tag that is refused, cancelled or only asks for the odds.
func seatNewcomer(a *rules.Act) {
	if a.Actor != nil || rulebook.Find(a.Book.Settings, openTable) == nil || !a.Book.On(openTable) {
		return
	}
	sheet, ok := newcomer(a)
	if !ok || !isFreeName(a, sheet.Name) || a.Join(sheet) != nil {
		return
	}
	a.Cast = action.NewCast(a.Book, a.State)
	a.Actor, a.Ruling.Actor = a.State.Actor(sheet.Name), sheet.Name
}

// newcomer is a player's first character, or an NPC whom the GM names for one of the game's own moves.
func newcomer(a *rules.Act) (game.Actor, bool) {
	tag := a.Words()
	if a.Author.GM {
		tag.Actor = &game.Actor{Name: a.Reading.Actor, Kind: game.NPC}
		read, err := action.Read(tag)
		refused, _ := errors.AsType[action.Refusal](err)
		// A fault in the tag's words is told better once its actor is there.
		return *tag.Actor, a.Reading.Actor != "" && (refused.Code != "" || err == nil && !read.Move.Common)
	}
	if len(a.Author.Accounts) == 0 || tag.OwnActors() != nil {
		return game.Actor{}, false
	}
	return game.Actor{Name: cmp.Or(a.Reading.Actor, a.Mask, a.Author.Name), Kind: game.Character, Players: a.Author.Accounts[:1]}, true
}

// isFreeName is false of a list, of somebody's name, and of a written name that looks like a slip for one.
func isFreeName(a *rules.Act, name string) bool {
	if a.Reading.Actor == "" {
		return a.Cast.Called(name) == nil
	}
	_, err := a.Words().ActFor(name)
	refused, _ := errors.AsType[action.Refusal](err)
	return refused.Code == "unknown-name" && refused.Suggestion == nil && !strings.Contains(name, ",")
}
