package words

import (
	"slices"
	"strings"
	"testing"
)

func FuzzStemsAgreeWithStem(f *testing.F) {
	f.Add("Шас’Ла, бе\u00adжавший к сектору С-7… «Ёлки!» — @Kais's dogs\tran\n\n2д6×3? пoле " + strings.Repeat("длинн", 20) + "ыми")
	f.Fuzz(func(t *testing.T, text string) {
		var want []string
		for _, word := range Split(text) {
			want = append(want, strings.Fields(Stem(word))...)
		}
		for range 2 { // the second time from memory
			if got := strings.Fields(Stems(text)); !slices.Equal(got, want) {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	})
}
