package game

import "arbiter/internal/dice"

// Round is everything that the rules need to answer a draft.
type Round struct {
	// State has the rulebook's defaults filled in.
	State State
	// Declarations are in post order, without those that the GM holds.
	Declarations []Declaration
	// Order lists sources as the GM has arranged them. Those that it lacks keep their usual places.
	Order []string
	// Present tells who takes part in the episode, for "everyone". Left out, all do.
	Present func(Actor) bool
	Dice    *dice.Table
	// EndsTurn runs the rulebook's clocks once after the last ruling, unless a
	// declaration of the round has already ended the turn.
	EndsTurn bool
	// ForumDice lets the faces of a forum's own roller stand in for Arbiter's.
	ForumDice bool
	Battle    BattleCalls
	// KeepsOrders lets a battle's orders stand from round to round. The rules set it, from the rulebook.
	KeepsOrders bool
}

// Verdict is the rules' answer to a round.
type Verdict struct {
	// Rulings end with the end of the turn, if that changed anything.
	Rulings  []Ruling  `json:"rulings,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	// Initiative names those who act, first to last, if the scene has an order. It leaves out the hidden.
	Initiative []string `json:"initiative,omitempty"`
	// Battle is nil for a round with no orders.
	Battle *Battle `json:"battle,omitempty"`
}

// Effects lists, in order, what approval adds to the ledger.
func (v Verdict) Effects() []Effect {
	var effects []Effect
	for _, r := range v.Rulings {
		effects = append(effects, r.Effects...)
	}
	if v.Battle != nil {
		effects = append(effects, v.Battle.Effects...)
	}
	return effects
}

// Rolls lists every roll of the round.
func (v Verdict) Rolls() []dice.Roll {
	var rolls []dice.Roll
	for _, r := range v.Rulings {
		rolls = append(rolls, r.Rolls...)
	}
	if v.Battle != nil {
		rolls = append(rolls, v.Battle.Rolls...)
	}
	return rolls
}

// InitiativeMove is the id of the GM's move that sets a scene's order of turns.
const InitiativeMove = "set-initiative"

// InitiativeDie is the scene's value for the sides of its initiative's die, or 1 if none is rolled.
// It lasts as a once-a-scene limit does.
const InitiativeDie = "used-scene:initiative die"

// HasInitiative reports whether the scene has an order of turns.
func (s State) HasInitiative() bool { return s.Scene.Values[InitiativeDie] > 0 }
