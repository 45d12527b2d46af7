package render

import (
	"arbiter/internal/game"
	"arbiter/render/internal/kit"
)

// KitText is the players' guide, or one character's sheet.
type KitText = kit.Text

// Kit writes the guide for an opening post and then each sheet, in a forum's markup.
func Kit(k game.Kit, d Dialect) ([]KitText, error) { return kit.Write(k, d) }

// Owed writes the list of who owes a post, as Markdown for a forum with this markup.
func Owed(list game.DebtList, d Dialect) string { return kit.Owed(list, d) }
