package adjudicate

import (
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func TestSlipsInACastAreDoubted(t *testing.T) {
	for _, c := range []struct {
		rules  string
		values map[string]int
		want   string
	}{
		{"percent", map[string]int{"Удача": 40}, "cannot be 40"},
		{"percent", map[string]int{"strenght": 4}, "Did you mean “strength”?"},
		{"percent", map[string]int{"Сила": 4, "Силач": 30, "Стрельба": 45}, ""},
		{"tau", map[string]int{"guts": -4}, "cannot be"},
		{"tau", map[string]int{"cunning": 1}, "no value “cunning”"},
		{"tau", map[string]int{"guts": 3, "hx:Орра": 1}, ""},
		{"hulk", map[string]int{"Стрельба": 2}, ""},
	} {
		book, err := Builtin(c.rules)
		if err != nil {
			t.Fatal(err)
		}
		doubts := book.Doubts(game.Cast{Actors: []game.Actor{{Name: "Ivo", Kind: game.Character, Values: c.values}}})
		if got := msg.Join(doubts, "\n").EN; (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s, %v: got %q, want %q", c.rules, c.values, got, c.want)
		}
	}
}
