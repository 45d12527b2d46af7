package adjudicate

import (
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// How many times a forecast plays a round.
const (
	UsualRuns = 1000
	mostRuns  = 100_000
)

// Forecast estimates what a round's orders will come to. It ignores the round's
// Dice, so it gives no real roll away, and is the same each time it is asked.
func (r *Rulebook) Forecast(round game.Round, runs int) (game.Forecast, error) {
	if runs < 1 || runs > mostRuns {
		return game.Forecast{}, msg.Err("wargame.bad-runs", "runs", runs, "most", mostRuns)
	}
	var forecast game.Forecast
	round.Dice = new(dice.Table)
	_, err := r.system.Rule(round, func(orders game.Round) (*game.Battle, []game.Problem, error) {
		forecast = r.battles.Forecast(orders, runs)
		return nil, nil, nil
	})
	return forecast, err
}

// Field returns the units and the map as they stand, as a battle in which nothing has happened.
func (r *Rulebook) Field(state game.State) *game.Battle {
	return r.battles.Field(game.Round{State: state, KeepsOrders: r.system.On(rules.StandingOrders)})
}

// BattleEvents lists the kinds of event that the GM can add to a battle.
func (r *Rulebook) BattleEvents() []game.Named { return r.battles.EventKinds() }
