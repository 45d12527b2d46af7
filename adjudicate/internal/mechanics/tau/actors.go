package tau

import (
	"slices"
	"strings"

	"arbiter/internal/game"
)

// gone reports whether an actor is out of the game for good.
func gone(who *game.Actor) bool { return who.Has(dead) || who.Has(destroyed) || who.Has(mad) }

var fighters = []game.ActorKind{game.Character, game.NPC, game.Squad}

// characters lists the players' characters who are still in the game.
func (a act) characters() []*game.Actor {
	return slices.DeleteFunc(a.Everyone(), func(who *game.Actor) bool { return who.Kind != game.Character || gone(who) })
}

// fit refuses an actor who is gone or is of none of the kinds, by the line of that key.
func (a act) fit(who *game.Actor, key string, kinds ...game.ActorKind) error {
	switch {
	case !slices.Contains(kinds, who.Kind):
		return a.Refuse(key, "who", who.Name)
	case who.Has(dead) || who.Has(destroyed):
		return a.Refuse("gone", "who", who.Name)
	}
	return nil
}

// fitTarget is fit for the move's target, who must be named and be somebody else.
func (a act) fitTarget(key string, kinds ...game.ActorKind) error {
	switch a.Target {
	case nil:
		return a.Words().Missing("target")
	case a.Actor:
		return a.Refuse("not-yourself")
	}
	return a.fit(a.Target, key, kinds...)
}

// fitEnemy refuses a target that cannot be hurt.
func (a act) fitEnemy() error {
	if err := a.fitTarget("has-no-hits", fighters...); err != nil {
		return err
	}
	if a.Target.Has(stalemate) {
		return a.Refuse("out-of-reach")
	}
	return nil
}

// party is the leader and those who act together with them.
func (a act) party(leader *game.Actor) []*game.Actor {
	party := []*game.Actor{leader}
	for _, g := range a.All("with") {
		if !slices.Contains(party, g.Actor) && slices.Contains(fighters, g.Actor.Kind) && !gone(g.Actor) {
			party = append(party, g.Actor)
		}
	}
	return party
}

// subjects are those whom a GM's move is about: the one named, or else everybody.
func (a act) subjects() []*game.Actor {
	switch {
	case a.Target != nil:
		return a.party(a.Target)
	case a.Actor != nil:
		return a.party(a.Actor)
	}
	return a.characters()
}

func nameList(actors []*game.Actor) string {
	names := make([]string, len(actors))
	for i, who := range actors {
		names[i] = who.Name
	}
	return strings.Join(names, ", ")
}
