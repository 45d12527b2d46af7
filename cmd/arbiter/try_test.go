package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbiter/internal/publicjson"
	"arbiter/internal/testkit/needs"
)

func examplePath(t *testing.T, name string) string {
	return filepath.Join(needs.Root(t), "docs", "examples", name)
}

func tryPercent(t *testing.T, post string, flags ...string) outcome {
	return arbiter(t, post, append([]string{"--lang", "en", "try", "--rules", "percent", "--cast", examplePath(t, "percent.cast.toml")}, flags...)...)
}

func TestTryPrintsTheRoundAsJSON(t *testing.T) {
	got := tryPercent(t, "[action]Leap; Agility ×3[/action] [action]Fly; Agility ×9[/action]", "--json", "--dice", "21", "--as", "mirra")
	var round publicjson.Round
	if err := json.Unmarshal([]byte(got.out), &round); err != nil || got.code != 0 {
		t.Fatalf("%v: %+v", err, got)
	}
	if r := round.Rulings[0]; r.Actor != "Мирра" || *r.Chance != 21 || r.Outcome != "success" || round.Problems[0].Code != "bad-multiplier" || !strings.Contains(round.Markdown, "21%") {
		t.Errorf("got %s", got.out)
	}
	for _, zero := range []string{`"damage": 0`, `"picks": 0`, `"flags": []`, `"orders": []`, `"sector": ""`} {
		if !strings.Contains(got.out, zero) {
			t.Errorf("%s is not printed", zero)
		}
	}
}

func TestTryShowsTheGMWhatPlayersDoNotSee(t *testing.T) {
	got := tryPercent(t, "[hide][action=Mirra]Sneak off; Agility[/action][/hide] [action=Mira]Leap; Agility[/action]")
	for _, want := range []string{"In private", "Sneak off", "Did you mean “Mirra”"} {
		if !strings.Contains(got.out, want) {
			t.Errorf("no %q in %+v", want, got)
		}
	}
}

func TestTryRollsTheSameOnOneSeed(t *testing.T) {
	roll := func(seed string) string { return tryPercent(t, "[roll]20d100[/roll]", "--seed", seed).out }
	if first := roll("a"); first != roll("a") || first == roll("b") {
		t.Error("the dice do not follow the seed")
	}
}

func TestTryFails(t *testing.T) {
	two := "[roll]2d6[/roll]"
	for name, c := range map[string]struct {
		got  outcome
		code int
	}{
		"dice that run out":   {tryPercent(t, two, "--dice", "3"), exitFailed},
		"a post too long":     {tryPercent(t, strings.Repeat("a", 256<<10+1)), exitFailed},
		"an unknown setting":  {tryPercent(t, two, "--option", "rol=high"), exitUsage},
		"an unknown rulebook": {tryPercent(t, two, "--rules", "persent"), exitFailed},
		"no cast file":        {tryPercent(t, two, "--cast", "missing.toml"), exitFailed},
	} {
		if c.got.code != c.code || c.got.out != "" || c.got.errOut == "" {
			t.Errorf("%s: %+v", name, c.got)
		}
	}
}

func TestRulesCommands(t *testing.T) {
	for want, args := range map[string][]string{
		"Percentile":           {"list"},
		"Belongs to: keeper":   {"show", examplePath(t, "lighthouse.toml")},
		`"id": "skill-stats"`:  {"show", "percent", "--json"},
		`mechanic = "percent"`: {"show", "percent", "--source"},
		"no mistakes: 3 moves": {"check", examplePath(t, "saltroad.toml")},
	} {
		if got := arbiter(t, "", append([]string{"--lang", "en", "rules"}, args...)...); got.code != 0 || !strings.Contains(got.out, want) {
			t.Errorf("%v: no %q in %+v", args, want, got)
		}
	}
}

func TestRulesCheckListsEveryMistake(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ours.toml")
	if err := os.WriteFile(path, []byte("[[move]]\nid = 'go'\nroll = '2d'\nonce = 'week'\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := arbiter(t, "", "--lang", "en", "rules", "check", path); got.code != exitFailed || !strings.Contains(got.errOut, "line 3") || !strings.Contains(got.errOut, "line 4") {
		t.Errorf("got %+v", got)
	}
}
