package common_test

import (
	"testing"

	"arbiter/internal/testkit/scenario"
)

func TestScenarios(t *testing.T) { scenario.Run(t, "testdata/*.toml") }

func TestNPCsPage(t *testing.T) {
	scenario.Docs(t, "docs/npcs.md", "d20", "docs/examples/ambush.cast.toml")
}
