package pools_test

import (
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/testkit/scenario"
)

const castPath = "docs/examples/hulk.cast.toml"

func TestScenarios(t *testing.T) { scenario.Run(t, "testdata/*.toml") }

func TestHouseRulesThatCannotWorkAreRefused(t *testing.T) {
	for house, says := range map[string]string{
		"[[move]]\nid = 'repair'\nneeds = []":             "item",
		"[[move]]\nid = 'craft'\noutcomes = []":           "outcomes",
		"[[clause]]\nid = 'item'\nkind = 'text'":          "line 4",
		"[[pools.drain]]\nid = 'poisoned'\nevery = 0":     "every",
		"[[pools.bar]]\nid = 'stunned'\nmoves = ['shot']": "shoot",
	} {
		if _, err := adjudicate.Parse("house.toml", []byte("extends = 'hulk'\n"+house)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: got %v, want a mention of %q", house, err, says)
		}
	}
}

func TestDocs(t *testing.T) {
	scenario.Docs(t, "docs/rulebooks/hulk.md", "hulk", castPath)
}
