package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"arbiter/internal/testkit/needs"
)

// A scenario rules on tags alone, so the cases on a post's prose go through the try command.
func TestConductCases(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(needs.Root(t), "cmd", "arbiter", "testdata", "conduct.toml"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Rules, Cast string
		Case        []struct {
			Name, Author, Post, Problem string
			NoProblem                   string `toml:"no_problem"`
		}
	}
	if err := toml.Unmarshal(data, &file); err != nil || file.Case == nil {
		t.Fatalf("no cases: %v", err)
	}
	cast := needs.Cases(t, file.Cast+".cast.toml")[0]
	for _, c := range file.Case {
		t.Run(c.Name, func(t *testing.T) {
			got := arbiter(t, c.Post, "try", "--rules", file.Rules, "--cast", cast, "--as", c.Author, "--json")
			var trial struct{ Problems []struct{ Code string } }
			if err := json.Unmarshal([]byte(got.out), &trial); err != nil {
				t.Fatalf("%v: %+v", err, got)
			}
			has := func(code string) bool { return slices.Contains(trial.Problems, struct{ Code string }{code}) }
			if c.Problem != "" && !has(c.Problem) || has(c.NoProblem) {
				t.Errorf("want %q and not %q, got %v", c.Problem, c.NoProblem, trial.Problems)
			}
		})
	}
}
