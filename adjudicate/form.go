package adjudicate

import (
	"maps"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Form lists the numbers and tags that one sheet has or could have, without the rules' own bookkeeping.
type Form struct {
	// Values come with the default that the sheet would get.
	Values []Value
	Tags   []game.Named
}

// ActorForm is the form for an actor whose keys are the rulebook's: see WithKeys.
func (r *Rulebook) ActorForm(actor game.Actor) (form Form) {
	b := r.system.Book
	defaults := actor.Clone()
	defaults.Values = nil
	r.system.PrepareActor(&defaults)
	var keys []string
	for _, v := range b.Values {
		kind, key, own := strings.Cut(v.ID, ".")
		if own && kind == string(actor.Kind) {
			keys = append(keys, key)
		} else if !own && actor.Kind != game.Unit && v.ID+":" != rules.StandingModifier {
			keys = append(keys, v.ID)
		}
	}
	for _, key := range slices.Concat(keys, rulebook.SortedKeys(actor.Values)) {
		field := Value{Named: game.Named{ID: key, Name: b.ValueLabel(actor.Kind, key)}}
		v := b.Value(actor.Kind, key)
		isListed := slices.ContainsFunc(form.Values, func(known Value) bool { return known.ID == key })
		if isListed || v != nil && v.Quiet || game.IsGone(key) || rules.IsCounter(key) {
			continue
		}
		if v != nil {
			field.Min, field.Max, field.Stat = v.Min, v.Max, v.Stat
		}
		if usual, ok := defaults.Values[key]; ok {
			field.Default = &usual
		}
		form.Values = append(form.Values, field)
	}
	if actor.Kind == game.Unit {
		types := r.file.Wargame.Types
		for _, id := range rulebook.SortedKeys(types) {
			form.Tags = append(form.Tags, game.Named{ID: id, Name: types[id].Name})
		}
	} else {
		form.Tags = r.Describe().Tags
	}
	form.Tags = append(form.Tags, battleTag(game.Hidden))
	return r.withOwnTags(form, actor.Tags)
}

// WithKeys returns the actor with the values and tags that it calls by name under the rulebook's keys.
func (r *Rulebook) WithKeys(actor game.Actor) game.Actor {
	return actor.Rekeyed(func(kind game.EffectKind, key string) string {
		switch kind {
		case game.ValueEffect:
			return r.system.ValueKey(actor.Kind, key)
		case game.TagEffect:
			return r.system.TagKey(key)
		}
		return key
	})
}

// ItemForm is the form for an item.
func (r *Rulebook) ItemForm(item game.Item) (form Form) {
	own := maps.Clone(item.Values)
	for _, entry := range r.system.ItemValues {
		form.Values = append(form.Values, Value{Named: entry.Named()})
		delete(own, entry.ID)
	}
	for _, key := range rulebook.SortedKeys(own) {
		form.Values = append(form.Values, Value{Named: game.Named{ID: key, Name: msg.Raw(key)}})
	}
	for _, entry := range r.system.ItemTags {
		form.Tags = append(form.Tags, entry.Named())
	}
	form.offer(battleTag(game.Hidden))
	return r.withOwnTags(form, item.Tags)
}

// PlaceForm is the form for a place.
func (r *Rulebook) PlaceForm(place game.Place) (form Form) {
	terrain := r.file.Wargame.Terrain
	for _, id := range rulebook.SortedKeys(terrain) {
		form.Tags = append(form.Tags, game.Named{ID: id, Name: terrain[id].Name})
	}
	form.Tags = append(form.Tags, battleTag(game.MinesTag), battleTag(game.FoundTag), battleTag(game.Hidden))
	return r.withOwnTags(form, place.Tags)
}

// SceneForm is the form for a scene: its factors, a battle's weather, and the modifiers that stand on it.
func (r *Rulebook) SceneForm(state game.State) (form Form) {
	for _, key := range rulebook.SortedKeys(state.Scene.Values) {
		if label, ok := strings.CutPrefix(key, rules.StandingModifier); ok && state.Scene.Values[key] != 0 {
			form.Values = append(form.Values, Value{Named: game.Named{ID: key, Name: msg.Raw(label)}})
		}
	}
	form.Tags = r.Describe().Factors
	weather := r.file.Wargame.Weather
	if state.HasBattle() {
		for _, id := range rulebook.SortedKeys(weather) {
			form.offer(game.Named{ID: id, Name: weather[id].Name})
		}
	}
	// Tags such as "mines:C-4" are the battle's to keep.
	return r.withOwnTags(form, slices.DeleteFunc(slices.Clone(state.Scene.Tags), func(tag string) bool {
		return strings.Contains(tag, ":")
	}))
}

// ModifierKey is the key of a value that is added to every roll of its bearer, or in its scene.
func ModifierKey(label string) string { return rules.StandingModifier + label }

func battleTag(id string) game.Named { return game.Named{ID: id, Name: msg.T("sheets.tag-" + id)} }

func (r *Rulebook) withOwnTags(form Form, tags []string) Form {
	for _, tag := range tags {
		if known := r.system.Tag(tag); (known == nil || !known.Quiet) && !game.IsGone(tag) {
			form.offer(game.Named{ID: tag, Name: r.system.TagLabel(tag)})
		}
	}
	return form
}

func (f *Form) offer(tag game.Named) {
	if !slices.ContainsFunc(f.Tags, func(known game.Named) bool { return known.ID == tag.ID }) {
		f.Tags = append(f.Tags, tag)
	}
}

// Allows reports whether a move is one that the actor has.
func (r *Rulebook) Allows(move string, actor game.Actor) bool {
	found := rulebook.Find(r.system.Moves, move)
	return found != nil && found.OpenTo(&actor)
}
