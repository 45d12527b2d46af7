package queue

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/storage"
)

// Unanswered names the characters who have yet to answer a call for a roll, or a choice.
type Unanswered struct {
	ToRoll   []string `json:"to_roll"`
	ToChoose []string `json:"to_choose"`
}

// unanswered takes the choices that the ledger leaves open, and then those that a draft opens and closes.
func unanswered(tx *storage.Tx, episode int64, drafted []game.Effect) (u Unanswered, err error) {
	var state game.State
	state.Choices, err = tx.PendingChoices(episode)
	state.Apply(drafted...)
	for _, c := range state.Choices {
		names := &u.ToChoose
		if c.IsCall() {
			names = &u.ToRoll
		}
		if !c.ForGM && !slices.Contains(*names, c.Actor) {
			*names = append(*names, c.Actor)
		}
	}
	return u, err
}
