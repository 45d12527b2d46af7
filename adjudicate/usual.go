package adjudicate

import (
	"cmp"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// UsualAction is the game's plain attack, as the words of an NPC's tag without a target. It is zero if the game has none.
// It names the first thing carried that the rules know, if that is marked as a weapon: some games tell a strike from a shot by it.
func (r *Rulebook) UsualAction(state game.State, npc game.Actor) msg.Text {
	attack := r.system.Texts["usual-action"]
	for _, item := range action.NewCast(r.system.Book, &state).Carried(&npc) {
		if !attack.IsZero() && (item.Has("melee") || item.Has("ranged") || item.Has("thrown")) {
			return msg.Join([]msg.Text{attack, msg.T("npcs.weapon-clause", "name", item.Name)}, "; ")
		}
		if len(item.Values) > 0 {
			break
		}
	}
	return cmp.Or(r.system.Texts["usual-action-unarmed"], attack)
}

// IsDown reports whether an actor is out of the fight.
func (r *Rulebook) IsDown(actor game.Actor) bool { return r.system.IsDown(actor) }

// TakesTurn reports whether a ruling is its actor's action for the turn. Where only players roll, an NPC's is a GM's move at a target.
func (r *Rulebook) TakesTurn(ruling game.Ruling) bool {
	move := rulebook.Find(r.system.Moves, ruling.Move.ID)
	return move != nil && !move.Common && (move.IsAction() || ruling.Target != "")
}
