package battle_test

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestOrdersThatWereNotTunedOn(t *testing.T) {
	data, err := os.ReadFile("testdata/unseen.tsv")
	if err != nil {
		t.Fatal(err)
	}
	all, right := 0, 0
	for line := range strings.Lines(string(data)) {
		if line[0] == '#' {
			continue
		}
		all++
		want := strings.Split(strings.TrimSpace(line), "\t")
		read := rule(t, round(riverState(t), 1, orders(want[0], want[1]))).Battle.Lines[0].Orders
		if len(read) != 1 {
			continue
		}
		main := read[0].Steps[0]
		aimed := slices.ContainsFunc(strings.Split(want[4], "|"), func(aim string) bool {
			return aim == "-" || aim == main.Sector || strings.Contains(main.Target, aim)
		})
		if strings.Contains(read[0].Unit, want[2]) && main.Move.ID == want[3] && aimed {
			right++
		}
	}
	if t.Logf("read %d of %d as labelled", right, all); right == 0 || right*100 < all*85 {
		t.Error("want 85 % or more")
	}
}
