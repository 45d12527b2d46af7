package draft

import (
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func TestClosingOffersASheetForOneWhoCame(t *testing.T) {
	for delta, want := range map[int]string{1: "Foot-2: keep in the campaign, with a new sheet", -1: "Foot-2: take the sheet out of the campaign"} {
		if got := (Carry{Effect: game.Effect{Kind: game.JoinEffect, Actor: "Foot-2", Delta: delta}}).Text().In(msg.EN); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}
