package battle_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/testkit/scenario"
)

func TestScenarios(t *testing.T) { scenario.Run(t, "testdata/*.toml") }

func TestWordings(t *testing.T) {
	data, err := os.ReadFile("testdata/wordings.txt")
	if err != nil {
		t.Fatal(err)
	}
	river, valley := riverState(t), stateIn(t, "testdata/valley.cast.toml")
	states := map[string]game.State{"Varnsky": river, "Renna": river, "Orlov": valley, "Grey": valley}
	for row := range strings.Lines(string(data)) {
		if strings.HasPrefix(row, "#") {
			continue
		}
		cells := strings.Split(strings.TrimSpace(row), " | ")
		if got := reading(rule(t, round(states[cells[0]], 1, orders(cells[0], cells[1])))); got != cells[2] {
			t.Errorf("%s\n\t got %s\n\twant %s", cells[1], got, cells[2])
		}
	}
}

// reading words a verdict as testdata/wordings.txt does.
func reading(verdict game.Verdict) string {
	last := func(name string) string { return strings.Trim(name[strings.LastIndex(name, " ")+1:], `"«»`) }
	var read []string
	waits := false
	for _, line := range verdict.Battle.Lines {
		for _, order := range line.Orders {
			main := order.Steps[0]
			text := strings.Join(strings.Fields(last(order.Unit)+" "+main.Move.ID+" "+last(main.Target)+" "+main.Sector), " ")
			if order.Condition != "" {
				text += " (" + order.Condition + ")"
			} else if order.Waiting {
				text += " (part)"
			}
			read, waits = append(read, text), waits || order.Waiting
		}
	}
	text := strings.Join(read, ", ")
	for _, p := range verdict.Problems {
		if !waits || p.Code != "conditional-order" && p.Code != "detachment" {
			text += " ! " + p.Code
		}
	}
	return strings.TrimSpace(text)
}

func TestNamesThatLookLikeOtherWords(t *testing.T) {
	state := stateOf(
		unit("Отряд А", "n", "infantry", "B-2", 50), unit("Отряд Б", "n", "infantry", "C-2", 50), unit("Отряд В", "n", "infantry", "D-2", 50),
		unit("3-я пехотная бригада", "n", "infantry", "E-2", 50), unit("5-я пехотная бригада", "n", "infantry", "F-2", 50),
		unit("Разведка", "n", "recon", "G-2", 20), unit("Т-34", "n", "armor", "H-2", 20), unit("Strike Wing", "n", "air", "A-1", 20),
		unit("2nd Guards", "s", "infantry", "C-3", 50), unit("Ополчение", "s", "infantry", "G-4", 50),
	)
	state.Places = []game.Place{{Name: "высота 101", Sector: "B-3"}, {Name: "высота 102", Sector: "E-3"}}
	for line, want := range map[string]string{
		"отряд А выдвигается к высоте 102":    "А move E-3",
		"отряд Б переходит к упорной обороне": "Б defend",
		"Отряду В — в атаку на высоту 101":    "В attack B-3",
		"Отряд A (латиницей) — окопаться":     "А defend",
		"Отряд Б — поддержать отряд А":        "Б support А",
		"Отряд Г — окопаться":                 "! ambiguous-name",
		"Отряд А — взять высоту 103":          "А attack ! no-target",
		"Отряд А — взять высоту":              "А hold ! ambiguous-name",
		"5-й бригаде отойти в F-1":            "бригада retreat F-1",
		"7-я бригада — отойти":                "! unknown-unit",
		"Бригада — отойти":                    "! ambiguous-name",
		"Разведка — разведать G-4":            "Разведка recon G-4",
		"Разведка — вперёд, в G-3":            "Разведка move G-3",
		"Т-34 атакует ополчение":              "Т-34 attack Ополчение",
		"Т-34 — атаковать пехоту":             "Т-34 attack Ополчение ! nearest-target",
		"Strike Wing - strike the 2nd Guards": "Wing airstrike Guards",
	} {
		if got := reading(rule(t, round(state, 1, orders("n", line)))); got != want {
			t.Errorf("%s\n\t got %s\n\twant %s", line, got, want)
		}
	}
}

func TestCyrillicColumns(t *testing.T) {
	state := stateOf(unit("Дозор", "n", "recon", "Б-2", 20))
	if got := rule(t, round(state, 1, orders("n", "Дозор — идти в В-3"))).Battle.Units[0]; got.From != "Б-2" || got.To != "В-3" {
		t.Errorf("went from %s to %s", got.From, got.To)
	}
}

func TestWhoIsAwaited(t *testing.T) {
	shared, fallen := unit("Shared", "n", "infantry", "A-2", 10), unit("Fallen", "gone", "infantry", "A-9", 0)
	shared.Players = []string{"n", "deputy"}
	state := stateOf(unit("Ours", "n", "infantry", "A-1", 10), shared, unit("Theirs", "s", "infantry", "F-1", 10), fallen)
	r := round(state, 1, orders("n", "Ours - dig in"))
	if got := rule(t, r).Battle.Awaited; !slices.Equal(got, []string{"s"}) {
		t.Errorf("awaited %v", got)
	}
	for name, calls := range map[string]game.BattleCalls{
		"closed":            {Closed: true},
		"ordered by the GM": {Rewordings: []game.Rewording{{Was: "Theirs - wait", Now: "Theirs - wait"}}},
	} {
		r.Battle = calls
		if got := rule(t, r).Battle.Awaited; got != nil {
			t.Errorf("%s: awaited %v", name, got)
		}
	}
}

func FuzzOrders(f *testing.F) {
	for _, text := range []string{
		"Гром — атаковать C-7, затем к мосту", "Стена:\n- не\n- за Громом\nГром за Стеной", "все все — 1) \" Z99 a 0 - -", "Send the", "Чтобы бить, при поддержке Стены и Гром вместе с", "Всем кроме", "Враг идёт. Мост минирует Стена, Гром", "если и а, 3-я'",
	} {
		f.Add(text)
	}
	state := riverState(f)
	f.Fuzz(func(t *testing.T, text string) {
		verdict := rule(t, round(state, 1, orders("Varnsky", text)))
		for _, u := range verdict.Battle.Units {
			if u.Side == "Юг" && u.Steps != nil {
				t.Errorf("%s took another player's order", u.Name)
			}
		}
	})
}

func TestDocs(t *testing.T) {
	scenario.Docs(t, "docs/rulebooks/wargame.md", "percent", "docs/examples/wargame.cast.toml")
}

func TestMistakesInTheSectionNameTheirLines(t *testing.T) {
	_, err := adjudicate.Parse("house.toml", []byte(`extends = "percent"
wargame.model.swing = 3
wargame.moves.atack.aliases = ["x"]
wargame.moves.attack.aliases = ["a||b"]
wargame.terrain.bog.colour = "green"
wargame.types.mech.fire.asault = 0.2
`))
	if err == nil {
		t.Fatal("the file was accepted")
	}
	lines := strings.Split(err.Error(), "\n")
	for i, want := range []string{"0.2", "attack", "a||b", "#4d9a4d", "assault"} {
		if i >= len(lines) || !strings.Contains(lines[i], want) || !strings.Contains(lines[i], strconv.Itoa(i+2)) {
			t.Errorf("line %d should mention %s:\n%v", i+2, want, err)
		}
	}
}
