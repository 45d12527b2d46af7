package render

import (
	"arbiter/internal/game"
	"arbiter/render/internal/kit"
)

// KitText is the players' guide, or one character's sheet.
type KitText = kit.Text

// Kit writes the guide for an opening post and then each sheet, in a forum's markup.
func Kit(k game.Kit, d Dialect) ([]KitText, error) { return kit.Write(k, d) }
