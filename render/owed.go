package render

import (
	"arbiter/internal/game"
	"arbiter/render/internal/kit"
)

// Owed writes the list of who owes a post, as Markdown for a forum with this markup.
func Owed(list game.DebtList, d Dialect) string { return kit.Owed(list, d) }
