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

// Clamp returns the number nearest to n that an actor's value may have.
func (r *Rulebook) Clamp(actor game.Actor, key string, n int) int {
	low, high := r.system.Limits(actor, key)
	return min(max(n, low), high)
}

// CheckChange refuses a change to a sheet that takes a value out of its bounds, or further out than it was.
func (r *Rulebook) CheckChange(before, after game.Actor) error {
	both := r.Prepare(game.Cast{Actors: []game.Actor{before, after}}).Actors
	if faults := r.system.OutOfBounds(both[0], both[1]); faults != nil {
		return onSheet(after, msg.Join(faults, " "))
	}
	return nil
}

func onSheet(sheet game.Actor, fault msg.Text) error {
	return msg.Err("rules.on-sheet", "actor", cmp.Or(msg.Raw(sheet.Name), msg.T("draft.scene")), "fault", fault)
}

// ReadNames is FindValue for a whole sheet from a file, where a value of its own needs quotation
// marks only if it is new to the sheet and looks like one that the sheet lacks.
func (r *Rulebook) ReadNames(before, written game.Actor) (game.Actor, error) {
	for _, key := range rulebook.SortedKeys(written.Values) {
		_, had := before.Values[key]
		if _, quoted := phrase.Unquote(key); !had && !quoted && r.misspells(written, key) {
			return written, onSheet(written, msg.T("rules.unknown-typed-value", "text", r.unknownValue(key)))
		}
	}
	return written.Rekeyed(func(kind game.EffectKind, key string) string {
		if bare, quoted := phrase.Unquote(key); quoted && kind == game.ValueEffect {
			return bare
		}
		return key
	}), nil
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
