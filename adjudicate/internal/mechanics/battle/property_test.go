package battle_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"arbiter/internal/game"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var (
	sides    = []string{"red", "blue", "green"}
	kinds    = []string{"infantry", "armor", "artillery", "air", "engineers", "recon"}
	terrains = []string{"river", "bridge", "water", "forest", "town", "road"}
	verbs    = []string{"move to", "attack", "attack", "counterattack", "defend", "support", "follow", "shell", "bomb", "mine", "scout", "blow up", "retreat to"}
	names    = strings.Fields("Alder Birch Cedar Dogwood Elm Ginkgo Hazel Juniper Kapok Larch")
)

// A skirmish is a small crowded field with a line of orders for each unit.
type skirmish struct {
	state game.State
	lines []string
	seed  int
}

func drawSkirmish(t *rapid.T) skirmish {
	sector := func() string {
		return fmt.Sprintf("%c-%d", 'A'+rapid.IntRange(0, 3).Draw(t, "column"), rapid.IntRange(1, 4).Draw(t, "row"))
	}
	one := func(of []string) string { return rapid.SampledFrom(of).Draw(t, "one") }
	present := names[:rapid.IntRange(2, len(names)).Draw(t, "units")]
	step := func() string { return one(verbs) + " " + one([]string{sector(), sector(), one(present)}) }
	s := skirmish{seed: rapid.Int().Draw(t, "seed")}
	for _, name := range present {
		u := unit(name, one(sides), one(kinds), sector(), rapid.IntRange(0, 150).Draw(t, "strength"))
		u.Values["morale"] = rapid.IntRange(0, 6).Draw(t, "morale")
		u.Tags = append(u.Tags, one([]string{"veteran", "veteran", game.Hidden}))
		s.state.Actors = append(s.state.Actors, u)
		s.lines = append(s.lines, name+" - "+step()+one([]string{"", ", then " + step()}))
	}
	for i := range rapid.IntRange(0, 4).Draw(t, "places") {
		s.state.Places = append(s.state.Places, game.Place{Name: fmt.Sprint("Spot", i), Sector: sector(), Tags: []string{one(terrains)}})
	}
	s.state.Scene.Tags = []string{"mines:" + sector() + ":" + one(sides)}
	return s
}

// round posts the lines in the given order, each player's in posts of up to perPost lines.
func (s skirmish) round(order []int, perPost int) game.Round {
	r := round(s.state, s.seed)
	for _, i := range order {
		side := s.state.Actors[i].Side
		if last := len(r.Declarations) - 1; last >= 0 && r.Declarations[last].Author.Name == side && strings.Count(r.Declarations[last].Text, "\n") < perPost-1 {
			r.Declarations[last].Text += "\n" + s.lines[i]
			continue
		}
		r.Declarations = append(r.Declarations, orders(side, s.lines[i]))
		r.Declarations[len(r.Declarations)-1].Source = fmt.Sprint("p", len(r.Declarations))
	}
	return r
}

func (s skirmish) inOrder() []int {
	order := make([]int, len(s.lines))
	for i := range order {
		order[i] = i
	}
	return order
}

func TestShufflingPostsAndLinesChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSkirmish(t)
		first := rule(t, s.round(s.inOrder(), 1)).Battle
		second := rule(t, s.round(rapid.Permutation(s.inOrder()).Draw(t, "order"), 3)).Battle
		first.Lines, second.Lines = nil, nil
		if diff := cmp.Diff(first, second); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestTheBooksBalanceOverSeveralRounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSkirmish(t)
		for range 3 {
			battle := rule(t, s.round(s.inOrder(), 2)).Battle
			after := s.state.Clone()
			after.Apply(battle.Effects...)
			for _, u := range battle.Units {
				checkUnit(t, u, *after.Actor(u.Name))
			}
			undone := after.Clone()
			undone.Apply(game.Reverse(battle.Effects)...)
			for i, actor := range undone.Actors {
				if was := s.state.Actors[i]; actor.Sector != was.Sector || actor.Values["strength"] != was.Values["strength"] || len(actor.Tags) != len(was.Tags) {
					t.Fatalf("undo left %+v of %+v", actor, was)
				}
			}
			s.state, s.seed = after, s.seed+1
		}
	})
}

func checkUnit(t *rapid.T, u game.UnitResult, sheet game.Actor) {
	if u.Strength.After < 0 || u.Strength.After > u.Strength.Before || u.Morale.After < 0 {
		t.Fatalf("%s: strength %v, morale %v", u.Name, u.Strength, u.Morale)
	}
	if sheet.Values["strength"] != u.Strength.After || sheet.Sector != u.To || sheet.Has(game.Hidden) != u.Hidden {
		t.Fatalf("the sheet %+v does not follow %+v", sheet, u)
	}
	lost := 0
	for _, loss := range u.Losses {
		product := float64(loss.Base)
		for _, f := range loss.Factors {
			product *= f.Times
		}
		if lost += loss.Amount; !loss.Capped && math.Abs(product-float64(loss.Amount)) > 0.5001 {
			t.Fatalf("%s: the terms of %+v give %v", u.Name, loss, product)
		}
	}
	if lost != u.Strength.Before-u.Strength.After {
		t.Fatalf("%s: losses of %d do not explain %v", u.Name, lost, u.Strength)
	}
}

func TestRingsOfOrdersEndWithEveryoneHolding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ring := names[:rapid.IntRange(2, len(names)).Draw(t, "units")]
		var state game.State
		var lines []string
		for i, name := range ring {
			state.Actors = append(state.Actors, unit(name, "red", "armor", fmt.Sprint("A-", 1+3*i), 50))
			lines = append(lines, name+" - "+rapid.SampledFrom([]string{"follow ", "support "}).Draw(t, "verb")+ring[(i+1)%len(ring)])
		}
		verdict := rule(t, round(state, 1, orders("red", lines...)))
		if len(verdict.Problems) != 1 || verdict.Problems[0].Code != "circular-orders" {
			t.Fatalf("problems: %v", verdict.Problems)
		}
		if slices.ContainsFunc(verdict.Battle.Units, func(u game.UnitResult) bool { return u.To != u.From }) {
			t.Fatalf("someone moved: %+v", verdict.Battle.Units)
		}
	})
}

// A duel is an attack on a neighbour, which may attack in turn.
type duel struct {
	attacker, defender game.Actor
	answer             string
}

func drawDuel(t *rapid.T) duel {
	ground := rapid.SampledFrom([]string{"infantry", "armor", "engineers", "recon"})
	strength := rapid.IntRange(20, 200)
	return duel{
		unit("Alder", "red", ground.Draw(t, "kind"), "D-4", strength.Draw(t, "strength")),
		unit("Birch", "blue", ground.Draw(t, "kind"), "D-5", strength.Draw(t, "strength")),
		rapid.SampledFrom([]string{"wait", "defend", "attack Alder"}).Draw(t, "answer"),
	}
}

const duelRuns = 400

// forecast returns the attacker's prospects and the defender's.
func (d duel) forecast(t *rapid.T, defenderFirst bool) (attacker, defender game.UnitForecast) {
	r := round(stateOf(d.attacker, d.defender), 1, orders(d.attacker.Side, "Alder - attack Birch"), orders(d.defender.Side, "Birch - "+d.answer))
	if defenderFirst {
		slices.Reverse(r.State.Actors)
		slices.Reverse(r.Declarations)
	}
	forecast, err := book(t).Forecast(r, duelRuns)
	if err != nil {
		t.Fatal(err)
	}
	if defenderFirst {
		slices.Reverse(forecast.Units)
	}
	return forecast.Units[0], forecast.Units[1]
}

// noise is four standard errors of the difference between two chances.
var noise = 4 * math.Sqrt(2*0.25/duelRuns)

func TestSwappingSidesMirrorsTheOdds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDuel(t)
		attacker, defender := d.forecast(t, false)
		d.attacker.Side, d.defender.Side = d.defender.Side, d.attacker.Side
		d.attacker.Players, d.defender.Players = d.defender.Players, d.attacker.Players
		d.attacker.Sector, d.defender.Sector = d.defender.Sector, d.attacker.Sector
		mirroredAttacker, mirroredDefender := d.forecast(t, true)
		for _, pair := range [][2]game.UnitForecast{{attacker, mirroredAttacker}, {defender, mirroredDefender}} {
			if math.Abs(pair[0].Chance-pair[1].Chance) > noise || math.Abs(pair[0].LossMean-pair[1].LossMean) > 0.1+0.04*pair[0].LossMean {
				t.Fatalf("%+v is mirrored by %+v", pair[0], pair[1])
			}
		}
	})
}

func TestStrengthAndTrenchesNeverHurt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDuel(t)
		attacker, defender := d.forecast(t, false)

		stronger := duel{d.attacker.Clone(), d.defender, d.answer}
		stronger.attacker.Values["strength"] += rapid.IntRange(20, 100).Draw(t, "more")
		if a, b := stronger.forecast(t, false); a.Chance < attacker.Chance-noise || a.LossMean > attacker.LossMean*1.04+0.1 && attacker.Destroyed == 0 || b.LossMean < defender.LossMean {
			t.Fatalf("more strength: %+v and %+v became %+v and %+v", attacker, defender, a, b)
		}

		dug := duel{d.attacker, d.defender.Clone(), d.answer}
		dug.defender.Values["dug-in"] = rapid.IntRange(1, 2).Draw(t, "trenches")
		if a, b := dug.forecast(t, false); b.Chance < defender.Chance-noise || b.LossMean > defender.LossMean || a.Chance > attacker.Chance+noise {
			t.Fatalf("trenches: %+v and %+v became %+v and %+v", attacker, defender, a, b)
		}
	})
}

func TestAForecastIgnoresTheKeyAndAgreesWithRealRounds(t *testing.T) {
	state := stateOf(unit("Alder", "red", "infantry", "D-4", 100), unit("Birch", "blue", "infantry", "D-5", 82))
	attack := orders("red", "Alder - attack Birch")
	forecast, err := book(t).Forecast(round(state, 1, attack), 2000)
	if err != nil {
		t.Fatal(err)
	}
	if other, _ := book(t).Forecast(round(state, 2, attack), 2000); !cmp.Equal(forecast, other) {
		t.Error("the forecast depends on the round's key")
	}
	taken := 0.0
	for seed := range duelRuns {
		if rule(t, round(state, seed, attack)).Battle.Units[0].To == "D-5" {
			taken++
		}
	}
	if chance := forecast.Units[0].Chance; chance < 0.2 || chance > 0.8 || math.Abs(chance-taken/duelRuns) > noise {
		t.Errorf("forecast %v, but the sector was taken in %v of real rounds", chance, taken/duelRuns)
	}
}
