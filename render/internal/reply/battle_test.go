package reply

import (
	"strings"
	"testing"

	"arbiter/internal/engines"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render/internal/markup"
)

func skirmish(name string) game.Reply {
	whole := game.Change{Before: 50, After: 50}
	return game.Reply{Lang: msg.EN, Compact: true, Verdict: game.Verdict{Battle: &game.Battle{
		Columns: "ABC",
		Units: []game.UnitResult{
			{
				Name: "Riders", Side: "West", From: "A-1", To: "B-2", Effectiveness: 70, Strength: game.Change{Before: 50, After: 40},
				Notes: []game.UnitNote{
					{Text: msg.Raw("Takes B-2.")}, {Text: msg.Raw("Keeps its nerve."), Working: true}, {Text: msg.Raw("Plots."), Secret: true},
				},
				Losses: []game.Loss{{Cause: game.Named{ID: "mines", Name: msg.Raw("mines")}, Amount: 10}},
			},
			{Name: name, Side: name, From: "C-2", To: "C-2", Effectiveness: 100, Strength: whole},
			{Name: "Lurkers", Side: "Wood", From: "C-1", To: "C-1", Effectiveness: 100, Strength: whole, Hidden: true},
		},
		Landmarks: []game.Landmark{{Name: name, Sector: "A-2", Terrain: "own"}},
		Mines:     []game.Minefield{{Sector: "B-1", Side: "Wood"}},
	}}}
}

func TestEveryUnitIsToldWithItsPosition(t *testing.T) {
	r := skirmish("Watch")
	told, folded, _ := strings.Cut(Markdown(r, markup.Dialect{}), "[spoiler")
	for _, want := range []string{
		"* **Riders** (A-1 → B-2) — takes B-2; loses 10 (20%: mines), 40 left; effectiveness 70%.\n",
		"* **Watch** (C-2) — no change.\n",
	} {
		if !strings.Contains(told, want) || !strings.Contains(folded, "Keeps its nerve.") {
			t.Errorf("no %q, or no working, in:\n%s%s", want, told, folded)
		}
	}
	r.Compact = false
	if got := Markdown(r, markup.Dialect{}); !strings.Contains(got, "**Watch** — Position: C-2. No change.") {
		t.Errorf("in full:\n%s", got)
	}
}

func TestTheGridHoldsNoSecretAndNoMarkup(t *testing.T) {
	r := skirmish("[/code][url=http://x.example]``` @all")
	r.MapGrid = true
	for _, engine := range engines.All() {
		d := markup.DialectOf(engine.Name)
		got := markup.BBCode(Markdown(r, d), d)
		if strings.Contains(got, "Lurkers") || strings.Contains(got, "Wood") || strings.Contains(got, "!") {
			t.Errorf("%s is told a secret:\n%s", engine.Name, got)
		}
		live := strings.ReplaceAll(got, `\[`, "")
		breaksOut := strings.Count(live, "[/code]") > 1 || engine.Markup.Markdown && strings.Count(live, "```") != 2
		if breaksOut || strings.Contains(live, "[url") || strings.Contains(live, "@all") {
			t.Errorf("a name is markup on %s:\n%s", engine.Name, got)
		}
		if !strings.Contains(got, "2  co  1  2") {
			t.Errorf("no grid on %s:\n%s", engine.Name, got)
		}
	}
}

func TestAUnitThatJoinsAnotherIsNotLost(t *testing.T) {
	r := skirmish("Watch")
	r.MapGrid = true
	riders, watch := &r.Verdict.Battle.Units[0], &r.Verdict.Battle.Units[1]
	riders.Into, riders.Gained, riders.Strength.After, riders.To = "Watch", -40, 0, "C-2"
	watch.Gained, watch.Strength.After = 40, 90
	for _, r.Compact = range []bool{true, false} {
		got := Markdown(r, markup.Dialect{})
		if !strings.Contains(got, "oses 10 (20%") || strings.Count(got, "oses ") != 1 || !strings.Contains(got, "1 — Watch (C-2)") {
			t.Errorf("reply:\n%s", got)
		}
	}
}
