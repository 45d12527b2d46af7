package main

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"arbiter/internal/testkit/needs"
)

// A label is part of what `try --json` should print, so both are compared as plain trees.
type tree = map[string]any

type unseenCase struct {
	Author, Post, Kind string
	Given              tree
	Rulings            []tree
	Suggestion         tree
	// Orders holds each unit's main order, and AnyStep one that must be among its steps.
	Orders  map[string]tree
	AnyStep map[string]tree `toml:"any_step"`
	// Inserted is the sentence of a breach.
	Inserted string
	// Problem is a code, or true for any.
	Problem any
}

type tried struct {
	Rulings, Suggestions, Orders []tree
	Problems                     []struct{ Code, Message string }
}

// These are the figures of docs/measurements.md. Whoever tunes on these sets must write new ones.
func TestReadingOnSetsNotTunedOn(t *testing.T) {
	got := map[string]int{}
	paths, _ := filepath.Glob(filepath.Join(needs.Root(t), "cmd", "arbiter", "testdata", "unseen", "*.toml"))
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, ".cast.toml") }) {
		var set struct {
			Rules, Cast string
			Case        []unseenCase
		}
		readTOML(t, path, &set)
		cast := filepath.Join(filepath.Dir(path), set.Cast+".cast.toml")
		if !strings.HasPrefix(set.Cast, "reading-") {
			cast = needs.Cases(t, set.Cast+".cast.toml")[0]
		}
		family, _, _ := strings.Cut(filepath.Base(path), "-")
		for _, c := range set.Case {
			var answer tried
			printed := arbiter(t, c.Post, "try", "--rules", set.Rules, "--cast", castWith(t, cast, c.Given), "--as", c.Author, "--seed", "1", "--json")
			if err := json.Unmarshal([]byte(printed.out), &answer); err != nil {
				t.Fatalf("%v: %+v", err, printed)
			}
			got[c.judge(family, answer)]++
		}
	}
	for _, verdict := range slices.Sorted(maps.Keys(got)) {
		t.Log(verdict, got[verdict])
	}
	for verdict, least := range map[string]int{
		"actions right": 110, "sheets right": 22, "conduct right": 40, "marked right": 36, "prose right": 7, "quiet right": 45,
		"orders right": 182,
	} {
		if got[verdict] < least {
			t.Errorf("%s: %d, and it was %d", verdict, got[verdict], least)
		}
	}
	for verdict, most := range map[string]int{"actions silent": 1, "sheets silent": 0, "orders silent": 4} {
		if got[verdict] > most {
			t.Errorf("%s: %d, and it was %d", verdict, got[verdict], most)
		}
	}
}

func (c unseenCase) judge(family string, got tried) string {
	isRight, otherwise := false, " wrong"
	switch family {
	case "conduct":
		for _, p := range got.Problems {
			ending := []rune(c.Inserted)
			isRight = isRight || p.Code == c.Problem && strings.Contains(p.Message, string(ending[max(len(ending)-22, 0):len(ending)-2]))
		}
	case "untagged":
		if family = c.Kind; c.Suggestion == nil || len(got.Suggestions) == 0 {
			isRight = c.Suggestion == nil && len(got.Suggestions) == 0
			break
		}
		want, first := maps.Clone(c.Suggestion), got.Suggestions[0]
		fair, _ := want["move"].([]any)
		delete(want, "move")
		isRight = slices.Contains(fair, first["move"]) && holds(first, want)
	default:
		isRight = slices.EqualFunc(got.Rulings, c.Rulings, func(got, want tree) bool { return holds(got, want) })
		if family == "orders" {
			isRight = c.isObeyed(got)
		}
		if len(got.Problems) == 0 {
			otherwise = " silent"
		}
	}
	if isRight {
		return family + " right"
	}
	return family + otherwise
}

func (c unseenCase) isObeyed(got tried) bool {
	for unit, want := range c.Orders {
		if i := slices.IndexFunc(got.Orders, func(step tree) bool { return step["unit"] == unit }); i < 0 || !holds(got.Orders[i], want) {
			return false
		}
	}
	for unit, want := range c.AnyStep {
		if !slices.ContainsFunc(got.Orders, func(step tree) bool { return step["unit"] == unit && step["silent"] == nil && holds(step, want) }) {
			return false
		}
	}
	for _, p := range got.Problems {
		if c.Problem == true || c.Problem == p.Code {
			return true
		}
	}
	return c.Problem == nil
}

// holds reports whether all that a label says is so.
func holds(got, want any) bool {
	switch want := want.(type) {
	case tree:
		fields, _ := got.(tree)
		return !slices.ContainsFunc(slices.Collect(maps.Keys(want)), func(key string) bool { return !holds(fields[key], want[key]) })
	case []any:
		list, _ := got.([]any)
		return !slices.ContainsFunc(want, func(one any) bool { return !slices.Contains(list, one) })
	case int64:
		return got == float64(want)
	case float64:
		n, ok := got.(float64)
		return ok && math.Abs(n-want) < 1e-4
	}
	return got == want
}

func readTOML(t *testing.T, path string, into any) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = toml.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// castWith returns a cast file in which some actors have other values.
func castWith(t *testing.T, path string, given tree) string {
	if given == nil {
		return path
	}
	var cast map[string][]tree
	readTOML(t, path, &cast)
	for _, actor := range cast["actor"] {
		values, _ := actor["values"].(tree)
		if more, ok := given[actor["name"].(string)].(tree); ok {
			actor["values"] = tree{}
			maps.Copy(actor["values"].(tree), values)
			maps.Copy(actor["values"].(tree), more)
		}
	}
	data, err := toml.Marshal(cast)
	path = filepath.Join(t.TempDir(), "cast.toml")
	if err != nil || os.WriteFile(path, data, 0o600) != nil {
		t.Fatal("the cast cannot be written: ", err)
	}
	return path
}
