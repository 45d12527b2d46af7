package battlefield

import "arbiter/internal/game"

// A Line is one line of orders as it was read. Its OrderLine has no Orders: the battle decides which commands count.
type Line struct {
	game.OrderLine
	Commands []Command
}

// A Command is a whole order for one unit, or for a part of one.
type Command struct {
	Unit  *Unit
	Steps []Step
	// Condition is what the order hangs on, in the player's words. Steps are then all that the unit does once it is met.
	Condition string
	Part      *Part
}

// A Part is some of a unit, such as «половина» or "one company".
type Part struct {
	// Words are the player's.
	Words string
	// Share is of the unit's strength, and Strength a number of men. Both are 0 if the words give no size.
	Share    float64
	Strength int
	// Rest marks what is left when the line's other parts have gone.
	Rest bool
}
