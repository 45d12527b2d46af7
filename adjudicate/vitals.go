package adjudicate

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// Vitals are an actor's hit points and conditions.
type Vitals = game.Vitals

// Vitals reads them from a sheet. began is the cast as the episode began: a tag that the actor had
// then is a trait, unless the rulebook says that it passes or disables.
func (r *Rulebook) Vitals(a game.Actor, began game.Cast) Vitals {
	book, fresh := r.system.Book, a
	if sheet := began.Actor(a.Name); sheet != nil {
		fresh = *sheet
	}
	vitals := Vitals{Actor: a.Name, Kind: a.Kind, Dead: a.Has(game.Dead)}
	for _, id := range a.Tags {
		tag := book.Tag(id)
		isCondition := !fresh.Has(id) || id == game.Dead || tag != nil && (tag.Blocks || tag.Lasts != "")
		if isCondition && (tag == nil || !tag.Quiet) {
			vitals.Conditions = append(vitals.Conditions, book.TagLabel(id))
		}
	}
	key := r.healthKey(a.Kind)
	left, tracked := a.Values[key]
	if !tracked {
		return vitals
	}
	vitals.Health = game.Named{ID: key, Name: book.ValueLabel(a.Kind, key)}
	vitals.Left, vitals.Full = left, max(left, fresh.Values[key])
	switch value := book.Value(a.Kind, key); {
	case value != nil && value.DownAt != nil && a.Kind != game.Character: // a grade goes by what it can still take
		vitals.Left, vitals.Full = vitals.Left-*value.DownAt, vitals.Full-*value.DownAt
	case value == nil, a.Kind != game.Character: // a lesser creature may never have had the rulebook's ceiling
	case a.Values[value.MaxFrom] > 0:
		vitals.Full, vitals.Capped = a.Values[value.MaxFrom], true
	case value.Max != nil:
		vitals.Full, vitals.Capped = *value.Max, true
	}
	return vitals
}

// healthKey is that of the value which fells its bearer, or else "hp".
func (r *Rulebook) healthKey(kind game.ActorKind) string {
	values := r.system.Values
	if i := slices.IndexFunc(values, func(v rulebook.Value) bool { return v.DownAt != nil }); i >= 0 {
		key, _ := values[i].KeyFor(kind)
		return key
	}
	return "hp"
}
