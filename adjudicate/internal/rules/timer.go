package rules

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// Timers and limits are quiet values under these prefixes.
const (
	timer        = "turns:"
	privateTimer = "private-turns:"
	usedIn       = "used-"
)

// IsCounter reports whether a sheet's key is a timer, a limit or a clock, which nobody reads or types.
func IsCounter(key string) bool {
	family, _, isMember := strings.Cut(key, ":")
	families := []string{timer, privateTimer, clockSize, clockFilled}
	return isMember && (slices.Contains(families, family+":") || strings.HasPrefix(family, usedIn))
}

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

// Timed reports whether the actor's tag will run out by itself.
func Timed(who *game.Actor, tag string) bool {
	return who.Values[timer+tag]+who.Values[privateTimer+tag] > 0
}

// RunsOut reports whether a tag that everyone knows of will go when this turn ends.
func RunsOut(who *game.Actor, tag string) bool { return who.Values[timer+tag] == 1 }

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
func (a *Act) Used(who *game.Actor, thing string, period rulebook.Period) bool {
	return who.Values[usedIn+string(period)+":"+thing] > 0
}

// Use marks a thing as done until the period ends.
func (a *Act) Use(who *game.Actor, thing string, period rulebook.Period) {
	a.count(who, usedIn+string(period)+":"+thing, 1)
}

// End ends a period: the mechanics' clocks run, and then tags and limits run out.
// A scene takes its factors and timed tags with it; no clock ticks for it.
func (a *Act) End(period rulebook.Period) {
	a.endsTurn = true
	ended := []rulebook.Period{rulebook.Turn, rulebook.Scene, rulebook.Day}
	ended = ended[:slices.Index(ended, period)+1]
	for _, m := range a.System.Mechanics {
		hooks := map[rulebook.Period][]func(*Act){
			rulebook.Turn: {m.EndTurn}, rulebook.Scene: {m.NewScene}, rulebook.Day: {m.NewScene, m.NewDay},
		}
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
			if t != nil && (slices.Contains(ended, t.Lasts) || t.Scene && who == a.Scene() && period != rulebook.Turn) {
				a.RemoveTag(who, tag)
			}
		}
	}
}

func (a *Act) expireValues(who *game.Actor, ended []rulebook.Period) {
	sceneEnds := slices.Contains(ended, rulebook.Scene)
	for _, key := range rulebook.SortedKeys(who.Values) {
		family, member, _ := strings.Cut(key, ":")
		period, isLimit := strings.CutPrefix(family, usedIn)
		switch left := who.Values[key] - 1; {
		case isLimit && slices.Contains(ended, rulebook.Period(period)):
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
