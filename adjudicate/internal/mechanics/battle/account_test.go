package battle_test

import (
	"slices"
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func hidden(a game.Actor) game.Actor {
	a.Tags = append(a.Tags, game.Hidden)
	return a
}

func TestAnOverruledSectorKeepsTheAttack(t *testing.T) {
	for start, pins := range map[string][]string{"C-3": {"C-3", "C-1", "C-5", "A-3"}, "C-2": {"C-2", "C-1", "C-6"}} {
		for _, pin := range pins {
			state := stateOf(unit("Tanks", "red", "armor", start, 100), unit("Wardens", "blue", "infantry", "C-4", 40),
				hidden(unit("Lurkers", "blue", "infantry", "C-4", 20)))
			state.Scene.Tags = []string{"mines:C-4:blue"}
			r := round(state, 1, orders("red", "Tanks - attack Wardens"))
			r.Battle.Overrule("Tanks", game.UnitCall{Sector: pin})
			battle := rule(t, r).Battle
			tanks, wardens, passes := battle.Units[0], battle.Units[1], pin == "C-5" || pin == "C-6"
			if tanks.To != pin || tanks.Lost() == 0 || wardens.Lost() == 0 || wardens.To != "C-4" || tanks.Steps[0].Forgone {
				t.Errorf("from %s to %s: %+v", start, pin, battle.Units)
			}
			if battle.Mines[0].Found != passes || battle.Units[2].Hidden == passes || says(tanks, "Attacks C-4") == passes {
				t.Errorf("from %s to %s it finds %+v: %+v", start, pin, battle.Mines, battle.Units)
			}
		}
	}
}

func TestAnAttackOutOfReachOfAnOverruledUnitIsForgone(t *testing.T) {
	state := stateOf(unit("Foot", "red", "infantry", "C-1", 100), unit("Wardens", "blue", "infantry", "C-6", 40))
	r := round(state, 1, orders("red", "Foot - attack Wardens"))
	r.Battle.Overrule("Foot", game.UnitCall{Sector: "C-1"})
	if units := rule(t, r).Battle.Units; !units[0].Steps[0].Forgone || units[1].Lost() != 0 {
		t.Errorf("%+v", units)
	}
}

func TestFireOnASectorIsSharedByStrength(t *testing.T) {
	shell := func(targets ...game.Actor) []game.UnitResult {
		state := stateOf(append(targets, unit("Guns", "red", "artillery", "A-1", 120))...)
		return rule(t, round(state, 1, orders("red", "Guns - shell C-4"))).Battle.Units
	}
	whole, large, small := unit("Foot", "blue", "infantry", "C-4", 100), unit("Foot", "blue", "infantry", "C-4", 75),
		unit("Rest", "blue", "infantry", "C-4", 25)
	alone, parts := shell(whole)[0], shell(large, small)
	if gap := parts[0].Lost() + parts[1].Lost() - alone.Lost(); gap < -1 || gap > 1 {
		t.Errorf("%+v became %+v", alone, parts)
	}
	if !slices.Contains(parts[0].Losses[0].Factors, game.Factor{Label: msg.T("wargame.share"), Times: 0.75}) {
		t.Errorf("the share is not shown: %+v", parts[0].Losses)
	}
	if beside := shell(whole, hidden(small)); beside[0].Lost() != alone.Lost() || beside[1].Lost() == 0 {
		t.Errorf("the share gives a hidden unit away, or spares it: %+v", beside)
	}
}

func TestFireNamesItsTarget(t *testing.T) {
	state := stateOf(unit("Guns", "red", "artillery", "A-1", 50), unit("Foot", "blue", "infantry", "C-4", 50))
	if guns := rule(t, round(state, 1, orders("red", "Guns - shell Foot"))).Battle.Units[0]; !says(guns, "Shoots at Foot") {
		t.Errorf("%+v", guns)
	}
}

func TestAConditionWaitsAndSaysWhatItWouldDrop(t *testing.T) {
	state := stateOf(unit("Tanks", "red", "armor", "C-3", 100), unit("Wardens", "blue", "infantry", "C-4", 40))
	r := round(state, 1, orders("red", "Tanks - attack Wardens", "Tanks - if the bridge falls, retreat to C-1"))
	battle := rule(t, r).Battle
	line := battle.Lines[1]
	if got := line.Orders[0].DropsText().In(msg.EN); !says(battle.Units[0], "waits on") || !strings.Contains(got, "overrule its sector") {
		t.Errorf("%q: %+v", got, battle.Units[0])
	}
	r.Battle.SetTrigger(line.Trigger(line.Orders[0]), true)
	if got := rule(t, r).Battle.Lines[1].Orders[0].DropsText().In(msg.EN); !strings.Contains(got, "replaced the order “attack: Wardens") {
		t.Errorf("carried out: %q", got)
	}
}

func TestAnEventSaysWhatItDestroyedAndWhomItBefell(t *testing.T) {
	state := stateOf(unit("Foot", "red", "infantry", "C-3", 50), hidden(unit("Lurkers", "red", "infantry", "D-3", 50)))
	state.Places = []game.Place{{Name: "Old Bridge", Sector: "D-4", Tags: []string{"bridge"}}}
	r := round(state, 1)
	r.Battle.AddEvent(game.EventCall{Kind: "sabotage", Sector: "D-4"})
	battle := rule(t, r).Battle
	got := battle.Events[len(battle.Events)-1].Text.In(msg.EN)
	if !strings.HasSuffix(got, "Destroyed: Old Bridge (D-4). It befalls Foot.") || !says(battle.Units[0], "Shortage 0 → 1") {
		t.Errorf("%q: %+v", got, battle.Units[0])
	}
}

func TestAScoutRuledDestroyedStillScouts(t *testing.T) {
	state := stateOf(unit("Scouts", "red", "recon", "C-3", 20), hidden(unit("Lurkers", "blue", "infantry", "C-5", 50)))
	r := round(state, 1, orders("red", "Scouts - scout C-5"))
	r.Battle.Overrule("Scouts", game.UnitCall{Loss: new(20)})
	verdict := rule(t, r)
	if units := verdict.Battle.Units; units[1].Hidden || !says(units[0], "Destroyed") || says(units[0], "20") {
		t.Errorf("%+v", units)
	}
}

func TestShipsDigNoTrenches(t *testing.T) {
	for kind, want := range map[string]int{"infantry": 1, "cruiser": 0, "corvette": 0} {
		if u := rule(t, round(stateOf(unit("Alder", "red", kind, "C-3", 50)), 1, orders("red", "Alder - defend"))).Battle.Units[0]; u.DugIn != want {
			t.Errorf("%s: %+v", kind, u)
		}
	}
}

func TestAnImpassableGoalIsNotCalledFar(t *testing.T) {
	state := stateOf(unit("Foot", "red", "infantry", "C-3", 50))
	state.Places = []game.Place{{Name: "Lake", Sector: "C-4", Tags: []string{"water"}}}
	if u := rule(t, round(state, 1, orders("red", "Foot - move to C-4"))).Battle.Units[0]; !says(u, "no way into C-4") {
		t.Errorf("%+v", u)
	}
}
