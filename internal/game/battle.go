package game

import "arbiter/internal/dice"

// BattleCalls are the GM's decisions about a round of orders.
type BattleCalls struct {
	// Closed resolves the round although orders are still awaited.
	Closed bool `json:"closed,omitempty"`
}

// Battle is a round of orders, resolved for all sides at once.
type Battle struct {
	// Awaited lists the players who have not given orders.
	Awaited []string    `json:"awaited,omitempty"`
	Rolls   []dice.Roll `json:"rolls,omitempty"`
	Effects []Effect    `json:"effects,omitempty"`
}
