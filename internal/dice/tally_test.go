package dice

import (
	"math"
	"slices"
	"testing"
)

func TestTalliesAgreeWithThrowingEveryWay(t *testing.T) {
	for _, c := range []struct {
		text  string
		sides []int
	}{
		{"4d6kh1", []int{6, 6, 6, 6}}, {"4d4dl1+2", []int{4, 4, 4, 4}}, {"3d6>=5", []int{6, 6, 6}}, {"4d4kh3kl2>=3", []int{4, 4, 4, 4}},
		{"2d6kl1-1d8*2", []int{6, 6, 8}}, {"3dF+1", []int{3, 3, 3}}, {"0d6+1d4", []int{4}},
	} {
		expr, err := Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		for _, sight := range []Sight{
			{Ranges: []Range{{6, 6}, {1, 3}}, Total: true, Highest: true, Lowest: true}, {Ranges: []Range{{3, 4}}}, {Lowest: true, Total: true},
		} {
			want, ways := map[Tally]float64{}, 1
			for _, sides := range c.sides {
				ways *= sides
			}
			for way := range ways {
				var faces []int
				for _, sides := range c.sides {
					faces, way = append(faces, way%sides+1), way/sides
				}
				cup := new(Table).Cup("x", false)
				cup.Enter(faces, ByGM)
				result, err := expr.Roll(cup, "roll")
				if err != nil {
					t.Fatal(err)
				}
				want[result.Tally(sight)] += 1 / float64(ways)
			}
			got, err := expr.Tallies(sight)
			differs := func(c TallyChance) bool { return math.Abs(c.P-want[c.Tally]) > 1e-12 }
			if err != nil || len(got) != len(want) || slices.ContainsFunc(got, differs) {
				t.Errorf("%s seen as %+v: %v\ngot  %v\nwant %v", c.text, sight, err, got, want)
			}
		}
	}
}

func TestACountOfExplodingDiceIsTheirSuccesses(t *testing.T) {
	expr, err := Parse("5d10ro1e10>=8")
	if err != nil {
		t.Fatal(err)
	}
	sight := Sight{Ranges: []Range{{8, 10}, {1, 1}}, Total: true}
	tallies, err := expr.Tallies(sight)
	odds, oddsErr := expr.Odds()
	if err != nil || oddsErr != nil {
		t.Fatal(err, oddsErr)
	}
	byCount := map[int]float64{}
	for _, c := range tallies {
		byCount[int(c.Counts[0])] += c.P
	}
	for _, c := range odds.Totals {
		if math.Abs(byCount[c.Value]-c.P) > 1e-9 {
			t.Errorf("%d successes: %v, want %v", c.Value, byCount[c.Value], c.P)
		}
	}
	cup := new(Table).Cup("x", false)
	cup.Enter([]int{1, 10, 2, 3, 4, 9, 8}, ByGM)
	if result, err := expr.Roll(cup, "roll"); err != nil || result.Tally(sight) != (Tally{Total: 3, Counts: [MostRanges]int32{3}}) {
		t.Errorf("got %+v, %v", result.Tally(sight), err)
	}
}
