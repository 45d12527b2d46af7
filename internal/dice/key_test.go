package dice

import (
	"fmt"
	"slices"
	"testing"
)

// The vectors were computed with Python's hmac and hashlib.
const testKey Key = "042892d58183f06ca52869282c442153"

func TestKeysMatchIndependentVectors(t *testing.T) {
	seed := []byte("seed")
	got := []string{string(RoundKey(seed, 1)), string(PrivateKey(seed)), testKey.Hash()}
	want := []string{string(testKey), "1ac8fbd28256cd573f3ada6863f9b7b3", "9071ff0f5202018637cb878f39209740"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if RoundKey(seed, 2) == testKey {
		t.Error("two rounds share a key")
	}
}

func TestFacesMatchIndependentVectors(t *testing.T) {
	for sides, want := range map[int][]int{
		20: {1, 5, 14, 6, 14, 20, 5, 12, 11, 7}, // runs into the second block
		// Three numbers in ten are past the last multiple of this size, and are skipped.
		1_500_000_000: {1130860265, 1219265786, 712167194, 890176692, 1358697707, 1214568530},
	} {
		if got := testKey.Faces("p1.1/roll", len(want), sides); !slices.Equal(got, want) {
			t.Errorf("d%d: got %v, want %v", sides, got, want)
		}
	}
}

func chiSquared(faces []int, sides int) (sum float64) {
	counts := make([]float64, sides)
	for _, face := range faces {
		counts[face-1]++
	}
	expected := float64(len(faces)) / float64(sides)
	for _, count := range counts {
		sum += (count - expected) * (count - expected) / expected
	}
	return sum
}

func TestFacesAreEven(t *testing.T) {
	// A fair die passes each bound 999 times in 1,000.
	for sides, bound := range map[int]float64{6: 20.5, 20: 43.8, 100: 148.2} {
		if got := chiSquared(testKey.Faces("even", 100_000, sides), sides); got > bound {
			t.Errorf("d%d: χ² = %.1f, over %.1f", sides, got, bound)
		}
	}
}

func TestNeighbouringLabelsAreIndependent(t *testing.T) {
	pairs := make([]int, 10_000)
	for i := range pairs {
		first := testKey.Faces(fmt.Sprintf("p%d.1/roll", i), 1, 6)[0]
		second := testKey.Faces(fmt.Sprintf("p%d.2/roll", i), 1, 6)[0]
		pairs[i] = (first-1)*6 + second
	}
	if got := chiSquared(pairs, 36); got > 66.6 {
		t.Errorf("χ² = %.1f", got)
	}
}
