package draft

import (
	"maps"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// resolve gives effects that a GM typed their actors' exact names, and labels.
func (r *round) resolve(state game.State, effects []game.Effect) ([]game.Effect, error) {
	actors := roster.Names(game.Cast{Actors: state.Actors})
	resolved := slices.Clone(effects)
	for i, e := range resolved {
		if e.Actor != "" && e.Kind != game.JoinEffect && state.Actor(e.Actor) == nil {
			found := actors.Find(e.Actor)
			if len(found) != 1 {
				return nil, msg.Err("draft.no-actor", "name", e.Actor)
			}
			resolved[i].Actor = found[0]
		}
		if e.Label.IsZero() {
			resolved[i].Key, resolved[i].Label = named(r.book.Describe(), e.Kind, e.Key)
		}
	}
	return resolved, nil
}

// named returns the rulebook's id and name for a value or a tag that a GM typed.
func named(book adjudicate.Description, kind game.EffectKind, written string) (string, msg.Text) {
	var known []game.Named
	switch kind {
	case game.TagEffect:
		known = book.Tags
	case game.ValueEffect:
		for _, value := range book.Values {
			known = append(known, value.Named)
		}
	}
	if n := lookUp(written, known); n != nil {
		return n.ID, n.Name
	}
	return written, msg.Raw(written)
}

// carryOut applies effects that no rule has checked, and returns those that
// really happened, so that their reverse undoes them.
func carryOut(state *game.State, effects []game.Effect) []game.Effect {
	var happened []game.Effect
	for _, e := range effects {
		if fit(*state, &e) {
			state.Apply(e)
			happened = append(happened, e)
		}
	}
	return happened
}

// fit adjusts an effect to the state, and reports whether it changes anything.
func fit(state game.State, e *game.Effect) bool {
	actor := &state.Scene
	if e.Actor != "" {
		actor = state.Actor(e.Actor)
	}
	switch {
	case e.Kind == game.ChoiceEffect:
		return slices.ContainsFunc(state.Choices, func(c game.Choice) bool { return c.ID == e.Key }) != (e.Delta > 0)
	case e.Kind == game.JoinEffect:
		return (actor == nil) == (e.Delta > 0)
	case actor == nil:
		return false
	case e.Kind == game.TagEffect:
		return actor.Has(e.Key) != (e.Delta > 0)
	case e.Kind == game.SectorEffect:
		e.From = actor.Sector
		return e.From != e.To
	case e.Kind == game.ItemEffect:
		e.Delta = max(e.Delta, -count(actor.Items, e.Key))
	default:
		before, had := actor.Values[e.Key]
		e.Before, e.Fresh = before, e.Fresh || !had
	}
	return e.Delta != 0
}

func count(items []string, name string) (n int) {
	for _, item := range items {
		if item == name {
			n++
		}
	}
	return n
}

// Difference returns the effects that turn one state of an actor into another.
// The scene is an actor with no name.
func Difference(from, to game.Actor) []game.Effect {
	var effects []game.Effect
	change := func(kind game.EffectKind, key string, delta int) {
		if delta != 0 {
			effects = append(effects, game.Effect{Kind: kind, Actor: from.Name, Key: key, Delta: delta})
		}
	}
	for _, key := range union(slices.Collect(maps.Keys(from.Values)), slices.Collect(maps.Keys(to.Values))) {
		change(game.ValueEffect, key, to.Values[key]-from.Values[key])
	}
	for _, tag := range union(from.Tags, to.Tags) {
		change(game.TagEffect, tag, min(count(to.Tags, tag), 1)-min(count(from.Tags, tag), 1))
	}
	for _, item := range union(from.Items, to.Items) {
		change(game.ItemEffect, item, count(to.Items, item)-count(from.Items, item))
	}
	if !strings.EqualFold(from.Sector, to.Sector) {
		effects = append(effects, game.Effect{Kind: game.SectorEffect, Actor: from.Name, From: from.Sector, To: to.Sector})
	}
	return effects
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
