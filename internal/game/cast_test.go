package game

import (
	"slices"
	"testing"
)

func TestARevisionAddsEpithetsAndKeepsAGenderThatItDoesNotGive(t *testing.T) {
	old := Actor{Gender: Female, Epithets: []string{"pilot"}}
	revised := old.Revised(Actor{Epithets: []string{"redhead", "pilot"}})
	if revised.Gender != Female || !slices.Equal(revised.Epithets, []string{"pilot", "redhead"}) {
		t.Errorf("revised to %+v", revised)
	}
	if got := old.Revised(Actor{Gender: Male}).Gender; got != Male {
		t.Errorf("the proposal's gender became %q", got)
	}
	old.Clone().Epithets[0] = "cook"
	if old.Epithets[0] != "pilot" {
		t.Error("a clone shares its epithets")
	}
}
