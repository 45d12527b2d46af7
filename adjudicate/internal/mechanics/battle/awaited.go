package battle

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
)

// awaited lists the players who have living units and have given no orders.
// Players who share a unit answer for each other. A standing order is no answer.
func awaited(f *battlefield.Field, declarations []game.Declaration) []string {
	heard := map[string]bool{}
	for _, u := range f.Units {
		if hasFreshOrders(u) || slices.ContainsFunc(declarations, func(d game.Declaration) bool { return u.PlayedBy(d.Author) }) {
			for _, player := range u.Players {
				heard[strings.ToLower(player)] = true
			}
		}
	}
	var awaited []string
	for _, u := range f.Units {
		if u.Strength == 0 || slices.ContainsFunc(u.Players, func(player string) bool { return heard[strings.ToLower(player)] }) {
			continue
		}
		for _, player := range u.Players {
			if !slices.ContainsFunc(awaited, func(other string) bool { return strings.EqualFold(other, player) }) {
				awaited = append(awaited, player)
			}
		}
	}
	return awaited
}
