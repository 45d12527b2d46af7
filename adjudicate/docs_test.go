package adjudicate_test

import (
	"testing"

	"arbiter/internal/testkit/scenario"
)

func TestHouseRulesPage(t *testing.T) {
	scenario.Docs(t, "docs/house-rules.md", "docs/examples/lighthouse.toml", "docs/examples/lighthouse.cast.toml")
}

func TestScenarios(t *testing.T) { scenario.Run(t, "testdata/*.toml") }

func TestRoundsPage(t *testing.T) {
	scenario.Docs(t, "docs/rounds.md", "d20", "docs/examples/d20.cast.toml")
}

func TestHouseDicePage(t *testing.T) {
	scenario.Docs(t, "docs/house-dice.md", "docs/examples/heist.toml", "docs/examples/heist.cast.toml")
}
