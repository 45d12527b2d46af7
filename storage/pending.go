package storage

import "arbiter/internal/game"

// PendingChoices returns the choices that an episode's ledger leaves open. Most ledgers have none, and are not decoded.
func (tx *Tx) PendingChoices(episode int64) ([]game.Choice, error) {
	waits, err := one(tx, func(n *int) []any { return []any{n} }, nil,
		`SELECT count(*) FROM standings WHERE episode = ? AND instr(whole, '"choice"')`, episode)
	if err != nil || waits == 0 {
		return nil, err
	}
	standing, err := tx.Standing(episode)
	var state game.State
	state.Apply(standing.Whole...)
	return state.Choices, err
}
