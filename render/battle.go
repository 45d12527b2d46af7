package render

import (
	"strings"

	"arbiter/internal/game"
)

// battle writes the public account of a round of orders.
func (p pen) battle(b *game.Battle) string {
	var lines []string
	for _, roll := range b.Rolls {
		if !roll.Private {
			lines = append(lines, p.T("reply.roll")+" "+p.Roll(roll))
		}
	}
	return strings.Join(lines, "\n")
}
