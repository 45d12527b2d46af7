package rules

import "arbiter/internal/game"

// RunsOut reports whether a tag that everyone knows of will go when this turn ends.
func RunsOut(who *game.Actor, tag string) bool { return who.Values[timer+tag] == 1 }
