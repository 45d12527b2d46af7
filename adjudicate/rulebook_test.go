package adjudicate_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/scenario"
)

// sample is a rulebook with the cast of its page in the docs.
type sample struct {
	name  string
	book  *adjudicate.Rulebook
	state game.State
}

func openSample(tb testing.TB, name string) sample {
	tb.Helper()
	rules := name
	if !slices.Contains(adjudicate.Names(), name) {
		rules = "docs/examples/" + name + ".toml"
	}
	book, state := scenario.Start(tb, rules, "docs/examples/"+name+".cast.toml")
	return sample{name, book, state}
}

func everySample(tb testing.TB) (all []sample) {
	for _, name := range append(adjudicate.Names(), "lighthouse", "saltroad") {
		all = append(all, openSample(tb, name))
	}
	return all
}

func (s sample) round(declarations ...game.Declaration) game.Round {
	return game.Round{State: s.state, Declarations: declarations, Dice: &dice.Table{Round: 1, Key: dice.RoundKey([]byte(s.name), 1)}}
}

func (s sample) rule(tb testing.TB, round game.Round) game.Verdict {
	tb.Helper()
	verdict, err := s.book.Rule(round)
	if err != nil {
		tb.Fatal(err)
	}
	for _, p := range verdict.Problems {
		if p.Code == game.RuleFailed {
			tb.Fatalf("%+v: %s", round.Declarations, p.Message.EN)
		}
	}
	return verdict
}

func TestPreparingTwiceChangesNothing(t *testing.T) {
	for _, s := range everySample(t) {
		if again := s.book.Prepare(s.state.Cast); !reflect.DeepEqual(again, s.state.Cast) {
			t.Errorf("%s: %+v became %+v", s.name, s.state.Cast, again)
		}
	}
}

func TestACastMayUseRussianNames(t *testing.T) {
	cast := game.Cast{Actors: []game.Actor{{Name: "Туве", Kind: game.Character, Tags: []string{"Смотритель"}, Values: map[string]int{"Выдержка": 2, "тепло": 1}}}}
	got := openSample(t, "lighthouse").book.Prepare(cast).Actors[0]
	if !got.Has("keeper") || !reflect.DeepEqual(got.Values, map[string]int{"nerve": 2, "warmth": 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestEveryNameOfAMoveFindsIt(t *testing.T) {
	for _, s := range everySample(t) {
		for _, move := range s.book.Describe().Moves {
			if move.Name.RU == "" || move.Name.EN == "" {
				t.Errorf("%s: %s lacks a language", s.name, move.ID)
			}
			for _, name := range append([]string{move.ID, move.Name.RU, move.Name.EN}, move.Aliases...) {
				verdict := s.rule(t, s.round(scenario.ByGM(game.OddsTag, s.state.Actors[0].Name, name)))
				if slices.ContainsFunc(verdict.Problems, func(p game.Problem) bool { return p.Code == "unknown-move" || p.Code == "ambiguous-move" }) ||
					verdict.Rulings != nil && verdict.Rulings[0].Move.ID != move.ID {
					t.Errorf("%s: %q does not find %s: %+v", s.name, name, move.ID, verdict)
				}
			}
		}
	}
}

func TestEveryNameOfAFactorCountsIt(t *testing.T) {
	s := openSample(t, "percent")
	for _, clause := range s.book.Describe().Moves[0].Clauses {
		if clause.Group != "factors" {
			continue
		}
		for _, name := range []string{clause.Name.RU, clause.Name.EN} {
			verdict := s.rule(t, s.round(scenario.ByGM(game.OddsTag, "Мирра", "Бег; Сила; "+name)))
			if verdict.Rulings == nil || verdict.Rulings[0].Terms[1].ID != clause.ID {
				t.Errorf("%q is not counted as %s: %+v", name, clause.ID, verdict)
			}
		}
	}
}

func TestSettings(t *testing.T) {
	book := openSample(t, "percent").book
	value := func(book *adjudicate.Rulebook, id string) string {
		settings := book.Describe().Settings
		return settings[slices.IndexFunc(settings, func(s adjudicate.Setting) bool { return s.ID == id })].Value
	}
	changed, err := book.With(map[string]string{"roll": "HIGH", "skill-stats": "нет"})
	if err != nil || value(changed, "roll") != "high" || value(changed, "skill-stats") != "false" || value(book, "roll") != "low" {
		t.Errorf("the settings were not changed in the copy alone: %v", err)
	}
	for option, want := range map[string]string{"roll=sideways": "low, high, above", "rol=low": "It has: roll.", "skill-stats=maybe": "true, false"} {
		id, value, _ := strings.Cut(option, "=")
		if _, err := book.With(map[string]string{id: value}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", option, err, want)
		}
	}
}

func TestForumDiceCountOnlyWhereAllowed(t *testing.T) {
	s := openSample(t, "percent")
	d := scenario.ByGM(game.ActionTag, "Мирра", "Бег; Сила")
	d.ForumDice = []int{3}
	round := s.round(d)
	if r := s.rule(t, round).Rulings[0]; r.Rolls[0].By != dice.ByArbiter || r.Prompts == nil {
		t.Errorf("not allowed: %+v", r)
	}
	round.ForumDice = true
	if r := s.rule(t, round).Rulings[0]; r.Rolls[0].By != dice.ByForum || *r.Total != 3 {
		t.Errorf("allowed: %+v", r)
	}
}

func TestCorrectionsKeepTheDice(t *testing.T) {
	s := openSample(t, "saltroad")
	d := scenario.ByGM(game.ActionTag, "Zarina", "Test; Wits")
	want := s.rule(t, s.round(d)).Rolls()
	for _, d.Correction = range []game.Correction{
		{Off: []string{"wits"}}, {Outcome: "success"}, {Added: []game.Modifier{{Label: "heat", Value: -4}}},
		{Reading: &game.Reading{Kind: game.ActionTag, Actor: "Raider", Text: "Test; Might"}},
	} {
		if got := s.rule(t, s.round(d)).Rolls(); !reflect.DeepEqual(got, want) {
			t.Errorf("%+v rolled %v in place of %v", d.Correction, got, want)
		}
	}
}

func TestAScriptThatRunsOutIsAnError(t *testing.T) {
	s := openSample(t, "lighthouse")
	round := s.round(scenario.ByGM(game.ActionTag, "Ivo", "brave"))
	round.Dice.Script = &dice.Script{Faces: []int{3}}
	if _, err := s.book.Rule(round); !msg.Is(err, "dice.ran-out") {
		t.Errorf("got %v", err)
	}
}

func TestAnAccountWithTwoCharacters(t *testing.T) {
	s := openSample(t, "lighthouse")
	s.state.Actors[1].Players = []string{"marta"}
	d := scenario.ByGM(game.ActionTag, "", "brave")
	d.Author = game.Author{Name: "marta", Accounts: []string{"marta"}}
	if v := s.rule(t, s.round(d)); v.Rulings != nil || v.Problems[0].Code != "ambiguous-actor" || v.Problems[0].Suggestion.Actor != "Марта" {
		t.Errorf("with no mask: %+v", v)
	}
	d.Mask = "Ivo"
	if v := s.rule(t, s.round(d)); v.Rulings == nil || v.Rulings[0].Actor != "Иво" {
		t.Errorf("with a mask: %+v", v)
	}
}

func BenchmarkCheck(b *testing.B) {
	s := openSample(b, "percent")
	round := s.round(scenario.ByGM(game.ActionTag, "Orson", "Поднять мораль; Харизма ×2; навык Командование; давно командует +10; под обстрелом"))
	for b.Loop() {
		s.rule(b, round)
	}
}

// BenchmarkLongestTag rules a tag of the largest size, all of it to be puzzled over.
func BenchmarkLongestTag(b *testing.B) {
	s := openSample(b, "percent")
	round := s.round(scenario.ByGM(game.ActionTag, "Orson", "Бег; Сила; "+strings.Repeat("в лесу, ", 1200)))
	for b.Loop() {
		s.rule(b, round)
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := adjudicate.Parse("house", []byte(`extends = "tau"`)); err != nil {
			b.Fatal(err)
		}
	}
}
