package tau_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/testkit/scenario"
)

const castPath = "docs/examples/tau.cast.toml"

func TestScenarios(t *testing.T) { scenario.Run(t, "testdata/*.toml") }

func TestDocs(t *testing.T) { scenario.Docs(t, "docs/rulebooks/tau.md", "tau", castPath) }

func rule(t testing.TB, book *adjudicate.Rulebook, state game.State, d game.Declaration, faces ...int) game.Verdict {
	t.Helper()
	verdict, err := book.Rule(game.Round{State: state, Declarations: []game.Declaration{d}, Dice: &dice.Table{Script: &dice.Script{Faces: faces}}})
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

var targets = map[string]string{
	"help": "Grak", "hinder": "Grak", "cover-ally": "Grak", "suppress": "Sentry", "seize": "Garrison",
	"assign-task": "Pathfinders", "attack-armor": "Chimera", "resupply": "Devilfish",
}

func TestOddsAgreeWithEnumeratingTheDice(t *testing.T) {
	book, state := scenario.Start(t, "tau", castPath)
	state.Actor("Мира").Values["hp"], state.Actor("Мира").Values["forward"] = 2, 2
	rolled := 0
	for _, move := range book.Describe().Moves {
		if len(move.Outcomes) == 0 {
			continue
		}
		rolled++
		for _, modifier := range []int{-4, 3} {
			text := fmt.Sprintf("%s; luck %+d", move.ID, modifier)
			if target := targets[move.ID]; target != "" {
				text += "; target: " + target
			}
			fell := map[string]float64{}
			for n := range 36 {
				verdict := rule(t, book, state, scenario.ByGM(game.ActionTag, "Mira", text), n/6+1, n%6+1)
				if len(verdict.Rulings) != 1 {
					t.Fatalf("%s: %+v", text, verdict.Problems)
				}
				fell[verdict.Rulings[0].Outcome.ID] += 1.0 / 36
			}
			sum := 0.0
			for _, odds := range rule(t, book, state, scenario.ByGM(game.OddsTag, "Mira", text)).Rulings[0].Odds {
				if sum += odds.P; math.Abs(odds.P-fell[odds.ID]) > 1e-12 {
					t.Errorf("%s: %s has odds of %v, and fell %v", text, odds.ID, odds.P, fell[odds.ID])
				}
			}
			if math.Abs(sum-1) > 1e-12 {
				t.Errorf("%s: the odds add up to %v", text, sum)
			}
		}
	}
	if rolled != 20 {
		t.Errorf("%d moves roll", rolled)
	}
}

func TestEveryNameMeansItsOwnMove(t *testing.T) {
	book, state := scenario.Start(t, "tau", castPath)
	for _, move := range book.Describe().Moves {
		for _, name := range slices.Concat(move.Aliases, []string{move.Name.RU, move.Name.EN}) {
			want := rule(t, book, state, scenario.ByGM(game.OddsTag, "Mira", move.ID))
			got := rule(t, book, state, scenario.ByGM(game.OddsTag, "Mira", name))
			if len(got.Rulings) != len(want.Rulings) || len(got.Rulings) == 1 && got.Rulings[0].Move.ID != move.ID ||
				len(got.Rulings) == 0 && got.Problems[0].Code != want.Problems[0].Code {
				t.Errorf("%q is not read as %s: %+v", name, move.ID, got)
			}
		}
	}
}

func TestTheDocsListEveryMoveAndSetting(t *testing.T) {
	book, _ := scenario.Start(t, "tau", castPath)
	page, err := os.ReadFile("../../../../docs/rulebooks/tau.md")
	if err != nil {
		t.Fatal(err)
	}
	plain, err := adjudicate.Parse("plain.toml", []byte(`name.en = "Plain"`))
	if err != nil {
		t.Fatal(err)
	}
	ids := func(d adjudicate.Description) (all []string) {
		for _, move := range d.Moves {
			all = append(all, move.ID)
		}
		for _, setting := range d.Settings {
			all = append(all, setting.ID)
		}
		return all
	}
	shared := ids(plain.Describe())
	for _, id := range ids(book.Describe()) {
		if !slices.Contains(shared, id) && !strings.Contains(string(page), "`"+id+"`") {
			t.Errorf("the docs lack %s", id)
		}
	}
}

func TestMistakesInHouseRules(t *testing.T) {
	for house, want := range map[string]string{
		"tau.growth.advance = 0":                                    "hx-limit",
		"tau.tiers.ful = 9":                                         "full",
		"[[move]]\nid = 'seize'\nstats = []":                        "stats",
		"[[move]]\nid = 'trauma'\noutcomes = []":                    "outcomes",
		"[[tau.people]]\nid = 'vespid'\nscavenges = ['tactics']":    "tactic",
		"[[tau.preset]]\nid = 'power'\nvalues = { armour = 3 }":     "armor",
		"tau.squads.upsets = [{ tag = 'shaken', unless = 'pros' }]": "pro",
	} {
		_, err := adjudicate.Parse("house.toml", []byte("extends = 'tau'\n"+house))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "house.toml") {
			t.Errorf("%s: want a mistake about %s, got %v", house, want, err)
		}
	}
}

func BenchmarkSeize(b *testing.B) {
	book, state := scenario.Start(b, "tau", castPath)
	d := scenario.ByGM(game.ActionTag, "Мира", "Добиться своего; оружие: пульс-карабин; цель: Гарнизон; выбор: А, Б-2")
	for b.Loop() {
		rule(b, book, state, d, 3, 3)
	}
}
