package rules

import (
	"slices"
	"strings"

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
	low, high := -MaxNumber, MaxNumber
	v := a.Book.Value(who.Kind, key)
	if v != nil {
		low, high = bounds(v.Min, v.Max)
		if ceiling, ok := who.Values[v.MaxFrom]; ok {
			high = min(high, ceiling)
		}
	}
	delta = min(max(before+delta, min(low, before)), max(high, before)) - before
	if delta != 0 {
		a.record(who, game.Effect{
			Kind: game.ValueEffect, Key: key, Delta: delta, Before: before, Fresh: !had,
			Label: a.Book.ValueLabel(who.Kind, key), Quiet: v != nil && v.Quiet,
		})
	}
	return delta
}

// Set is Change to a given number.
func (a *Act) Set(who *game.Actor, key string, value int) int {
	return a.Change(who, key, value-who.Values[key])
}

// Adjust is Change from outside the book's mechanic, which is told of it.
func (a *Act) Adjust(who *game.Actor, key string, delta int) int {
	before := who.Values[key]
	if delta = a.Change(who, key, delta); delta != 0 {
		for _, m := range a.Book.mechanics {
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
	a.record(who, game.Effect{Kind: game.TagEffect, Key: tag, Delta: delta, Label: a.Book.TagLabel(tag), Quiet: t != nil && t.Quiet, Private: private})
	return true
}

// Timers and limits are quiet values under these prefixes.
const (
	timer        = "turns:"
	privateTimer = "private-turns:"
	usedIn       = "used-"
)

// AddTagFor gives a tag that runs out when the turn has ended so many times: 1
// is this turn, 2 to the end of the next. It never shortens a tag already there.
func (a *Act) AddTagFor(who *game.Actor, tag string, turns int) bool {
	left := max(who.Values[timer+tag], who.Values[privateTimer+tag])
	if turns <= left || who.Has(tag) && left == 0 {
		return false
	}
	key := timer + tag
	if a.Private && !who.Has(tag) || who.Values[privateTimer+tag] > 0 {
		key = privateTimer + tag
	}
	a.count(who, key, turns)
	return a.tag(who, tag, +1, false)
}

func (a *Act) stopTimer(who *game.Actor, tag string) {
	a.count(who, timer+tag, 0)
	a.count(who, privateTimer+tag, 0)
}

// count sets a counter, which leaves the sheet at 0.
func (a *Act) count(who *game.Actor, key string, to int) {
	if before := who.Values[key]; before != to {
		a.record(who, game.Effect{
			Kind: game.ValueEffect, Key: key, Delta: to - before, Before: before,
			Fresh: true, Quiet: true, Private: strings.HasPrefix(key, privateTimer),
		})
	}
}

// Used reports whether Use has marked the thing in the current period.
func (a *Act) Used(who *game.Actor, thing string, period Period) bool {
	return who.Values[usedIn+string(period)+":"+thing] > 0
}

// Use marks a thing as done until the period ends.
func (a *Act) Use(who *game.Actor, thing string, period Period) {
	a.count(who, usedIn+string(period)+":"+thing, 1)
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
func (a *Act) Join(actor game.Actor) {
	a.Book.PrepareActor(&actor)
	a.record(&actor, game.Effect{Kind: game.JoinEffect, Delta: +1, Joiner: &actor, Label: msg.Raw(actor.Name)})
}

// Everyone lists the actors of the episode, in the cast's order.
func (a *Act) Everyone() []*game.Actor {
	all := make([]*game.Actor, len(a.State.Actors))
	for i := range all {
		all[i] = &a.State.Actors[i]
	}
	return all
}

// End ends a period: the mechanics' clocks run, and then tags and limits run out.
// A scene takes its factors and timed tags with it; no clock ticks for it.
func (a *Act) End(period Period) {
	a.endsTurn = true
	ended := []Period{Turn, Scene, Day}
	ended = ended[:slices.Index(ended, period)+1]
	for _, m := range a.Book.mechanics {
		hooks := map[Period][]func(*Act){Turn: {m.EndTurn}, Scene: {m.NewScene}, Day: {m.NewScene, m.NewDay}}
		for _, hook := range hooks[period] {
			if hook != nil {
				hook(a)
			}
		}
	}
	for _, who := range append(a.Everyone(), a.Scene()) {
		a.expireValues(who, ended)
		for _, tag := range slices.Clone(who.Tags) {
			t := a.Book.Tag(tag)
			if t != nil && (slices.Contains(ended, t.Lasts) || t.Scene && who == a.Scene() && period != Turn) {
				a.RemoveTag(who, tag)
			}
		}
	}
}

func (a *Act) expireValues(who *game.Actor, ended []Period) {
	sceneEnds := slices.Contains(ended, Scene)
	for _, key := range SortedKeys(who.Values) {
		family, member, _ := strings.Cut(key, ":")
		period, isLimit := strings.CutPrefix(family, usedIn)
		switch left := who.Values[key] - 1; {
		case isLimit && slices.Contains(ended, Period(period)):
			a.count(who, key, 0)
		case family+":" == StandingModifier && sceneEnds && who == a.Scene():
			a.Set(who, key, 0)
		case family+":" != timer && family+":" != privateTimer || left < 0:
		case left > 0 && !sceneEnds:
			a.count(who, key, left)
		default:
			a.count(who, key, 0)
			a.tag(who, member, -1, family+":" == privateTimer)
		}
	}
}
