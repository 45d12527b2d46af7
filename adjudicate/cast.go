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
	for i, actor := range r.Prepare(cast).Actors {
		for _, key := range rulebook.SortedKeys(actor.Values) {
			if doubt := r.doubtValue(actor, cast.Actors[i], key); !doubt.IsZero() {
				doubts = append(doubts, msg.T("castfile.doubt", "actor", actor.Name, "doubt", doubt))
			}
		}
	}
	return doubts
}

func (r *Rulebook) doubtValue(actor, written game.Actor, key string) msg.Text {
	v, n := r.system.Value(actor.Kind, key), actor.Values[key]
	if v == nil {
		if _, given := written.Values[key]; !given {
			return msg.Text{}
		}
		return r.doubtName(written, key)
	}
	most := v.Max
	if ceiling, has := actor.Values[v.MaxFrom]; has {
		most = &ceiling
	}
	if v.Min != nil && n < *v.Min || most != nil && n > *most {
		return msg.T("rules.out-of-bounds", "what", r.system.ValueLabel(actor.Kind, key),
			"value", n, "bounds", rulebook.Range(v.Min, most))
	}
	return msg.Text{}
}

// doubtName lets an open sheet have values of its own, unless one looks like a stat that the sheet lacks.
func (r *Rulebook) doubtName(written game.Actor, key string) msg.Text {
	near := r.system.NearestValue(key)
	lacked := slices.ContainsFunc(r.system.ValuesNamed(near), func(v *rulebook.Value) bool {
		return v.Stat && !slices.ContainsFunc(rulebook.SortedKeys(written.Values), func(given string) bool {
			return given == v.ID || slices.Contains(r.system.ValuesNamed(given), v)
		})
	})
	if r.system.Sheet.Open && !lacked {
		return msg.Text{}
	}
	return phrase.Hint(msg.T("castfile.unknown-value", "key", key), near)
}
