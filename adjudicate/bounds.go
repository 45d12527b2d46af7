package adjudicate

import (
	"cmp"
	"strings"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Clamp returns as much of a change to an actor's value as its bounds allow.
func (r *Rulebook) Clamp(actor game.Actor, key string, delta int) int {
	return r.system.Clamp(actor, key, delta)
}

// CheckChange refuses a change to a sheet that takes a value out of its bounds,
// or further out than it was. The sheets must be prepared.
func (r *Rulebook) CheckChange(before, after game.Actor) error {
	excess := func(actor game.Actor, key string) int {
		n, has := actor.Values[key]
		if !has {
			return 0
		}
		low, high := r.system.Limits(actor, key)
		return max(low-n, n-high, 0)
	}
	for _, key := range rulebook.SortedKeys(after.Values) {
		if excess(after, key) <= excess(before, key) {
			continue
		}
		low, high := r.system.Limits(after, key)
		bounds := rulebook.Range(&low, &high)
		if low == -rulebook.MaxNumber && high < rulebook.MaxNumber {
			bounds = rulebook.Range(nil, &high)
		} else if high == rulebook.MaxNumber && low > -rulebook.MaxNumber {
			bounds = rulebook.Range(&low, nil)
		}
		fault := msg.T("rules.out-of-bounds", "what", r.system.ValueLabel(after.Kind, key), "value", after.Values[key], "bounds", bounds)
		return msg.Err("rules.on-sheet", "actor", cmp.Or(msg.Raw(after.Name), msg.T("draft.scene")), "fault", fault)
	}
	return nil
}

// FindValue returns the value of an actor that a GM calls by name. A name that
// the rules and the sheet both lack is refused, unless the sheet is open to new
// values and the name misspells none, or it stands in quotation marks.
func (r *Rulebook) FindValue(state game.State, actor game.Actor, written string) (game.Named, error) {
	named := func(key string) (game.Named, error) {
		return game.Named{ID: key, Name: r.system.ValueLabel(actor.Kind, key)}, nil
	}
	if _, has := actor.Values[written]; has {
		return named(written)
	}
	if key, ok := action.NewCast(r.system.Book, &state).FindValue(&actor, written); ok {
		return named(key)
	}
	if key := r.system.ValueKey(actor.Kind, written); r.system.Value(actor.Kind, key) != nil {
		// A member of a family, as in "История: Кайс", is free text, unless it misspells somebody.
		_, member, _ := strings.Cut(key, ":")
		if near := nearestActor(state, member); near != "" {
			return game.Named{}, msg.Err("rulebook.said", "text", phrase.Hint(msg.T("rules.unknown-name", "name", member), near))
		}
		return named(key)
	}
	if actor.Name == "" {
		return named(written)
	}
	bare, quoted := phrase.Unquote(written)
	near := cmp.Or(r.system.NearestValue(written), words.Nearest(written, rulebook.SortedKeys(actor.Values)))
	if quoted || near == "" && r.system.Sheet.Open {
		return named(bare)
	}
	text := phrase.Hint(msg.T("rules.no-such-value", "actor", actor.Name, "name", written), near)
	return game.Named{}, msg.Err("rules.unknown-typed-value", "text", text)
}

func nearestActor(state game.State, written string) string {
	if written == "" || state.Actor(written) != nil {
		return ""
	}
	var names []string
	for _, actor := range state.Actors {
		names = append(names, actor.Name)
	}
	return words.Nearest(written, names)
}
