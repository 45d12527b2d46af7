package adjudicate

import (
	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
)

// Drawing is a battlefield in the form in which a GM edits it, and Palette what it can be drawn with.
type (
	Drawing = game.Drawing
	Palette = game.Palette

	Legend     = game.Legend
	Map        = game.Map
	Ground     = game.Ground
	Square     = game.Square
	Patch      = game.Patch
	Paint      = game.Paint
	Age        = game.Age
	DrawnPlace = game.DrawnPlace
	DrawnMines = game.DrawnMines
	DrawnUnit  = game.DrawnUnit
)

// Drawing returns the battlefield as it stands, with all its secrets.
func (r *Rulebook) Drawing(state game.State) (Drawing, Palette) {
	field := battlefield.NewField(r.battles.Section, state)
	return field.Drawing(), field.Palette()
}
