package roster

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/words"
)

// Names finds the exact name of anything in a cast by what a person wrote.
func Names(cast game.Cast) *words.Index[string] {
	var index words.Index[string]
	add := func(names []string) {
		for _, name := range names {
			index.Add(name, names[0])
		}
	}
	for _, actor := range cast.Actors {
		add(actor.Names())
	}
	for _, place := range cast.Places {
		add(place.Names())
	}
	for _, item := range cast.Items {
		add(item.Names())
	}
	return &index
}

// Join adds to a cast the sheets of more whose names it lacks, and names the actors that it had already.
func Join(cast *game.Cast, more game.Cast) (kept []string) {
	cast.Actors, kept = addMissing(cast.Actors, more.Actors, func(a game.Actor) string { return a.Name })
	cast.Items, _ = addMissing(cast.Items, more.Items, func(i game.Item) string { return i.Name })
	cast.Places, _ = addMissing(cast.Places, more.Places, func(p game.Place) string { return p.Name })
	cast.Templates, _ = addMissing(cast.Templates, more.Templates, func(a game.Actor) string { return a.Name })
	return kept
}

// addMissing appends those of more whose names are not taken, and lists the names that are.
func addMissing[T any](have, more []T, name func(T) string) (all []T, taken []string) {
	names := map[string]bool{}
	for _, h := range have {
		names[words.Key(name(h))] = true
	}
	for _, m := range more {
		if names[words.Key(name(m))] {
			taken = append(taken, name(m))
		} else {
			have = append(have, m)
		}
	}
	return have, taken
}

// IsBlank reports whether a character's sheet is still no more than a name.
func IsBlank(a game.Actor) bool { return a.Kind == game.Character && len(a.Values)+len(a.Tags) == 0 }

// RevisedBy returns the sheet that a proposed one is for, or nil: that of its name, or else
// a blank one of the same player that is named after their account or has a part of the name.
func RevisedBy(cast game.Cast, proposal game.Actor) *game.Actor {
	if known := cast.Actor(proposal.Name); known != nil {
		return known
	}
	player, parts := game.Author{Accounts: proposal.Players}, words.Split(words.Fold(proposal.Name))
	for i, actor := range cast.Actors {
		alike := slices.ContainsFunc(words.Split(words.Fold(actor.Name)), func(part string) bool { return slices.Contains(parts, part) })
		if IsBlank(actor) && actor.PlayedBy(player) && (alike || player.Among([]string{actor.Name})) {
			return &cast.Actors[i]
		}
	}
	return nil
}
