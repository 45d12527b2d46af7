package dice

import (
	"errors"
	"slices"
	"testing"

	"arbiter/internal/msg"
)

func TestRollsThatFail(t *testing.T) {
	for text, key := range map[string]string{
		"6/(d1-1)":        "by-zero",
		"1000d6!":         "too-many",
		"5d10000r>1":      "too-many",
		"100000*100000":   "too-large",
		"d6+Сила":         "no-value",
		"d6 vs 1/(1d1-1)": "by-zero",
	} {
		if _, err := parse(t, text).Roll((&Table{Key: testKey}).Cup("test", false), "roll"); !msg.Is(err, "dice."+key) {
			t.Errorf("%s: got %v, want %s", text, err, key)
		}
	}
	if _, err := parse(t, "2d6r1").Roll(scripted(1), "roll"); !msg.Is(err, "dice.ran-out") {
		t.Errorf("a short script: got %v", err)
	}
}

func TestSheetValues(t *testing.T) {
	e := parse(t, "d20+Сила×2−Сила vs КЗ")
	if got := e.Names(); !slices.Equal(got, []string{"Сила", "КЗ"}) {
		t.Errorf("names: %v", got)
	}
	sheet := map[string]int{"Сила": -1, "КЗ": 12}
	filled, _ := e.With(func(name string) (int, error) { return sheet[name], nil })
	result, err := filled.Roll(scripted(13), "roll")
	if want := "1d20 [13] + Сила (−1) × 2 − Сила (−1) = 12 ≥ КЗ (12) = 12"; err != nil || result.Working() != want || !result.Met() {
		t.Errorf("got %+v, %v", result, err)
	}
	if _, err := e.Odds(); !msg.Is(err, "dice.no-value") {
		t.Errorf("With changed its receiver: %v", err)
	}
	missing := errors.New("not on the sheet")
	if _, err := e.With(func(string) (int, error) { return 0, missing }); !errors.Is(err, missing) {
		t.Errorf("got %v", err)
	}
}

func TestEveryDieOfARollCanBeVerified(t *testing.T) {
	cup := (&Table{Round: 1, Key: testKey}).Cup("p1.1", false)
	result, err := parse(t, "20d6r1!kh3+d8").Roll(cup, "roll")
	if err != nil {
		t.Fatal(err)
	}
	first := len(result.Throws[0])
	want := slices.Concat(testKey.Faces("p1.1/roll", first, 6), testKey.Faces("p1.1/roll~2", 1, 8))
	if first <= 20 || !slices.Equal(result.Dice(), want) {
		t.Errorf("got %v, want %v", result.Dice(), want)
	}
}

func BenchmarkParseAndRoll(b *testing.B) {
	table := &Table{Round: 1, Key: testKey}
	b.ReportAllocs()
	for b.Loop() {
		e, err := Parse("1d20+5")
		if err == nil {
			_, err = e.Roll(table.Cup("p123.1", false), "roll")
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "rolls/s")
}
