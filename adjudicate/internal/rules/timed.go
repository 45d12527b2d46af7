package rules

import "arbiter/internal/game"

// Timed reports whether the actor's tag will run out by itself.
func Timed(who *game.Actor, tag string) bool {
	return who.Values[timer+tag]+who.Values[privateTimer+tag] > 0
}
