package percent_test

import (
	"testing"

	"arbiter/internal/testkit/scenario"
)

func TestScenarios(t *testing.T) { scenario.Run(t, "testdata/*.toml") }

func TestPage(t *testing.T) {
	scenario.Docs(t, "docs/rulebooks/percent.md", "percent", "docs/examples/percent.cast.toml")
}
