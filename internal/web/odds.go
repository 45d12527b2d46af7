package web

import (
	"fmt"
	"slices"

	"arbiter/internal/game"
)

// oddsPart is one outcome on an odds bar.
type oddsPart struct {
	game.Odds
	// X and Width are percentages of the bar.
	X, Width string
	Tone     string
	// Missed is an outcome other than the one that came.
	Missed bool
}

// oddsBar lays out the outcomes that can happen, for the template "odds".
func oddsBar(ruling game.Ruling) (parts []oddsPart) {
	var before float64
	for _, odds := range ruling.Odds {
		if odds.P > 0 && !ruling.NoOdds {
			parts = append(parts, oddsPart{Odds: odds, X: fmt.Sprintf("%.2f%%", before*100), Width: fmt.Sprintf("%.2f%%", odds.P*100),
				Tone: toneOf(ruling, odds.ID), Missed: ruling.Outcome.ID != "" && ruling.Outcome.ID != odds.ID})
			before += odds.P
		}
	}
	return parts
}

// toneOf colours an outcome by its place among the ruling's, which come worst first.
func toneOf(ruling game.Ruling, outcome string) string {
	place, last := slices.IndexFunc(ruling.Odds, func(o game.Odds) bool { return o.ID == outcome }), len(ruling.Odds)-1
	switch {
	case place < 0 || last == 0:
		return "accent"
	case 2*place < last:
		return "bad"
	case 2*place > last:
		return "good"
	}
	return "warn"
}
