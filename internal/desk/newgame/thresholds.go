package newgame

import (
	"fmt"
	"math"

	"arbiter/internal/dice"
)

// outcome is a tier of the game's moves.
type outcome struct {
	ID string
	// chance is how often a middling stat should get this outcome or a better one.
	chance float64
	// harm is the share of full hit points that an attack takes.
	harm float64
}

// outcomes are the tiers of a game by their number, worst first.
var outcomes = map[int][]outcome{
	2: {{"failure", 1, 0}, {"success", 0.6, 0.3}},
	3: {{"failure", 1, 0}, {"partial", 0.72, 0.15}, {"success", 0.3, 0.3}},
	4: {{"failure", 1, 0}, {"partial", 0.72, 0.15}, {"success", 0.4, 0.3}, {"triumph", 0.08, 0.5}},
}

// roll is the notation of the game's roll, with size standing for the dice in a pool.
func (a Answers) roll(size string) string {
	// About a third of a pool's dice succeed.
	faces := int(math.Round(float64(a.Sides) / 3))
	switch {
	case a.Dice == OneDie:
		return fmt.Sprintf("1d%d", a.Sides)
	case a.Dice == Sum:
		return fmt.Sprintf("%dd%d", a.Count, a.Sides)
	case a.Low:
		return fmt.Sprintf("%sd%d<=%d", size, a.Sides, faces)
	}
	return fmt.Sprintf("%sd%d>=%d", size, a.Sides, a.Sides-faces+1)
}

// rollsUnder reports whether the roll is compared with the stat, and not added to it.
func (a Answers) rollsUnder() bool { return a.Low && a.Dice != Pool }

// thresholds returns the least score of each outcome but the worst. A score is the dice and the
// stat, the stat less the dice if the game rolls under, or a pool's successes.
func (a Answers) thresholds() ([]int, error) {
	expr, err := dice.Parse(a.roll(fmt.Sprint(a.middling())))
	if err != nil {
		return nil, err
	}
	odds, err := expr.Odds()
	if err != nil {
		return nil, err
	}
	scores := scoreOdds{}
	worst, best := math.MaxInt, math.MinInt
	for _, chance := range odds.Totals {
		score := a.middling() + chance.Value
		if a.Dice == Pool {
			score = chance.Value
		} else if a.Low {
			score = a.middling() - chance.Value
		}
		scores[score], worst, best = chance.P, min(worst, score), max(best, score)
	}
	if a.Dice == Pool {
		best = a.Most
	}
	tiers := outcomes[a.Outcomes][1:]
	from := make([]int, len(tiers))
	scale := 1.0
	for i, tier := range tiers {
		// Each outcome needs a score of its own, and leaves one for each better outcome.
		low, high := worst+1, best-(len(tiers)-1-i)
		from[i] = scores.nearest(scale*tier.chance, low, high)
		// Where stats are as large as rolls, as 10 to 90 on a d100, players expect to roll under the stat itself.
		if plain := scores.atLeast(0); i == 0 && a.rollsUnder() && low <= 0 && high >= 0 && plain > 0.44 && plain < 0.8 {
			from[i], scale = 0, plain/tier.chance
		}
		worst = from[i]
	}
	return from, nil
}

// scoreOdds holds the chance of each score.
type scoreOdds map[int]float64

func (o scoreOdds) atLeast(least int) (chance float64) {
	for score, p := range o {
		if score >= least {
			chance += p
		}
	}
	return chance
}

// nearest returns the score from low to high whose chance of being reached is nearest to the wanted one.
func (o scoreOdds) nearest(wanted float64, low, high int) int {
	found, least := low, math.Inf(1)
	for from := low; from <= high; from++ {
		// The margin keeps a tie from being settled by rounding.
		if miss := math.Abs(o.atLeast(from) - wanted); miss < least-1e-9 {
			found, least = from, miss
		}
	}
	return found
}
