package queue

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/storage"
)

// awaited names the characters who will still owe a roll, or a choice, after the open draft, if there is one.
func awaited(tx *storage.Tx, episode int64, open *Outline) (rolls, choices []string, err error) {
	var state game.State
	state.Choices, err = tx.PendingChoices(episode)
	if open != nil {
		state.Apply(open.Choices...)
	}
	for _, c := range state.Choices {
		names := &choices
		if c.IsCall() {
			names = &rolls
		}
		if !c.ForGM && !slices.Contains(*names, c.Actor) {
			*names = append(*names, c.Actor)
		}
	}
	return rolls, choices, err
}
