package tau

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
)

// edge is how many steps of size one side has over the other.
type edge struct {
	steps int
	// claimed is set when the tag's clauses, and not the sheets, made it so.
	claimed bool
}

func (e edge) reversed() edge { return edge{-e.steps, e.claimed} }

// sizeOf is the size that an actor counts as, by its sheet.
func (a act) sizeOf(who *game.Actor) int { return a.sizeWith(who, who.Has) }

// sizeWith is the size that is left of a squad's after its disorders and its loss of morale.
func (a act) sizeWith(who *game.Actor, suffers func(tag string) bool) int {
	if slices.ContainsFunc(a.Squads.Upsets, func(d disorder) bool { return suffers(d.Tag) && !who.Has(d.Unless) }) {
		return 1
	}
	steps := who.Values[size]
	if most := who.Values[maxMorale]; who.Kind == game.Squad && most > 0 {
		for _, share := range a.Squads.Shrinks {
			if most-who.Values[morale] >= a.pointsOf(most, share) {
				steps--
			}
		}
	}
	return max(steps, 1)
}

// pointsOf is how many points make up a share, in per cent, of so much morale.
func (a act) pointsOf(most, share int) int {
	if a.Book.Setting("morale-rounding") == "down" {
		return max(most*share/100, 1)
	}
	return (most*share + 99) / 100
}

// edgeOver compares a party with its enemy. Clauses that name no side are
// about the enemy, unless only the party's leader is a squad.
func (a act) edgeOver(party []*game.Actor, enemy *game.Actor) edge {
	ours, theirs := 1, a.sizeOf(enemy)
	for _, who := range party {
		ours = max(ours, a.sizeOf(who))
	}
	bySheets := ours - theirs
	if len(party) > 1 {
		ours = max(ours, a.Squads.Party)
	}
	meant, steps := enemy, &theirs
	if enemy.Kind != game.Squad && (party[0].Kind == game.Squad || len(party) > 1) {
		meant, steps = party[0], &ours
	}
	if meant.Kind == game.Squad {
		*steps = a.sizeWith(meant, func(tag string) bool { return meant.Has(tag) || a.Has(tag) })
	}
	*steps = a.statedSize(size, *steps)
	own, other := "own-size", "enemy-size"
	if enemy == a.Actor {
		own, other = other, own
	}
	e := edge{steps: a.statedSize(own, ours) - a.statedSize(other, theirs)}
	e.claimed = e.steps != bySheets
	return e
}

// statedSize reads a clause whose options are sizes, by number or by name.
func (a act) statedSize(clause string, fallback int) int {
	if n, ok := phrase.ReadNumber(a.Clause(clause).Text); ok {
		return n
	}
	return fallback
}
