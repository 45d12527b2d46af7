package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// admit is the gate for effects that a GM has made by hand. It gives them their
// exact names and their labels, and applies them to the state. It refuses an
// unknown name, and a value that would end out of bounds.
func (r *round) admit(state *game.State, effects []game.Effect) (happened []game.Effect, err error) {
	before := state.Clone()
	for _, e := range effects {
		if err := r.resolve(*state, &e); err != nil {
			return nil, err
		}
		if fit(*state, &e) {
			state.Apply(e)
			happened = append(happened, e)
		}
	}
	// Only the end counts, since one form may raise a value together with its ceiling.
	for _, actor := range state.Actors {
		was := cmp.Or(before.Actor(actor.Name), &game.Actor{})
		if err := r.book.CheckChange(*was, actor); err != nil {
			return nil, err
		}
	}
	return happened, r.book.CheckChange(before.Scene, state.Scene)
}

// resolve gives an effect its actor's exact name and, unless it has a label, its key and label.
func (r *round) resolve(state game.State, e *game.Effect) error {
	if e.Actor != "" && e.Kind != game.JoinEffect && state.Actor(e.Actor) == nil {
		found := roster.Names(game.Cast{Actors: state.Actors}).Find(e.Actor)
		if len(found) != 1 {
			return msg.Err("draft.no-actor", "name", e.Actor)
		}
		e.Actor = found[0]
	}
	if !e.Label.IsZero() {
		return nil
	}
	name := game.Named{ID: e.Key, Name: msg.Raw(e.Key)}
	switch e.Kind {
	case game.ValueEffect:
		var err error
		if name, err = r.book.FindValue(state, *holder(&state, e.Actor), e.Key); err != nil {
			return err
		}
	case game.TagEffect:
		name = *cmp.Or(lookUp(e.Key, r.book.Describe().Tags), &name)
	}
	e.Key, e.Label = name.ID, name.Name
	return nil
}

// holder returns the actor of this name, the scene for no name, or nil.
func holder(state *game.State, name string) *game.Actor {
	if name == "" {
		return &state.Scene
	}
	return state.Actor(name)
}

// carryOut applies effects that were made for an earlier state, and returns those
// that really happened, so that their reverse undoes them. A change to a value
// that has moved since stops at its bounds.
func (r *round) carryOut(state *game.State, effects []game.Effect) []game.Effect {
	var happened []game.Effect
	for _, e := range effects {
		actor := holder(state, e.Actor)
		if actor != nil && e.Kind == game.ValueEffect && actor.Values[e.Key] != e.Before {
			e.Delta = r.book.Clamp(*actor, e.Key, e.Delta)
		}
		if fit(*state, &e) {
			state.Apply(e)
			happened = append(happened, e)
		}
	}
	return happened
}

// fit adjusts an effect to the state, and reports whether it changes anything.
func fit(state game.State, e *game.Effect) bool {
	actor := holder(&state, e.Actor)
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

// Labelled names effects as the forms name their keys. Their keys are then taken as exact.
func Labelled(effects []game.Effect, forms ...adjudicate.Form) []game.Effect {
	values, tags := map[string]msg.Text{}, map[string]msg.Text{}
	for _, form := range forms {
		for _, value := range form.Values {
			values[value.ID] = value.Name
		}
		for _, tag := range form.Tags {
			tags[tag.ID] = tag.Name
		}
	}
	for i, e := range effects {
		switch e.Kind {
		case game.ValueEffect:
			effects[i].Label = cmp.Or(values[e.Key], msg.Raw(e.Key))
		case game.TagEffect:
			effects[i].Label = tags[e.Key]
		}
	}
	return effects
}
