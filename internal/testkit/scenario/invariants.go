package scenario

import (
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"

	"arbiter/adjudicate"
	"arbiter/internal/game"
)

// unfilled finds a text that a rulebook lacks, or a placeholder left as it was.
var unfilled = regexp.MustCompile(`⟨[^⟩]*⟩|\{[a-z_-]+(\|[^}]*)?\}|"(ru|en)":"[a-z]+\.[a-z-]+"`)

// Invariants lists the ways in which a verdict breaks what holds for every
// round. round makes the verdict's round anew, with unused dice.
func Invariants(book *adjudicate.Rulebook, round func() game.Round, verdict game.Verdict) []string {
	var f faults
	in := round()
	before := in.State.Clone()
	again, err := book.Rule(in)
	f.unless(err == nil && reflect.DeepEqual(again, verdict), "the same round was ruled differently twice (%v)", err)
	f.unless(sameState(before, in.State), "ruling changed the state that it was given")

	stored, err := json.Marshal(verdict)
	f.unless(err == nil, "the verdict cannot be stored: %v", err)
	f.unless(!unfilled.Match(stored), "a text is missing or unfilled: %s", unfilled.Find(stored))

	for _, p := range verdict.Problems {
		f.unless(p.Code != game.RuleFailed, "%s: %s", p.Source, p.Message.EN)
	}
	for _, r := range verdict.Rulings {
		sum := 0.0
		for _, o := range r.Odds {
			f.unless(o.P >= -1e-12, "%s: %s has odds of %v", r.Source, o.ID, o.P)
			sum += o.P
		}
		f.unless(r.Odds == nil || r.NoOdds || math.Abs(sum-1) < 1e-9, "%s: the odds add up to %v", r.Source, sum)
		f.unless(r.Kind != game.OddsTag && !r.Cancelled || r.Rolls == nil && r.Effects == nil, "%s rolled or changed something", r.Source)
		f.unless(!r.Private || len(game.Public(r.Effects)) == 0, "%s is private, and its effects are not", r.Source)
	}

	after := before.Clone()
	after.Apply(verdict.Effects()...)
	after.Apply(game.Reverse(verdict.Effects())...)
	f.unless(sameState(before, after), "undo left\n%+v\nin place of\n%+v", after, before)
	return f
}

// sameState ignores the order of tags, items and choices, and values of zero.
func sameState(a, b game.State) bool {
	ids := func(choices []game.Choice) (all []string) {
		for _, c := range choices {
			all = append(all, c.ID)
		}
		return all
	}
	return slices.EqualFunc(a.Actors, b.Actors, sameActor) && sameActor(a.Scene, b.Scene) && sameSet(ids(a.Choices), ids(b.Choices))
}

func sameActor(a, b game.Actor) bool {
	a, b = a.Clone(), b.Clone()
	for _, values := range []map[string]int{a.Values, b.Values} {
		maps.DeleteFunc(values, func(_ string, n int) bool { return n == 0 })
	}
	return a.Name == b.Name && a.Sector == b.Sector && sameSet(a.Tags, b.Tags) &&
		sameSet(a.Items, b.Items) && maps.Equal(a.Values, b.Values)
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
