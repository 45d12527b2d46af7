package battle_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
)

// published is everything that players are shown of a round.
func published(t fataler, verdict game.Verdict) string {
	seen := verdict.Battle.SeenBy(game.Everyone)
	data, err := json.Marshal(seen)
	if err != nil {
		t.Fatal(err)
	}
	reply := game.Reply{Lang: msg.EN, Verdict: verdict, Proof: &game.Proof{Round: 1}}
	return render.Markdown(reply, render.Dialect{}) + render.Map(seen, msg.EN) + strings.ReplaceAll(string(data), ",", ",\n")
}

func TestNoHiddenUnitIsEverNamed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSkirmish(t)
		verdict := rule(t, s.round(s.inOrder(), 2))
		shown := published(t, verdict)
		for _, u := range verdict.Battle.Units {
			if u.Hidden && (strings.Contains(shown, u.Name) || strings.Contains(shown, u.Rolls[0])) {
				t.Fatalf("%s is given away:\n%s", u.Name, shown)
			}
		}
	})
}

func TestSecretsLeaveNoTrace(t *testing.T) {
	plain := func() game.Round {
		state := stateOf(
			unit("Guns", "red", "artillery", "B-2", 40), unit("Foot", "red", "infantry", "C-2", 100),
			unit("Sappers", "blue", "engineers", "E-5", 30), unit("Wardens", "blue", "infantry", "F-5", 100),
		)
		return round(state, 1, orders("red", "Guns - shell D-4", "Foot - move to C-3"))
	}
	secretly := func(r *game.Round, lines ...string) {
		d := orders("blue", lines...)
		d.Private = true
		r.Declarations = append(r.Declarations, d)
	}
	hide := func(r *game.Round, sector string) {
		u := unit("Partisans", "blue", "infantry", sector, 50)
		u.Tags = append(u.Tags, game.Hidden)
		r.State.Actors = append(r.State.Actors, u)
	}
	want := published(t, rule(t, plain()))
	for name, change := range map[string]func(*game.Round){
		"a hidden unit under blind shellfire": func(r *game.Round) { hide(r, "D-4") },
		"a hidden unit on the march":          func(r *game.Round) { hide(r, "K-9"); secretly(r, "Partisans - move to K-8") },
		"an old minefield":                    func(r *game.Round) { r.State.Scene.Tags = []string{"mines:D-3:blue"} },
		"a minefield of the sheets": func(r *game.Round) {
			r.State.Places = []game.Place{{Name: "Trap", Sector: "H-8", Tags: []string{"mines"}}}
		},
		"mines laid in secret":               func(r *game.Round) { secretly(r, "Sappers - mine E-4") },
		"secret support that is not needed":  func(r *game.Round) { secretly(r, "Wardens - support the Sappers") },
		"secret scouting that finds nothing": func(r *game.Round) { secretly(r, "Wardens - scout G-6") },
	} {
		r := plain()
		change(&r)
		if diff := cmp.Diff(want, published(t, rule(t, r))); diff != "" {
			t.Errorf("%s shows:\n%s", name, diff)
		}
	}
}

func TestASecretOrderShowsOnlyItsResult(t *testing.T) {
	r := round(stateOf(unit("Foot", "red", "infantry", "C-2", 100), unit("Wardens", "blue", "infantry", "F-9", 100)), 1, orders("red", "Foot - attack H-2"))
	r.Declarations[0].Private = true
	verdict := rule(t, r)
	if shown := published(t, verdict); !strings.Contains(shown, "C-2 → D-2") || strings.Contains(shown, "H-2") || strings.Contains(shown, "attack") {
		t.Errorf("published:\n%s", shown)
	}
	messages := render.PrivateMessages(game.Reply{Lang: msg.EN, Verdict: verdict}, render.Dialect{})
	if len(messages) != 1 || messages[0].Actor != "red" || !strings.Contains(messages[0].Markdown, "H-2") {
		t.Errorf("messages: %+v", messages)
	}
}

func TestHiddenGunsHurtWithoutShowingThemselves(t *testing.T) {
	guns := unit("Mortars", "blue", "artillery", "F-5", 77)
	guns.Tags = append(guns.Tags, game.Hidden)
	state := stateOf(unit("Foot", "red", "infantry", "C-2", 1000), guns)
	first := rule(t, round(state, 1, orders("blue", "Mortars - shell Foot")))
	if shown := published(t, first); !strings.Contains(shown, "shellfire") || strings.Contains(shown, "strength 77") || strings.Contains(shown, "F-5") {
		t.Errorf("published:\n%s", shown)
	}
	// One private key serves the whole episode, so its labels must not repeat.
	state.Apply(first.Effects()...)
	second := rule(t, round(state, 1, orders("blue", "Mortars - shell Foot")))
	if a, b := first.Battle.Units[1].Rolls, second.Battle.Units[1].Rolls; slices.Equal(a, b) {
		t.Errorf("both rounds rolled %v", a)
	}
}
