package game

import (
	"maps"
	"slices"
	"strings"
)

// Subject is one thing about an actor that can change: a value, a tag, an item or its sector.
type Subject struct {
	Kind EffectKind `json:"kind"`
	Key  string     `json:"key,omitempty"`
}

// Subject returns what the effect changes about its actor.
func (e Effect) Subject() Subject { return Subject{e.Kind, e.Key} }

// Amount returns a value, 1 for a tag that the actor has, or the number of an item.
func (a Actor) Amount(s Subject) int {
	switch {
	case s.Kind == ValueEffect:
		return a.Values[s.Key]
	case s.Kind == TagEffect && a.Has(s.Key):
		return 1
	case s.Kind == ItemEffect:
		return len(without(a.Items, func(item string) bool { return item != s.Key }))
	}
	return 0
}

// Differences lists the subjects on which two states of an actor differ, or are secret to a different degree.
func Differences(a, b Actor) (subjects []Subject) {
	keys := map[EffectKind][]string{
		ValueEffect: slices.AppendSeq(slices.Collect(maps.Keys(a.Values)), maps.Keys(b.Values)),
		TagEffect:   slices.Concat(a.Tags, b.Tags),
		ItemEffect:  slices.Concat(a.Items, b.Items),
	}
	for _, secret := range slices.Concat(a.Secrets, b.Secrets) {
		keys[secret.Kind] = append(keys[secret.Kind], secret.Key)
	}
	for _, kind := range []EffectKind{ValueEffect, TagEffect, ItemEffect} {
		slices.Sort(keys[kind])
		for _, key := range slices.Compact(keys[kind]) {
			if s := (Subject{kind, key}); a.Amount(s) != b.Amount(s) || a.Unknown(s) != b.Unknown(s) {
				subjects = append(subjects, s)
			}
		}
	}
	if !strings.EqualFold(a.Sector, b.Sector) {
		subjects = append(subjects, Subject{Kind: SectorEffect})
	}
	return subjects
}

// Setting returns the effect that makes a subject of the actor as it is on another sheet, whatever it is then.
func (a Actor) Setting(s Subject, as Actor) Effect {
	e := Effect{Kind: s.Kind, Actor: a.Name, Key: s.Key}
	switch s.Kind {
	case SectorEffect:
		e.From, e.To = a.Sector, as.Sector
	case TagEffect:
		e.Delta = 2*as.Amount(s) - 1
	default:
		_, stays := as.Values[s.Key]
		e.Before, e.Delta, e.Set, e.Fresh = a.Amount(s), as.Amount(s)-a.Amount(s), true, s.Kind == ValueEffect && !stays
	}
	return e
}

// Adopt returns the sheet with some subjects as another has them, and as secret as they are there.
func (a Actor) Adopt(from Actor, subjects ...Subject) Actor {
	a = a.Clone()
	for _, s := range subjects {
		a.apply(a.Setting(s, from))
		a.Secrets = slices.DeleteFunc(a.Secrets, func(secret Secret) bool { return secret.Subject == s })
		a.Secrets = append(a.Secrets, without(from.Secrets, func(secret Secret) bool { return secret.Subject != s })...)
	}
	return a
}

// Rekeyed returns the sheet with other keys for its values, tags and items.
func (a Actor) Rekeyed(rename func(kind EffectKind, key string) string) Actor {
	values := a.Values
	a = a.Clone()
	clear(a.Values)
	// A value that takes a key comes after one that had it, and so wins.
	for _, renamed := range []bool{false, true} {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if now := rename(ValueEffect, key); (now != key) == renamed {
				a.Values[now] = values[key]
			}
		}
	}
	for i, tag := range a.Tags {
		a.Tags[i] = rename(TagEffect, tag)
	}
	for i, item := range a.Items {
		a.Items[i] = rename(ItemEffect, item)
	}
	for i, s := range a.Secrets {
		a.Secrets[i].Key = rename(s.Kind, s.Key)
	}
	return a
}
