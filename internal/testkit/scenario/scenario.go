// Package scenario runs rule cases, from TOML files and from the examples in
// the docs, as tests. docs/scenarios.md describes both formats.
package scenario

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/ingest"
	"arbiter/internal/castfile"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/textfile"
)

type rawTOML = map[string]any

// suite is a scenario file. Its paths start from its own folder.
type suite struct {
	// Rules is a built-in rulebook's name or a file. Cast names NAME.cast.toml.
	Rules string
	Cast  string
	Case  []testCase
}

type testCase struct {
	Name string
	// House is a rulebook file's text, used in place of the suite's rules.
	House   string
	Options rawTOML
	// Given sets values, and adds "tags" and "items", by actor; Scene does so for the scene.
	Given map[string]rawTOML
	Scene rawTOML
	Seed  any
	step
	// Then holds later rounds, each played after approving the one before.
	Then []step
}

// step is one round: a post, and what must come of it.
type step struct {
	Post string
	// Author is an account; the GM if left out, or a guest if Guest is set.
	Author string
	Guest  bool
	Mask   string
	// Posts are more posts of the round. Tag 2 of post 3 of a case has the source "p3.2".
	Posts []struct{ Author, Post string }
	// Dice must all be used.
	Dice []int
	// Correct holds a game.Correction by source, and Battle the game.BattleCalls, under their JSON names.
	Correct map[string]rawTOML
	Battle  rawTOML
	EndTurn bool `toml:"end_turn"`

	// Rulings and Orders are compared with the public JSON, in the keys written.
	Rulings []rawTOML
	Orders  rawTOML
	// After gives values, "sector", and the tags or items that it "has" or "lacks", by actor or "scene".
	After   map[string]rawTOML
	Refused bool
	// Problem is true, false or a code. Suggestion is the text of a suggested reading.
	Problem    any
	NoProblem  string `toml:"no_problem"`
	Suggestion string
	// Pending is how many choices are left waiting.
	Pending *int
	// Says and NeverSays are looked for in the public reply, in either language.
	Says      []string
	NeverSays []string `toml:"never_says"`
}

// Run runs the cases of every file that the pattern matches, bar casts and rulebooks.
func Run(t *testing.T, pattern string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scenarios match %s: %v", pattern, err)
	}
	for _, path := range paths {
		if strings.HasSuffix(path, ".cast.toml") || strings.HasSuffix(path, ".rules.toml") {
			continue
		}
		var s suite
		must(textfile.TOML(path, read(t, path), &s))(t)
		if len(s.Case) == 0 {
			t.Errorf("%s has no cases", path)
		}
		folder := filepath.Dir(path)
		book, cast := openRules(t, folder, s.Rules), openCast(t, filepath.Join(folder, s.Cast+".cast.toml"))
		for _, c := range s.Case {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".toml")+"/"+c.Name, func(t *testing.T) { c.run(t, book, cast) })
		}
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func read(tb testing.TB, path string) []byte { return must(os.ReadFile(path))(tb) }

func openRules(tb testing.TB, folder, rules string) *adjudicate.Rulebook {
	if strings.HasSuffix(rules, ".toml") {
		return must(adjudicate.Parse(rules, read(tb, filepath.Join(folder, rules))))(tb)
	}
	return must(adjudicate.Builtin(rules))(tb)
}

func openCast(tb testing.TB, path string) game.Cast {
	return must(castfile.Parse(path, read(tb, path)))(tb)
}

func (c testCase) run(t *testing.T, book *adjudicate.Rulebook, cast game.Cast) {
	if c.House != "" {
		book = must(adjudicate.Parse("house", []byte(c.House)))(t)
	}
	options := map[string]string{}
	for id, value := range c.Options {
		options[id] = fmt.Sprint(value)
	}
	book = must(book.With(options))(t)
	cast = cast.Clone()
	for name, given := range c.Given {
		if cast.Actor(name) == nil {
			t.Fatalf("given: the cast has no %s", name)
		}
		give(t, cast.Actor(name), given)
	}
	state := game.State{Cast: book.Prepare(cast)}
	give(t, &state.Scene, c.Scene)
	seed, posts := []byte(fmt.Sprint(cmp.Or[any](c.Seed, 1))), 0
	for i, s := range append([]step{c.step}, c.Then...) {
		round := func() game.Round { return s.round(t, state, seed, i+1, posts) }
		verdict := must(book.Rule(round()))(t)
		for _, fault := range append(s.faults(state, verdict), Invariants(book, round, verdict)...) {
			t.Errorf("round %d: %s", i+1, fault)
		}
		state = state.Clone()
		state.Apply(verdict.Effects()...)
		posts += 1 + len(s.Posts)
	}
}

func give(tb testing.TB, actor *game.Actor, given rawTOML) {
	for key, value := range given {
		switch key {
		case "tags":
			actor.Tags = append(actor.Tags, recast[[]string](tb, value)...)
		case "items":
			actor.Items = append(actor.Items, recast[[]string](tb, value)...)
		case "sector":
			actor.Sector = recast[string](tb, value)
		default:
			if actor.Values == nil {
				actor.Values = map[string]int{}
			}
			actor.Values[key] = recast[int](tb, value)
		}
	}
}

// recast gives loose TOML a type, by way of JSON.
func recast[T any](tb testing.TB, value any) (typed T) {
	decoder := json.NewDecoder(bytes.NewReader(must(json.Marshal(value))(tb)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&typed); err != nil {
		tb.Fatal(err)
	}
	return typed
}

func (s step) round(tb testing.TB, state game.State, seed []byte, number, postsBefore int) game.Round {
	round := game.Round{
		State: state, EndsTurn: s.EndTurn, Battle: recast[game.BattleCalls](tb, s.Battle),
		Dice: &dice.Table{Round: number, Key: dice.RoundKey(seed, number), PrivateKey: dice.PrivateKey(seed)},
	}
	if s.Dice != nil {
		round.Dice.Script = &dice.Script{Faces: s.Dice}
	}
	corrected := 0
	for i, p := range append([]struct{ Author, Post string }{{s.Author, s.Post}}, s.Posts...) {
		id := strconv.Itoa(postsBefore + i + 1)
		author := game.Author{Name: cmp.Or(p.Author, "GM"), GM: p.Author == ""}
		if p.Author != "" && !s.Guest {
			author.Accounts = []string{p.Author}
		}
		for slot, tag := range ingest.Tags(post.FromBBCode(p.Post), nil) {
			tag.Mask = cmp.Or(s.Mask, tag.Mask)
			d := game.Declaration{Tag: tag, Source: "p" + id + "." + strconv.Itoa(slot+1), Post: id, Author: author}
			if correction, ok := s.Correct[d.Source]; ok {
				d.Correction = recast[game.Correction](tb, correction)
				corrected++
			}
			round.Declarations = append(round.Declarations, d)
		}
	}
	if corrected != len(s.Correct) {
		tb.Fatalf("a correction in %v names no tag of the round", s.Correct)
	}
	return round
}
