package dice

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"arbiter/internal/msg"
)

func mass(d Dist) (sum float64) {
	for _, c := range d {
		sum += c.P
	}
	return sum
}

func totals(t *testing.T, text string) Dist {
	t.Helper()
	odds, err := parse(t, text).Odds()
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return odds.Totals
}

func TestMeans(t *testing.T) {
	for text, want := range map[string]float64{
		// From icepool 2.2.2.
		"20d6kh10": 49.007952500824, "100d10kh50": 397.931972945850, "max(12d6>=5 - 12d6>=5, 0)": 0.909284332594,
		// In closed form.
		"1000d6": 3500, "100d100": 5050, "500d6!": 2100, "1000d10000>5000": 500, "2d10000kh": 6667.16665,
		"d6*1000000": 3_500_000, "d6e>1": 21, "1000d6kl1": 1, "3d20dl1dh1": 10.5, "10d6!>=5": 4,
	} {
		d := totals(t, text)
		if math.Abs(d.Mean()-want) > 1e-11*max(want, 1) || math.Abs(mass(d)-1) > 1e-12 {
			t.Errorf("%s: mean %.12f, want %.12f; mass %v", text, d.Mean(), want, mass(d))
		}
	}
}

func TestOddsThatFail(t *testing.T) {
	for _, text := range []string{"1000d10000", "1000d100kh500", "d10000*d10000", "d10000e>1", "500d100e50kh250", "999d10000dl1"} {
		if _, err := parse(t, text).Odds(); !msg.Is(err, "dice.unavailable") {
			t.Errorf("%s: got %v", text, err)
		}
	}
	for text, key := range map[string]string{"6/(d6-1)": "by-zero", "d6*500000000": "too-large", "999999999+d6": "too-large"} {
		if _, err := parse(t, text).Odds(); !msg.Is(err, "dice."+key) {
			t.Errorf("%s: got %v, want %s", text, err, key)
		}
	}
}

// enumeration rolls an expression on every script of faces, down to a least chance.
type enumeration struct {
	expr           *Expr
	totals         map[int]float64
	met, unvisited float64
}

func (e *enumeration) walk(t *testing.T, faces []int, p float64) {
	cup := scripted(faces...)
	result, err := e.expr.Roll(cup, "roll")
	switch {
	case err == nil:
		if e.totals[result.Total] += p; result.Met() {
			e.met += p
		}
	case !msg.Is(err, "dice.ran-out"):
		t.Fatal(err)
	case p < 2e-4:
		e.unvisited += p
	default:
		sides := cup.Rolls()[len(cup.Rolls())-1].Sides
		for face := 1; face <= sides; face++ {
			e.walk(t, append(slices.Clip(faces), face), p/float64(sides))
		}
	}
}

func randomExpression(random *rand.Rand) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	pool := func(most int) string {
		return fmt.Sprint(random.IntN(most+1), "d", pick("3", "4", "F")) + pick("", "", "", "r1", "ro<3", "ro1", "ro!=1") +
			pick("", "", "", "!", "e1", "e2", "!!", "e1!!") + pick("", "kh1", "kh2", "kl2", "dl1", "dh1", "dl1dh1", "kh9", "kh0") +
			pick("", "", ">=3", "<2", "=2", ">=3f1")
	}
	switch random.IntN(5) {
	case 0:
		return pool(2) + pick("+", "-", "*", " vs ") + pool(1)
	case 1:
		return pick("max", "min") + "(-(" + pool(3) + ")/2, d2-3)"
	}
	return pool(4)
}

func TestOddsAgreeWithEnumeratingTheDice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text := randomExpression(random)
		e := enumeration{expr: parse(t, text), totals: map[int]float64{}}
		e.walk(t, nil, 1)
		odds, err := e.expr.Odds()
		if err != nil || math.Abs(mass(odds.Totals)-1) > 1e-12 {
			t.Fatalf("%s: mass %v, %v", text, mass(odds.Totals), err)
		}
		// Both add up to 1, so if no total is short, none is over by more than was left unvisited.
		for total, seen := range e.totals {
			if p := odds.Totals.P(func(v int) bool { return v == total }); p < seen-1e-12 {
				t.Errorf("%s: %d has odds %v, but was rolled with %v", text, total, p, seen)
			}
		}
		if odds.Meets != nil && (*odds.Meets < e.met-1e-12 || *odds.Meets > e.met+e.unvisited+1e-12) {
			t.Errorf("%s: meets with odds %v, but was rolled with %v", text, *odds.Meets, e.met)
		}
	}
}

func TestDistributionsAgreeWithTheNotation(t *testing.T) {
	for text, got := range map[string]Dist{
		"3d6": Sum(3, 6), "0d6": Sum(0, 6), "12d6>=5": Successes(12, 1.0/3), "3d6>0": Successes(3, 1), "3d6>6": Successes(3, 0),
		"2d6/2":  Sum(2, 6).Map(func(v int) int { return v / 2 }),
		"2d20kh": Sum(1, 20).Combine(Sum(1, 20), func(a, b int) int { return max(a, b) }),
	} {
		if want := totals(t, text); !slices.EqualFunc(got, want, func(a, b Chance) bool { return a.Value == b.Value && math.Abs(a.P-b.P) < 1e-14 }) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
	if got := Sum(2, 6).AtLeast(10); math.Abs(got-1.0/6) > 1e-15 {
		t.Errorf("10 or more on 2d6: %v", got)
	}
}

func BenchmarkOdds(b *testing.B) {
	for _, text := range []string{"20d6kh10", "100d10kh50", "max(12d6>=5-12d6>=5,0)", "10d6!kh3", "1000d100kh500", "500d100e50kh250"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				if _, err := parse(b, text).Odds(); err != nil && !msg.Is(err, "dice.unavailable") {
					b.Fatal(err)
				}
			}
		})
	}
}
