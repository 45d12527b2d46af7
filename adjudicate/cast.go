package adjudicate

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Doubts lists what in a cast looks like a slip: a value out of its bounds, or
// under a name that the rules do not use. The cast can be played all the same.
func (r *Rulebook) Doubts(cast game.Cast) (doubts []msg.Text) {
	cast = game.Cast{Actors: slices.Concat(cast.Actors, cast.Templates)}
	for i, actor := range r.Prepare(cast).Actors {
		written, slips := cast.Actors[i], r.system.OutOfBounds(game.Actor{}, actor)
		for _, key := range rulebook.SortedKeys(actor.Values) {
			if _, quoted := phrase.Unquote(key); !quoted && r.isOwn(written, key) && (!r.system.Sheet.Open || r.misspells(written, key)) {
				slips = append(slips, r.unknownValue(key))
			}
		}
		for _, slip := range slips {
			doubts = append(doubts, msg.T("castfile.doubt", "actor", actor.Name, "doubt", slip))
		}
	}
	return doubts
}

// isOwn reports whether a sheet, as written, has a value that the rules do not describe.
func (r *Rulebook) isOwn(written game.Actor, key string) bool {
	_, given := written.Values[key]
	return given && r.system.Value(written.Kind, key) == nil
}

// misspells reports whether a value of the sheet's own looks like one that the sheet lacks. On an open sheet only stats count.
func (r *Rulebook) misspells(written game.Actor, key string) bool {
	if !r.isOwn(written, key) {
		return false
	}
	return slices.ContainsFunc(r.system.ValuesNamed(r.system.NearestValue(key)), func(v *rulebook.Value) bool {
		isGiven := func(given string) bool { return given == v.ID || slices.Contains(r.system.ValuesNamed(given), v) }
		return (v.Stat || !r.system.Sheet.Open) && !slices.ContainsFunc(rulebook.SortedKeys(written.Values), isGiven)
	})
}

func (r *Rulebook) unknownValue(key string) msg.Text {
	return phrase.Hint(msg.T("castfile.unknown-value", "key", key), r.system.NearestValue(key))
}
