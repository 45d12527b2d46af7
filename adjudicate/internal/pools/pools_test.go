package pools_test

import (
	"testing"

	"arbiter/internal/scenario"
	"arbiter/internal/sharedtest"
)

func TestScenarios(t *testing.T) { scenario.Run(t, "testdata/*.toml") }

func TestSharedCases(t *testing.T) { scenario.Run(t, sharedtest.Path(t, "cases", "hulk.toml")) }

func TestDocs(t *testing.T) {
	scenario.Docs(t, "docs/rulebooks/hulk.md", "hulk", "docs/examples/hulk.cast.toml")
}
