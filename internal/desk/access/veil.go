package access

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/storage"
)

// Veil leaves a campaign's sheets, and one episode's state, without the notes and the secrets that all its episodes share.
// It spares no sheet, since to veil only those in use would tell which they are.
func Veil(c *storage.Campaign, state *game.State) {
	sheets := c.Sheets
	c.Sheets, c.RemovedSheets, *state = sheets.Clone(), game.Cast{}, state.Clone()
	for i, actor := range state.Actors {
		if HasSecrets(sheets, actor) {
			state.Actors[i] = actor.Public()
		} else if sheets.ActorByID(actor.ID) != nil {
			state.Actors[i].Notes = ""
		}
	}
	state.Templates = slices.Clone(state.Templates)
	for _, actors := range [][]game.Actor{c.Sheets.Actors, c.Sheets.Templates, state.Templates} {
		for i, actor := range actors {
			actors[i] = actor.Public()
		}
	}
}

// HasSecrets reports whether an episode's actor has a secret from the campaign's sheets.
func HasSecrets(sheets game.Cast, actor game.Actor) bool {
	sheet := sheets.ActorByID(actor.ID)
	return sheet != nil && len(sheet.Secrets) > 0
}
