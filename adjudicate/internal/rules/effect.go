package rules

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Scene is the holder of the tags and values that belong to nobody.
func (a *Act) Scene() *game.Actor { return &a.State.Scene }

func (a *Act) record(who *game.Actor, e game.Effect) {
	e.Actor, e.Private = who.Name, e.Private || a.Private
	a.Ruling.Effects = append(a.Ruling.Effects, e)
	a.State.Apply(e)
}

// Change adds delta to a value, within its bounds, and returns by how much it
// really changed. A value already out of bounds goes no further out.
func (a *Act) Change(who *game.Actor, key string, delta int) int {
	before, had := who.Values[key]
	delta = a.Book.Clamp(*who, key, delta)
	if delta != 0 {
		v := a.Book.Value(who.Kind, key)
		a.record(who, game.Effect{
			Kind: game.ValueEffect, Key: key, Delta: delta, Before: before, Fresh: !had,
			Bonus: v != nil && v.Bonus, Vital: v != nil && v.DownAt != nil,
			Label: a.Book.ValueLabel(who.Kind, key), Quiet: v != nil && v.Quiet,
		})
	}
	if delta < 0 {
		a.lowerTo(who, key)
	}
	return delta
}

// lowerTo brings down with a ceiling the values that it bounds.
func (a *Act) lowerTo(who *game.Actor, ceiling string) {
	for i := range a.Book.Values {
		if v := &a.Book.Values[i]; v.MaxFrom == ceiling {
			if key, _ := v.KeyFor(who.Kind); a.Book.Value(who.Kind, key) == v && who.Values[key] > who.Values[ceiling] {
				a.Adjust(who, key, who.Values[ceiling]-who.Values[key])
			}
		}
	}
}

// Set changes a value to the given number, within its bounds.
func (a *Act) Set(who *game.Actor, key string, value int) int {
	return a.Change(who, key, value-who.Values[key])
}

// Adjust is Change from outside the book's mechanic, which is told of it.
func (a *Act) Adjust(who *game.Actor, key string, delta int) int {
	before := who.Values[key]
	if delta = a.Change(who, key, delta); delta != 0 {
		for _, m := range a.System.Mechanics {
			if m.Changed != nil {
				m.Changed(a, who, key, before)
			}
		}
	}
	return delta
}

// AddTag gives a tag for good, and reports whether it is new.
func (a *Act) AddTag(who *game.Actor, tag string) bool {
	a.stopTimer(who, tag)
	return a.tag(who, tag, +1, false)
}

// RemoveTag takes a tag away, and reports whether it was there.
func (a *Act) RemoveTag(who *game.Actor, tag string) bool {
	a.stopTimer(who, tag)
	return a.tag(who, tag, -1, false)
}

func (a *Act) tag(who *game.Actor, tag string, delta int, private bool) bool {
	if who.Has(tag) == (delta > 0) {
		return false
	}
	t := a.Book.Tag(tag)
	a.record(who, game.Effect{
		Kind: game.TagEffect, Key: tag, Delta: delta, Label: a.Book.TagLabel(tag), Quiet: t != nil && t.Quiet, Private: private,
	})
	return true
}

// Give adds count items, or with a negative count takes as many of them as
// there are. It returns the real change.
func (a *Act) Give(who *game.Actor, item string, count int) int {
	const mostAtOnce = 1000
	held := 0
	for _, name := range who.Items {
		if name == item {
			held++
		}
	}
	if count = min(max(count, -held), mostAtOnce); count != 0 {
		a.record(who, game.Effect{Kind: game.ItemEffect, Key: item, Delta: count, Label: msg.Raw(item)})
	}
	return count
}

// Join brings a new actor into the episode. Pointers to other actors are stale after it.
func (a *Act) Join(actor game.Actor) error {
	actor.ID, actor.DiceName, actor.Secrets = "", "", nil // they would be its model's
	a.System.PrepareActor(&actor)
	if faults := a.Book.OutOfBounds(game.Actor{}, actor); faults != nil {
		return a.RefuseWith("bad-clause", msg.Join(faults, " "), nil)
	}
	a.record(&actor, game.Effect{Kind: game.JoinEffect, Delta: +1, Joiner: &actor, Label: msg.Raw(actor.Name)})
	return nil
}

// Everyone lists the actors of the episode, in the cast's order.
func (a *Act) Everyone() []*game.Actor {
	all := make([]*game.Actor, len(a.State.Actors))
	for i := range all {
		all[i] = &a.State.Actors[i]
	}
	return all
}

// TakeBack undoes the effects of an earlier ruling, as far as they still stand.
func (a *Act) TakeBack(effects []game.Effect) {
	for _, e := range game.Reverse(effects) {
		who := a.Scene()
		if e.Actor != "" {
			who = a.State.Actor(e.Actor)
		}
		switch {
		case who == nil:
		case e.Kind == game.ValueEffect && IsCounter(e.Key):
			a.count(who, e.Key, max(who.Values[e.Key]+e.Delta, 0))
		case e.Kind == game.ValueEffect:
			a.Change(who, e.Key, e.Delta)
		case e.Kind == game.TagEffect:
			a.tag(who, e.Key, e.Delta, e.Private)
		case e.Kind == game.ItemEffect:
			a.Give(who, e.Key, e.Delta)
		case e.Kind == game.ChoiceEffect && slices.ContainsFunc(a.State.Choices, func(c game.Choice) bool { return c.ID == e.Key }):
			a.Withdraw(*e.Choice)
		}
	}
}

// KeepRoll makes this the actor's last roll, with what its mechanic needs to try it again.
func (a *Act) KeepRoll(numbers map[string]int, names map[string]string) {
	if last := a.LastRoll(); last != nil {
		a.Withdraw(*last)
	}
	a.recordChoice(game.Choice{
		ID: a.Source + "/last-roll", Kind: game.LastRollKind, ForGM: true, Private: a.Private,
		Actor: a.Ruling.Actor, Target: a.Ruling.Target, Move: a.Move.ID, Numbers: numbers, Names: names,
	}, +1)
}

// LastRoll returns what KeepRoll kept for the actor, or nil.
func (a *Act) LastRoll() *game.Choice {
	if i := slices.IndexFunc(a.State.LastRolls, func(c game.Choice) bool { return c.Actor == a.Ruling.Actor }); i >= 0 {
		return new(a.State.LastRolls[i])
	}
	return nil
}
