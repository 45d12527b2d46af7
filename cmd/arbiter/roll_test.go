package main

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbiter/internal/publicjson"
)

func TestDicePageExamples(t *testing.T) {
	page, err := os.ReadFile("../../docs/dice.md")
	if err != nil {
		t.Fatal(err)
	}
	check := func(want string, args ...string) {
		got := arbiter(t, "", append([]string{"--lang", "en"}, args...)...)
		if diff := cmp.Diff(want, got.out+got.errOut); diff != "" {
			t.Errorf("%q (-page +got):\n%s", args, diff)
		}
	}
	rows := regexp.MustCompile("(?m)^\\| `(.+?)` \\|.*\\| ([0-9,]+) \\| `(.+)` \\|$").FindAllStringSubmatch(string(page), -1)
	for _, row := range rows {
		check(row[3]+"\n", "roll", row[1], "--dice", row[2])
	}
	commands := regexp.MustCompile("(?m)^\\$ arbiter (.+)\n([^$`]+)").FindAllStringSubmatch(string(page), -1)
	for _, command := range commands {
		line := csv.NewReader(strings.NewReader(command[1]))
		line.Comma = ' '
		args, err := line.Read()
		if err != nil {
			t.Fatal(err)
		}
		check(command[2], args...)
	}
	if len(rows) == 0 || len(commands) == 0 {
		t.Errorf("found %d rows and %d commands", len(rows), len(commands))
	}
}

func TestRollJSON(t *testing.T) {
	var got publicjson.Roll
	if err := json.Unmarshal([]byte(arbiter(t, "", "roll", "--json", "2д20kh", "против", "15", "--dice", "3,14").out), &got); err != nil {
		t.Fatal(err)
	}
	want := publicjson.Roll{Expression: "2d20kh1 vs 15", Total: 14, Dice: []int{3, 14}, Against: new(15), Success: new(false), Working: "2d20kh1 [(3), 14] = 14 < 15"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if out := arbiter(t, "", "roll", "--json", "0d6").out; !strings.Contains(out, `"dice": []`) || !strings.Contains(out, `"total": 0`) {
		t.Errorf("no dice: %s", out)
	}
}

func TestRollRepeatsOnlyWithASeed(t *testing.T) {
	roll := func(flags ...string) outcome { return arbiter(t, "", append([]string{"roll", "30d20"}, flags...)...) }
	if seeded, fresh := roll("--seed", "a"), roll(); seeded != roll("--seed", "a") || seeded == roll("--seed", "b") || fresh == roll() {
		t.Errorf("seeded %+v, fresh %+v", seeded, fresh)
	}
}

func TestOddsJSON(t *testing.T) {
	var got struct {
		Mean         float64
		Distribution map[string]float64
	}
	if err := json.Unmarshal([]byte(arbiter(t, "", "odds", "--json", "20d6-70").out), &got); err != nil {
		t.Fatal(err)
	}
	if math.Abs(got.Mean) > 1e-12 || len(got.Distribution) != 101 || math.Abs(got.Distribution["-50"]*math.Pow(6, 20)-1) > 1e-12 {
		t.Errorf("got %+v", got)
	}
}

func TestALongHistogramFitsTheScreen(t *testing.T) {
	for _, text := range []string{"1000d6", "d10000", "3d6!", "d100*d100-5000", "4dF"} {
		got := arbiter(t, "", "odds", text)
		if lines := strings.Count(got.out, "\n"); lines < 10 || lines > histogramRows+4 || strings.Contains(got.out, "среднем -0\n") {
			t.Errorf("%s:\n%s", text, got.out)
		}
	}
}

func TestDiceCommandsFailWithAReason(t *testing.T) {
	for want, args := range map[string][]string{
		"недоступны": {"odds", "1000d10000"},
		"--value":    {"roll", "d20+Сила"},
		"кончились":  {"roll", "2d6", "--dice", "3"},
	} {
		if got := arbiter(t, "", append(args, "--json")...); got.code != exitFailed || got.out != "" || !strings.Contains(got.errOut, want) {
			t.Errorf("%v: got %+v", args, got)
		}
	}
}
