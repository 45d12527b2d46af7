package campaign

import (
	"slices"

	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// KeepAsTemplate makes a template of one of an episode's actors: as they came in, with the
// GM's changes to their sheet since, but without their secrets or what befell them in play.
func KeepAsTemplate(episode int64, name string) Edit {
	return func(c *change) error {
		ledger, err := c.tx.Ledger(episode)
		if err != nil {
			return err
		}
		book, err := c.drafts.Rulebook(c.Rules)
		if err != nil {
			return err
		}
		state := game.State{Cast: book.Prepare(c.Sheets)}
		for _, entry := range ledger {
			state.Apply(slices.DeleteFunc(entry.Effects, func(e game.Effect) bool {
				return e.Kind != game.JoinEffect && (entry.Kind != storage.Adjustment || e.Private)
			})...)
		}
		actor := state.Actor(name)
		if actor == nil {
			return msg.Err("sheets.gone", "name", name, "cause", storage.ErrNotFound)
		}
		template := actor.Public()
		template.Name, _ = game.CutNumber(name)
		template.ID, template.DiceName, template.Sector, template.Players, template.Aliases = "", "", "", nil, nil
		template.Notes, template.Handovers = actor.Notes, nil
		return roster.Template.Put(&c.Sheets, "", template)
	}
}
