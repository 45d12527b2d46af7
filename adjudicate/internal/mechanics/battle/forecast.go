package battle

import (
	"math/rand/v2"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
)

// Forecast plays a round's orders many times. Its dice come from a fixed seed,
// never from the round's key, so it tells nothing about the real ones. It
// leaves out events and the results that the GM has overruled.
func (r *Rules) Forecast(round game.Round, runs int) game.Forecast {
	round.Battle.Results = nil
	f, _ := r.muster(round)
	random := rand.New(rand.NewPCG(1, 2))
	roll := func(*battlefield.Unit, string) int { return random.IntN(6) + random.IntN(6) + 2 }

	near, tallies := vicinityOf(f), make([]tally, len(f.Units))
	for range runs {
		for _, u := range play(f, near, roll).active {
			tallies[u.ID].count(u)
		}
	}
	forecast := game.Forecast{Runs: runs, Units: []game.UnitForecast{}}
	for i, u := range f.Units {
		if t := tallies[i]; t.losses != nil {
			slices.Sort(t.losses)
			forecast.Units = append(forecast.Units, game.UnitForecast{
				Name: u.Name, Side: u.Side, Sector: f.Grid.Name(objective(u)), Takes: objective(u) != u.Start,
				Chance: float64(t.there) / float64(runs), Destroyed: float64(t.destroyed) / float64(runs),
				LossLow: t.losses[runs/10], LossHigh: t.losses[runs-1-runs/10], LossMean: t.lost / float64(runs),
			})
		}
	}
	return forecast
}

type tally struct {
	there, destroyed int
	lost             float64
	losses           []int
}

func (t *tally) count(u *force) {
	t.losses, t.lost = append(t.losses, u.Strength-u.left), t.lost+float64(u.Strength-u.left)
	if u.left == 0 {
		t.destroyed++
	} else if u.reached(objective(u.Unit)) {
		t.there++
	}
}

// objective is the sector that a unit's main order is to take or hold this round.
func objective(u *battlefield.Unit) battlefield.Cell {
	for _, w := range u.Plan.Route {
		if w.At == u.Order.Steps[0].Aim() {
			return w.At
		}
	}
	return u.End()
}

// reached reports whether the unit ended in the sector, or went through it unbeaten.
func (u *force) reached(goal battlefield.Cell) bool {
	wentThrough := u.passed(goal) && goal != u.Start && goal != u.front && !u.driven
	return u.at == goal || wentThrough
}
