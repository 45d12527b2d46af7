package dice

import (
	"errors"
	"math"
	"strings"
	"testing"

	"arbiter/internal/msg"
)

func parse(t testing.TB, text string) *Expr {
	t.Helper()
	e, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

var readings = map[string]string{
	"d20": "1d20", "1D20": "1d20", "к20": "1d20", "2К6": "2d6", "2Д6": "2d6", "2k6": "2d6", "2 к 6 + 1": "2d6+1",
	"d%": "1d100", "к%": "1d100", "4df": "4dF", "4кФ": "4dF", "dF": "1dF", "0d6": "0d6",
	"2d6+-1": "2d6−1", "2d6--1": "2d6+1", "1d20 − 3": "1d20−3", "1d20–3": "1d20−3", "1d20\u00a0—\u200b3": "1d20−3",
	"+2d6": "2d6", "-d4*-2": "−1d4×−2", "2d6х2": "2d6×2", "2xd6": "2×1d6", "2d6 X 2": "2d6×2", "d6÷2": "1d6/2",
	"2d20kh": "2d20kh1", "2d20KL": "2d20kl1", "4к6к3": "4d6kh3", "4d6 kh 3": "4d6kh3", "3d20dl1dh1": "3d20dl1dh1",
	"3d6e6": "3d6!", "3d6e": "3d6!", "3d6e>=5": "3d6e>=5", "3d6!>=5": "3d6e6>=5", "4d6kh3r1": "4d6r1kh3",
	"2d6rr<3": "2d6r<3", "d20ro": "1d20ro1", "4dFr": "4dFr=−1", "12d6 ≥ 5": "12d6>=5", "5d6=6": "5d6=6",
	"3d6/5+": "3d6>=5", "3d6/5+1": "3d6/5+1", "3d6/5++1": "3d6>=5+1", "(3d6/5+)х2": "(3d6>=5)×2", "3d6/5+ vs 2": "3d6>=5 vs 2",
	"1d20+4 ПРОТИВ 15": "1d20+4 vs 15", "d20vs15": "1d20 vs 15", "2d20kh vs. 15": "2d20kh1 vs 15", "d20 vs d20+2": "1d20 vs 1d20+2",
	"2d6+Выдержка": "2d6+Выдержка", "2d6+Хитрость": "2d6+Хитрость", "d20+dex": "1d20+dex", "d20+Красота против КЗ": "1d20+Красота vs КЗ",
	"d20+Холодное  оружие": "1d20+Холодное оружие", "Сила х 2": "Сила×2", "Сила х2": "Сила×2", "2хСила": "2×Сила", "Очки ХП": "Очки ХП",
	"МАКС(d6-2; 1)": "max(1d6−2, 1)", "d6+Макс": "1d6+Макс",
	"4d6d1": "4d6dl1", "4d6pl1": "4d6dl1", "3d6!!": "3d6!!", "3d6!5": "3d6e5", "3d6!!5kh2": "3d6e5!!kh2", "5d6!!>=8": "5d6e6!!>=8",
	"6d10>=7f1": "6d10>=7f1", "1d20r!=5": "1d20r!=5", "2d10[Fire]+5 [STR]": "2d10+5", "[[1d6+1]]*2": "(1d6+1)×2", "d20cs>19cf1": "1d20",
	"3d6!>4": "3d6e6>4",
}

func TestReadings(t *testing.T) {
	for text, want := range readings {
		if e, err := Parse(text); err != nil || e.String() != want {
			t.Errorf("%q: got %v, %v; want %s", text, e, err, want)
		}
	}
}

func TestFaultsAreNamedAndPlaced(t *testing.T) {
	for _, c := range []struct{ text, key, where string }{
		{" ", "empty", ""},
		{strings.Repeat("1+", 128) + "1", "too-long", "257"},
		{strings.Repeat("(", 21) + "1" + strings.Repeat(")", 21), "too-deep", "character 21"},
		{"600d6+401d6", "too-many", "character 7"},
		{"99999999999999999999999d6", "too-large", "character 1"},
		{"1d10001", "want-sides", "character 3"},
		{"2к0", "want-sides", "character 3"},
		{"2d", "want-sides", "ends too soon"},
		{"2d6+", "want-operand", "ends too soon"},
		{"2d6 vs", "want-operand", "ends too soon"},
		{"2к6 урона", "want-sign", "character 5"},
		{"2d6 damage", "want-sign", "character 5"},
		{"2d6 extra", "want-sign", "character 5"},
		{"2d6 хитрость", "want-sign", "character 5"},
		{"2d6 1", "want-sign", "character 5"},
		{"d6*1.5", "want-sign", "character 5"},
		{"3d1!", "endless", "character 1"},
		{"1+d6r<7", "endless", "character 3"},
		{"d2r1!", "endless", "character 1"},
		{"d6/0", "by-zero", "character 4"},
		{"2*(d6+1", "unclosed", "character 3"},
		{"d6)", "stray-bracket", "character 3"},
		{"d20+4>=15", "stray-comparison", "character 6"},
		{"3d6>=", "want-number", "ends too soon"},
		{"3d6!!!", "twice", "character 6"},
		{"2d6d8", "want-end", "character 4"},
		{"8d6 d4", "want-end", "character 5"},
		{"[[d6", "unclosed", "character 1"},
		{"max(d6)", "want-two", "character 7"},
	} {
		_, err := Parse(c.text)
		if !msg.Is(err, "dice."+c.key) || !msg.Has("dice."+c.key) || !strings.Contains(err.Error(), c.where) {
			t.Errorf("%q: got %v; want %s, %s", c.text, err, c.key, c.where)
		}
	}
}

func TestTheLimitsThemselvesAreAllowed(t *testing.T) {
	parse(t, "1000d10000")
	parse(t, strings.Repeat("(", 20)+"1"+strings.Repeat(")", 20))
	parse(t, strings.Repeat("я", 256))
}

func FuzzParse(f *testing.F) {
	for text := range readings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if err != nil {
			if known, ok := errors.AsType[*msg.Error](err); !ok || !msg.Has(known.Key) {
				t.Fatalf("an error from outside the catalogue: %v", err)
			}
			return
		}
		if again, err := Parse(e.String()); !msg.Is(err, "dice.too-long") && (err != nil || again.String() != e.String()) {
			t.Fatalf("%q was read as %q, and that as %v, %v", text, e, again, err)
		}
		e, _ = e.With(func(string) (int, error) { return 2, nil })
		result, rollErr := e.Roll((&Table{Key: testKey}).Cup("fuzz", false), "roll")
		if rollErr == nil && !strings.Contains(result.Working(), "= "+msg.Number(result.Total)) {
			t.Fatalf("the working %q lacks the total", result.Working())
		}
		odds, err := e.Odds()
		if err != nil {
			return
		}
		if sum := mass(odds.Totals); math.Abs(sum-1) > 1e-11 {
			t.Fatalf("the odds add up to %v", sum)
		}
		if rollErr == nil && odds.Totals.P(func(v int) bool { return v == result.Total }) == 0 {
			t.Fatalf("rolled %d, which has no chance", result.Total)
		}
	})
}
