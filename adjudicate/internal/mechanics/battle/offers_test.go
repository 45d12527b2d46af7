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

// acceptAll makes every split that the round offers, and meets every condition.
func acceptAll(r *game.Round, battle *game.Battle) {
	for _, line := range battle.Lines {
		for _, split := range line.Splits {
			r.Battle.SetSplit(line.Address(split.Unit), split.Parts)
		}
		for _, order := range line.Orders {
			if order.OnOffer() {
				r.Battle.SetTrigger(line.Trigger(order), true)
			}
		}
	}
}

func codes(problems []game.Problem) string {
	var all []string
	for _, p := range problems {
		all = append(all, p.Code)
	}
	return strings.Join(all, " ")
}

func twoSides() game.State {
	return stateOf(unit("Foot", "red", "infantry", "C-2", 100), unit("Wardens", "blue", "infantry", "K-9", 100))
}

func TestAConditionWaitsForTheGM(t *testing.T) {
	r := round(twoSides(), 1, orders("red", "Foot - if the beacon is lit, move to D-2", "Foot - defend"))
	waiting := rule(t, r)
	if codes(waiting.Problems) != "conditional-order" || !strings.Contains(waiting.Problems[0].Message.In(msg.EN), "the beacon is lit") {
		t.Fatalf("%+v", waiting.Problems)
	}
	if foot := waiting.Battle.Units[0]; foot.To != "C-2" || foot.DugIn != 1 {
		t.Errorf("waiting: %+v", foot)
	}

	acceptAll(&r, waiting.Battle)
	met := rule(t, r)
	if foot := met.Battle.Units[0]; foot.To != "D-2" || len(met.Problems) > 0 || !cmp.Equal(luck(waiting.Battle), luck(met.Battle)) {
		t.Errorf("met: %+v %+v", foot, met.Problems)
	}
	if forecast, _ := book(t).Forecast(r, 10); forecast.Units[0].Sector != "D-2" {
		t.Errorf("forecast: %+v", forecast)
	}

	r.Declarations[0].Text = strings.Replace(r.Declarations[0].Text, "D-2", "D-3", 1)
	if edited := rule(t, r); edited.Battle.Units[0].To != "C-2" || codes(edited.Problems) != "conditional-order" {
		t.Errorf("edited: %+v", edited.Battle.Units[0])
	}
}

func TestASecretConditionStaysSecret(t *testing.T) {
	const line = "Foot - if the beacon is lit, move to D-2"
	players, gms := round(twoSides(), 1, orders("red", line)), round(twoSides(), 1)
	players.Declarations[0].Private = true
	gms.Battle.Reword(game.Rewording{Was: line, Now: line})
	for _, r := range []game.Round{players, gms} {
		waiting := rule(t, r)
		acceptAll(&r, waiting.Battle)
		if shown := published(t, waiting) + published(t, rule(t, r)); strings.Contains(shown, "beacon") || !waiting.Problems[0].Private {
			t.Errorf("published:\n%s", shown)
		}
	}
}

func TestASplitGivesEachPartItsOrder(t *testing.T) {
	state := twoSides()
	state.Actors[0].Values["dug-in"], state.Actors[0].Values["morale"] = 2, 6
	state.Actors[0].Tags = append(state.Actors[0].Tags, game.Hidden)
	r := round(state, 1, orders("red", "Half of the Foot hold position, the rest move to D-2"))
	offered := rule(t, r)
	if codes(offered.Problems) != "detachment" || offered.Battle.Units[0].To != "C-2" {
		t.Fatalf("%+v %+v", offered.Problems, offered.Battle.Lines)
	}
	acceptAll(&r, offered.Battle)
	made := rule(t, r)
	state.Apply(made.Effects()...)
	foot, part := state.Actor("Foot"), state.Actor("Foot-2")
	if part == nil || foot.Sector != "D-2" || foot.Values["strength"] != 50 || len(made.Problems) > 0 {
		t.Fatalf("%+v %+v", state.Actors, made.Problems)
	}
	want := game.Actor{
		Name: "Foot-2", Kind: game.Unit, Players: []string{"red"}, Side: "red", Sector: "C-2", Tags: []string{"infantry", game.Hidden},
		Values: map[string]int{"strength": 50, "quality": 3, "morale": 6, "dug-in": 2}, DiceName: part.DiceName,
	}
	if diff := cmp.Diff(want, *part); diff != "" || strings.Contains(published(t, made), "Foot") {
		t.Error(diff, published(t, made))
	}

	r.State = twoSides()
	before := luck(rule(t, r).Battle)
	r.Battle.Splits[0].Parts = []game.Detachment{{Name: "Pickets", Strength: 7}}
	if after := luck(rule(t, r).Battle); !cmp.Equal(before, after) {
		t.Errorf("another name rolled %v in place of %v", after, before)
	}
}

func TestWhatAPartLeavesKeepsItsOwnOrder(t *testing.T) {
	r := round(twoSides(), 1, orders("red", "Foot - move to D-2", "A third of the Foot move to C-3"))
	acceptAll(&r, rule(t, r).Battle)
	if units := rule(t, r).Battle.Units; len(units) != 3 || units[0].To != "D-2" || units[0].Strength.After != 67 || units[2].To != "C-3" {
		t.Errorf("%+v", units)
	}
}

func TestAFoundPartDoesNotNameItsHiddenUnit(t *testing.T) {
	state := stateOf(unit("Foot", "red", "infantry", "C-2", 100), unit("Wardens", "blue", "infantry", "D-2", 100))
	state.Actors[0].Tags = append(state.Actors[0].Tags, game.Hidden)
	r := round(state, 1, orders("red", "Half of the Foot attack D-2"))
	acceptAll(&r, rule(t, r).Battle)
	r.Battle.Splits[0].Parts[0].Name = "Raiders"
	if shown := published(t, rule(t, r)); !strings.Contains(shown, "Raiders") || strings.Contains(shown, "Foot") {
		t.Errorf("published:\n%s", shown)
	}
}

func totalStrength(state game.State) (total int) {
	for _, u := range state.Actors {
		total += u.Values["strength"]
	}
	return total
}

func TestSplitsAndJoinsKeepTheTotalStrength(t *testing.T) {
	splits, joins := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		s := drawSkirmish(t)
		for i, u := range s.state.Actors {
			s.state.Actors[i].Tags[0] = "armor"
			s.lines[i] = fmt.Sprintf(rapid.SampledFrom([]string{
				"Half of %[1]s attack B-2, the rest move to C-3", "A third of %[1]s move to A-1", "Half of %[1]s join %[2]s",
				"%[1]s - join %[2]s", "%[1]s - join %[2]s", "%[1]s - attack %[2]s",
			}).Draw(t, "order"), u.Name, rapid.SampledFrom(s.state.Actors).Draw(t, "other").Name)
		}
		r := s.round(s.inOrder(), 2)
		offered := rule(t, r).Battle
		acceptAll(&r, offered)
		for _, split := range r.Battle.Splits {
			split.Parts[0].Strength += rapid.IntRange(-20, 20).Draw(t, "change")
		}
		battle := rule(t, r).Battle

		after, lost := s.state.Clone(), 0
		after.Apply(battle.Effects...)
		for _, u := range battle.Units {
			for _, loss := range u.Losses {
				lost += loss.Amount
			}
			if u.Into != "" {
				joins++
			}
		}
		splits += len(battle.Units) - len(offered.Units)
		if totalStrength(after)+lost != totalStrength(s.state) {
			t.Fatalf("%d became %d, with %d lost", totalStrength(s.state), totalStrength(after), lost)
		}
		for label, faces := range luck(offered) {
			if !slices.Equal(luck(battle)[label], faces) {
				t.Fatalf("%s was rolled again", label)
			}
		}
		if after.Apply(game.Reverse(battle.Effects)...); totalStrength(after) != totalStrength(s.state) || len(after.Actors) != len(s.state.Actors) {
			t.Fatalf("undo left %+v", after.Actors)
		}
	})
	if splits == 0 || joins == 0 {
		t.Errorf("only %d splits and %d joins were tried", splits, joins)
	}
}

func TestUnitsOfOneTypeJoin(t *testing.T) {
	state := stateOf(unit("Foot", "red", "infantry", "C-2", 75), unit("Militia", "red", "infantry", "C-3", 25), unit("Tanks", "red", "armor", "C-4", 30))
	state.Actors[1].Values["morale"] = 0
	verdict := rule(t, round(state, 1, orders("red", "Foot - join the Militia", "Militia - join the Foot", "Tanks - join the Foot")))
	state.Apply(verdict.Effects()...)
	foot := state.Actor("Foot")
	if state.Actor("Tanks").Sector != "C-2" || len(state.Actors) != 2 || foot.Values["strength"] != 100 || foot.Values["morale"] != 3 {
		t.Errorf("%+v %+v", verdict.Problems, state.Actors)
	}
	if shown := published(t, verdict); strings.Contains(strings.ToLower(shown), "destroyed") {
		t.Errorf("published:\n%s", shown)
	}
}

// A war is several rounds with standing orders.
type war struct {
	t     *testing.T
	state game.State
}

func (w *war) play(r game.Round) game.Verdict {
	w.t.Helper()
	rules, err := book(w.t).With(map[string]string{"standing-orders": "true"})
	if err != nil {
		w.t.Fatal(err)
	}
	verdict, err := rules.Rule(r)
	if err != nil {
		w.t.Fatal(err)
	}
	return verdict
}

// next plays a round in which blue waits, and applies it.
func (w *war) next(posts ...game.Declaration) game.Verdict {
	w.t.Helper()
	verdict := w.play(w.round(posts...))
	w.state.Apply(verdict.Effects()...)
	return verdict
}

func (w *war) round(posts ...game.Declaration) game.Round {
	return round(w.state.Clone(), 1, append(posts, orders("blue", "Wardens - wait"))...)
}

func (w *war) want(sector string, standing int) {
	w.t.Helper()
	if got := w.state.Actor("Foot").Sector; got != sector || len(w.state.StandingOrders) != standing {
		w.t.Fatalf("in %s with %+v", got, w.state.StandingOrders)
	}
}

func TestAStandingOrderLastsUntilItIsDone(t *testing.T) {
	w, secret := &war{t, twoSides()}, orders("red", "Foot - move to F-2")
	secret.Private = true
	w.next(secret)
	w.want("D-2", 1)
	second := w.next()
	w.want("E-2", 1)
	if shown := published(t, second); strings.Contains(shown, "F-2") || strings.Contains(shown, "earlier") {
		t.Errorf("published:\n%s", shown)
	}
	if !slices.Equal(second.Battle.Awaited, []string{"red"}) {
		t.Errorf("awaited: %v", second.Battle.Awaited)
	}
	last := w.next()
	w.want("F-2", 0)
	w.state.Apply(game.Reverse(last.Effects())...)
	w.want("E-2", 1)

	// With the setting off, it is dropped.
	w.state.Apply(rule(t, w.round()).Effects()...)
	w.want("E-2", 0)
}

func TestAStandingOrderIsReplacedOrCancelled(t *testing.T) {
	w := &war{t, twoSides()}
	w.next(orders("red", "Foot - move to H-2"))
	w.next(orders("red", "Foot - move to D-6"))
	w.next()
	w.want("D-4", 1)

	r := w.round()
	line := w.play(r).Battle.Lines[1]
	r.Battle.Reword(game.Rewording{Source: line.Source, Was: line.Text})
	byGM := &war{t, w.state.Clone()}
	byGM.state.Apply(w.play(r).Effects()...)
	byGM.want("D-4", 0)

	w.next(orders("red", "Foot - отставить"))
	w.want("D-4", 0)
}

func TestAConditionStaysOnOfferUnderStandingOrders(t *testing.T) {
	w := &war{t, twoSides()}
	w.next(orders("red", "Foot - defend", "Foot - if the beacon is lit, move to E-2"))
	if later := w.next(); len(later.Problems) > 0 || later.Battle.Units[0].DugIn != 2 {
		t.Errorf("%+v %+v", later.Problems, later.Battle.Units[0])
	}
	r := w.round()
	acceptAll(&r, w.play(r).Battle)
	w.state.Apply(w.play(r).Effects()...)
	w.want("D-2", 1)
	w.next()
	w.want("E-2", 0)
}

func TestAStandingTaskIsDoneOnce(t *testing.T) {
	w := &war{t, twoSides()}
	w.state.Actors[0].Tags = []string{"engineers"}
	w.next(orders("red", "Foot - mine F-2, then move to C-2"))
	w.want("D-2", 1)
	w.next()
	w.next()
	w.next()
	if w.want("C-2", 0); !w.state.Scene.Has("mines:F-2:red") {
		t.Errorf("scene: %v", w.state.Scene.Tags)
	}
}
