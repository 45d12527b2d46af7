package adjudicate

import (
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// UsualAction is the game's plain attack, as the words of an NPC's tag without a target. It is zero if the game has none.
func (r *Rulebook) UsualAction() msg.Text { return r.system.Texts["usual-action"] }

// IsDown reports whether an actor is out of the fight.
func (r *Rulebook) IsDown(actor game.Actor) bool { return r.system.IsDown(actor) }

// TakesTurn reports whether a ruling is its actor's action for the turn. Where only players roll, an NPC's is a GM's move at a target.
func (r *Rulebook) TakesTurn(ruling game.Ruling) bool {
	move := rulebook.Find(r.system.Moves, ruling.Move.ID)
	return move != nil && !move.Common && (move.IsAction() || ruling.Target != "")
}
