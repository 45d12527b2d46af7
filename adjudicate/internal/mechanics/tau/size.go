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

// sizes compares the sizes of the two sides of a fight.
type sizes struct{ act }

func (a act) sizes() sizes { return sizes{a} }

// sizeOf is the size that an actor counts as, by its sheet.
func (z sizes) sizeOf(who *game.Actor) int { return z.sizeWith(who, who.Has) }

// sizeWith is the size that is left of a squad's after its disorders and its loss of morale.
func (z sizes) sizeWith(who *game.Actor, suffers func(tag string) bool) int {
	if slices.ContainsFunc(z.Squads.Upsets, func(d disorder) bool { return suffers(d.Tag) && !who.Has(d.Unless) }) {
		return 1
	}
	steps := who.Values[size]
	if most := who.Values[maxMorale]; who.Kind == game.Squad && most > 0 {
		for _, share := range z.Squads.Shrinks {
			if most-who.Values[morale] >= z.pointsOf(most, share) {
				steps--
			}
		}
	}
	return max(steps, 1)
}

// pointsOf is how many points make up a share, in per cent, of so much morale.
func (z sizes) pointsOf(most, share int) int {
	if z.Book.Setting("morale-rounding") == "down" {
		return max(most*share/100, 1)
	}
	return (most*share + 99) / 100
}

// edgeOver compares a party with its enemy. Clauses that name no side are
// about the enemy, unless only the party's leader is a squad.
func (z sizes) edgeOver(party []*game.Actor, enemy *game.Actor) edge {
	ours, theirs := 1, z.sizeOf(enemy)
	for _, who := range party {
		ours = max(ours, z.sizeOf(who))
	}
	bySheets := ours - theirs
	if len(party) > 1 {
		ours = max(ours, z.Squads.Party)
	}
	meant, steps := enemy, &theirs
	if enemy.Kind != game.Squad && (party[0].Kind == game.Squad || len(party) > 1) {
		meant, steps = party[0], &ours
	}
	if meant.Kind == game.Squad {
		*steps = z.sizeWith(meant, func(tag string) bool { return meant.Has(tag) || z.Has(tag) })
	}
	*steps = z.statedSize(size, *steps)
	own, other := "own-size", "enemy-size"
	if enemy == z.Actor {
		own, other = other, own
	}
	e := edge{steps: z.statedSize(own, ours) - z.statedSize(other, theirs)}
	e.claimed = e.steps != bySheets
	return e
}

// statedSize reads a clause whose options are sizes, by number or by name.
func (z sizes) statedSize(clause string, fallback int) int {
	if n, ok := phrase.ReadNumber(z.Clause(clause).Text); ok {
		return n
	}
	return fallback
}
