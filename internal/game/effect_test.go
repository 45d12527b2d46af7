package game

import "testing"

func TestHitPointsGainedAndAllLostStayAtZeroUntilUndone(t *testing.T) {
	round := []Effect{
		{Kind: ValueEffect, Actor: "A", Key: "hp", Delta: 10, Fresh: true, Vital: true},
		{Kind: ValueEffect, Actor: "A", Key: "hp", Delta: -10, Before: 10, Vital: true},
	}
	for _, c := range []struct {
		ledger []Effect
		has    bool
	}{{round, true}, {append(Net(round), Reverse(round)...), false}} {
		state := State{Cast: Cast{Actors: []Actor{{Name: "A"}}}}
		state.Apply(Net(c.ledger)...)
		if hp, has := state.Actors[0].Values["hp"]; hp != 0 || has != c.has {
			t.Errorf("after %+v: hp %d, on the sheet: %v", c.ledger, hp, has)
		}
	}
}
