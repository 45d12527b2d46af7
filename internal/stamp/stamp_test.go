package stamp

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbiter/internal/dice"
)

// Replies already posted must stay readable, so these texts never change.
func TestPostedStampsAreRead(t *testing.T) {
	want := []Stamp{
		Roll{dice.Roll{Label: "p1.1/roll~2", Sides: 6, Faces: []int{3, 4}}},
		Roll{dice.Roll{Label: "Пехота/fire", Sides: 20, Faces: []int{7}, Round: 2}},
		Roll{dice.Roll{Label: "gm1/roll", Sides: 8, Faces: []int{1}, Round: Private, Private: true}},
		Roll{dice.Roll{Sides: 4, Faces: []int{2}, By: dice.ByGM}},
		Roll{dice.Roll{Sides: 4, Faces: []int{3}, By: dice.ByForum}},
		Key{3, "aa", true}, Key{Private, "bb", false}, Hash{4, "cc"}, Hash{Private, "dd"},
		Mark{"k3x9a2bq", 2, 3},
	}
	for _, text := range []string{
		`2d6: **3, 4** ‹p1.1/roll\~2› 1d20: 7 ‹Пехота/fire; ключ 2› 1d8: 1 ‹gm1/roll; тайный ключ› 1d4: 2 ‹кубики мастера›
		1d4: 3 ‹кубики форума› ‹ключ 3: aa; тайный ключ: bb; хеш ключа 4: cc; хеш тайного ключа: dd› ‹Arbiter k3x9a2bq; 2/3›`,
		`2d6: 3, 4 ‹p1.1/roll~2› 1d20: 7 ‹Пехота/fire; key 2› 1d8: 1 ‹gm1/roll; private key› 1d4: 2 ‹the GM’s dice› ‹an aside›
		1d4: 3 ‹the forum’s dice› ‹key 3: aa; private key: bb; hash of key 4: cc; hash of the private key: dd› ‹Arbiter k3x9a2bq; 2/3›`,
	} {
		if diff := cmp.Diff(want, Read(text)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestFateDiceArePrintedAsSuchAndReadAsTheirD3s(t *testing.T) {
	roll := dice.Roll{Label: "p1.1/roll", Sides: 3, Faces: []int{1, 2, 3}, Fate: true}
	const text = "3dF: **−1, 0, 1** ‹p1.1/roll›"
	if diff := cmp.Diff([]Stamp{Roll{roll}}, Read(text)); diff != "" || Faces(roll)+" ‹p1.1/roll›" != WithFaces.FindString(text) {
		t.Error(Faces(roll), diff)
	}
}

func FuzzDefusedTextHoldsNoStamp(f *testing.F) {
	f.Add("2d6: 3, 4 ‹p1.1/roll› ‹key 1: a›")
	f.Add("2dF: −1, 0")
	f.Add("1*d\u200b6\\: 6")
	f.Fuzz(func(t *testing.T, text string) {
		mark := Mark{"k3x9a2bq", 1, 1}
		if diff := cmp.Diff([]Stamp{mark}, Read(Defuse(text)+mark.String())); diff != "" {
			t.Error(diff)
		}
	})
}
