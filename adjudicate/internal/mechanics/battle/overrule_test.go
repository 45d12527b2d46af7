package battle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// drawUmpired returns a skirmish in which no enemies begin together, with any of the GM's results, sound or not.
func drawUmpired(t *rapid.T) game.Round {
	s := drawSkirmish(t)
	sector := rapid.Custom(func(t *rapid.T) string {
		return fmt.Sprintf("%c-%d", 'A'+rapid.IntRange(0, 4).Draw(t, "column"), rapid.IntRange(1, 4).Draw(t, "row"))
	})
	holders := map[string]string{}
	for i := range s.state.Actors {
		u := &s.state.Actors[i]
		if side, held := holders[u.Sector]; held && side != u.Side {
			u.Sector = fmt.Sprint("F-", i+1)
		}
		holders[u.Sector] = u.Side
		s.state.Scene.Tags = append(s.state.Scene.Tags, "mines:"+sector.Draw(t, "mines")+":"+u.Side)
	}
	s.state.Scene.Tags = slices.Compact(slices.Sorted(slices.Values(s.state.Scene.Tags)))
	r := s.round(s.inOrder(), 2)
	for _, u := range s.state.Actors {
		call := game.UnitCall{Sector: rapid.SampledFrom([]string{"", u.Sector, sector.Draw(t, "pin")}).Draw(t, "sector")}
		strength := u.Values["strength"]
		call.Loss = rapid.SampledFrom([]*int{nil, nil, new(0), new(strength / 3), new(strength)}).Draw(t, "loss")
		r.Battle.Overrule(u.Name, call)
	}
	return r
}

// checkUmpired tries a property on many more rounds than usual, since few of them crowd a unit.
func checkUmpired(t *testing.T, check func(*rapid.T, game.Round, game.Verdict)) {
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			r := drawUmpired(t)
			check(t, r, rule(t, r))
		}
	})
}

func says(u game.UnitResult, words string) bool {
	return slices.ContainsFunc(u.Notes, func(n game.UnitNote) bool { return strings.Contains(n.Text.In(msg.EN), words) })
}

func TestOverruledEnemiesNeverShareASector(t *testing.T) {
	checkUmpired(t, func(t *rapid.T, _ game.Round, verdict game.Verdict) {
		holders := map[string]game.UnitResult{}
		for _, u := range verdict.Battle.Units {
			if u.Strength.After == 0 {
				continue
			}
			if other, held := holders[u.To]; held && other.Side != u.Side {
				t.Fatalf("%s and %s share %s", u.Name, other.Name, u.To)
			}
			holders[u.To] = u
		}
	})
}

func TestWhatTheGMRulesIsWhatTheAccountSays(t *testing.T) {
	checkUmpired(t, func(t *rapid.T, r game.Round, verdict game.Verdict) {
		after := r.State.Clone()
		after.Apply(verdict.Effects()...)
		for _, u := range verdict.Battle.Units {
			call, sheet := r.Battle.Results[u.Name], after.Actor(u.Name)
			switch {
			case !u.Overruled || call.Loss == nil:
				checkUnit(t, u, *sheet)
			case u.Lost() != *call.Loss || u.Losses != nil || sheet.Values["strength"] != u.Strength.After:
				t.Fatalf("a loss of %d became %+v", *call.Loss, u)
			}
			isPinned := u.Overruled && call.Sector != "" && u.Strength.After > 0
			if isPinned && (u.To != call.Sector || says(u, "driven out") || says(u, "Fails to take")) {
				t.Fatalf("pinned to %s: %+v", call.Sector, u)
			}
			if u.Strength.After > 0 && says(u, "Takes ") && !says(u, "Takes "+u.To) {
				t.Fatalf("it is not where it says: %+v", u)
			}
		}
	})
}

func TestADestroyedUnitTakesNothing(t *testing.T) {
	checkUmpired(t, func(t *rapid.T, r game.Round, verdict game.Verdict) {
		for _, u := range verdict.Battle.Units {
			isDoomed := u.Overruled && cmp.Equal(r.Battle.Results[u.Name].Loss, &u.Strength.Before)
			if isDoomed && (says(u, "Takes ") || says(u, "Holds ") || !says(u, "Destroyed")) {
				t.Fatalf("%+v", u)
			}
		}
	})
	// Nor does it drive anyone out, however they fare.
	rapid.Check(t, func(t *rapid.T) {
		d := drawDuel(t)
		r := round(stateOf(d.attacker, d.defender), rapid.Int().Draw(t, "seed"), orders("red", "Alder - attack Birch"))
		pin := rapid.SampledFrom([]string{"", "D-5"}).Draw(t, "pin")
		r.Battle.Overrule("Alder", game.UnitCall{Loss: new(d.attacker.Values["strength"]), Sector: pin})
		if units := rule(t, r).Battle.Units; units[0].To != "D-4" || units[1].To != "D-5" {
			t.Fatalf("%+v", units)
		}
	})
}

func TestOverrulingRevealsNothingUnfound(t *testing.T) {
	checkUmpired(t, func(t *rapid.T, r game.Round, verdict game.Verdict) {
		units, shown := verdict.Battle.Units, published(t, verdict)
		for _, u := range units {
			if u.Hidden && strings.Contains(shown, u.Name) {
				t.Fatalf("%s is given away:\n%s", u.Name, shown)
			}
			if u.Overruled && r.Battle.Results[u.Name].Sector == u.From && says(u, "Runs onto mines") {
				t.Fatalf("it strikes mines where it stands: %+v", u)
			}
		}
		for _, m := range verdict.Battle.Mines {
			finds := func(u game.UnitResult) bool {
				return u.Side != m.Side && (says(u, "Uncovers") || !u.Hidden && says(u, "Runs onto mines in "+m.Sector))
			}
			if m.Found && !slices.ContainsFunc(units, finds) {
				t.Fatalf("nobody found the mines in %s", m.Sector)
			}
		}
	})
}

// luck lists each unit's first roll, by its label.
func luck(battle *game.Battle) map[string][]int {
	faces := map[string][]int{}
	for _, roll := range battle.Rolls {
		if strings.HasSuffix(roll.Label, "/luck") {
			faces[roll.Label] = roll.Faces
		}
	}
	return faces
}

func TestOverrulingChangesNoLuck(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawUmpired(t)
		overruled := luck(rule(t, r).Battle)
		r.Battle = game.BattleCalls{}
		battle := rule(t, r).Battle
		if diff := cmp.Diff(luck(battle), overruled); diff != "" || len(overruled) != len(battle.Units) {
			t.Fatal(len(overruled), diff)
		}
	})
}

func TestAPinnedUnitMeetsOnlyWhatLiesOnItsWay(t *testing.T) {
	state := stateOf(unit("Tanks", "red", "armor", "B-2", 100), unit("Wardens", "blue", "infantry", "B-6", 500))
	state.Scene.Tags = []string{"mines:C-2:blue", "mines:B-4:blue"}
	for pin, want := range map[string][]string{"": {"C-2"}, "B-2": nil, "A-1": nil, "B-6": {"B-4"}} {
		r := round(state, 1, orders("red", "Tanks - move to D-2"))
		r.Battle.Overrule("Tanks", game.UnitCall{Sector: pin})
		battle := rule(t, r).Battle
		var found []string
		for _, m := range battle.SeenBy(game.Everyone).Mines {
			found = append(found, m.Sector)
		}
		if !slices.Equal(found, want) || says(battle.Units[1], "driven out") != (pin == "B-6") {
			t.Errorf("pinned to %q it finds %v: %+v", pin, found, battle.Units)
		}
	}
}

func TestAFixedLossDecidesNerveAndGround(t *testing.T) {
	state := stateOf(unit("Foot", "red", "infantry", "D-4", 50), unit("Wardens", "blue", "infantry", "D-5", 100))
	r := round(state, 1, orders("red", "Foot - attack D-5"))
	if foot := rule(t, r).Battle.Units[0]; foot.To != "D-4" {
		t.Fatalf("by the rules: %+v", foot)
	}
	r.Battle.Results = map[string]game.UnitCall{"Foot": {Loss: new(2)}, "Wardens": {Loss: new(95)}}
	if units := rule(t, r).Battle.Units; units[0].To != "D-5" || len(units[0].Rolls) != 1 || len(units[1].Rolls) != 2 {
		t.Errorf("%+v", units)
	}
}

func TestAnEnemyWithNowhereToGoBreaksOut(t *testing.T) {
	state := stateOf(unit("Foot", "red", "infantry", "B-2", 50), unit("Wardens", "blue", "infantry", "A-1", 100),
		unit("Left", "red", "infantry", "A-2", 50), unit("Right", "red", "infantry", "B-1", 50), unit("Rear", "red", "infantry", "B-2", 50))
	r := round(state, 1)
	r.Battle.Overrule("Foot", game.UnitCall{Sector: "A-1"})
	if wardens := rule(t, r).Battle.Units[1]; wardens.To != "A-3" || !says(wardens, "no way out") {
		t.Errorf("%+v", wardens)
	}
}

func TestImpossibleCallsAreRefusedWithTheReason(t *testing.T) {
	state := stateOf(unit("Foot", "red", "infantry", "D-4", 50), unit("Wardens", "blue", "infantry", "D-5", 100))
	state.Places = []game.Place{{Name: "Lake", Sector: "A-1", Sectors: []string{"A-2"}, Tags: []string{"water"}}}
	state.Ground = &game.Ground{Width: 6, Height: 6}
	type results = map[string]game.UnitCall
	militia := &game.Actor{Name: "Militia", Tags: []string{"infantry"}}
	for want, calls := range map[string]game.BattleCalls{
		"cannot both end":    {Results: results{"Foot": {Sector: "E-5"}, "Wardens": {Sector: "e5"}}},
		"impassable":         {Results: results{"Foot": {Sector: "A-2"}}},
		"no sector “H-9”":    {Results: results{"Foot": {Sector: "H-9"}}},
		"from 0 to 10":       {Results: results{"Foot": {Morale: new(99)}}},
		"an enemy (Wardens)": {Events: []game.EventCall{{ID: "gm1", Side: "red", Sector: "D-5", Joiner: militia}}},
	} {
		r := round(state, 1)
		r.Battle = calls
		if got := rule(t, r).Problems; len(got) != 1 || got[0].Code != game.BadCall || !strings.Contains(got[0].Message.In(msg.EN), want) {
			t.Errorf("%s: %+v", want, got)
		}
	}
}

func TestAnySectorOfAPlaceCounts(t *testing.T) {
	wide := func(name string, tags ...string) game.Place {
		return game.Place{Name: name, Sector: "K-9", Sectors: []string{"D-5"}, Tags: tags}
	}
	state := stateOf(unit("Scouts", "red", "recon", "D-4", 50),
		unit("West", "blue", "infantry", "C-4", 50), unit("East", "blue", "infantry", "E-4", 50))
	state.Places = []game.Place{wide("Stores", "depot"), wide("Cave", game.Hidden)}
	r := round(state, 1, orders("red", "Scouts - scout D-4"))
	r.Battle.AddEvent(game.EventCall{Kind: "sabotage", Sector: "D-5"})
	verdict := rule(t, r)
	state.Apply(verdict.Effects()...)
	if says(verdict.Battle.Units[0], "cut off") || !state.Scene.Has("found:Cave") || !state.Scene.Has("destroyed:Stores") {
		t.Errorf("%+v\n%v", verdict.Battle.Units[0], state.Scene.Tags)
	}
}
