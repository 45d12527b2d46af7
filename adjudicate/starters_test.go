package adjudicate_test

import (
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/testkit/scenario"
)

var namesMechanic = regexp.MustCompile(`(?m)^mechanic *=`)

// forStarters runs a test for each built-in rulebook that has no Go of its own.
func forStarters(t *testing.T, test func(t *testing.T, name string)) {
	for _, name := range adjudicate.Names() {
		source, err := adjudicate.Source(name)
		if err != nil {
			t.Fatal(err)
		}
		if !namesMechanic.Match(source) {
			t.Run(name, func(t *testing.T) { test(t, name) })
		}
	}
}

func TestStarterPages(t *testing.T) {
	forStarters(t, func(t *testing.T, name string) {
		scenario.Docs(t, "docs/rulebooks/"+name+".md", name, "docs/examples/"+name+".cast.toml")
	})
}

func TestStarterScenarios(t *testing.T) {
	forStarters(t, func(t *testing.T, name string) { scenario.Run(t, "testdata/starters/"+name+"*.toml") })
}

// Each line of a starter's list, "Actor | action", is ruled on every way that its dice can fall.
func TestStarterOddsAgreeWithEveryFallOfTheDice(t *testing.T) {
	forStarters(t, func(t *testing.T, name string) {
		list, err := os.ReadFile("testdata/starters/" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		s, compared := openSample(t, name), 0
		for line := range strings.Lines(string(list)) {
			if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
				actor, text, _ := strings.Cut(line, "|")
				s.compareOdds(t, scenario.ByGM(game.ActionTag, strings.TrimSpace(actor), strings.TrimSpace(text)))
				compared++
			}
		}
		if compared == 0 {
			t.Error("the list has no tags")
		}
	})
}

func (s sample) compareOdds(t *testing.T, d game.Declaration) {
	const mostRulings = 25_000
	verdict := s.rule(t, s.round(d))
	if len(verdict.Problems) > 0 || len(verdict.Rulings) != 1 || len(verdict.Rulings[0].Odds) < 2 {
		t.Errorf("%s: want one ruling with odds and no problem, got %+v", d.Text, verdict)
		return
	}
	e := enumeration{sample: s, tb: t, left: mostRulings, share: map[string]float64{}}
	if e.walk(d, nil, 1); e.left < 0 {
		t.Errorf("%s: the dice fall in too many ways", d.Text)
		return
	}
	for _, o := range verdict.Rulings[0].Odds {
		if math.Abs(o.P-e.share[o.ID]) > 1e-9 {
			t.Errorf("%s: %s has odds of %v, and falls %v of the time", d.Text, o.ID, o.P, e.share[o.ID])
		}
	}
}
