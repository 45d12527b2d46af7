package pools

import (
	"fmt"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/game"
)

// mostDice bounds a pool, and with it the work of its odds.
const mostDice = 200

// A sum is dice added up with a bonus.
type sum struct{ count, sides, bonus int }

func (s sum) String() string { return rules.Formula(fmt.Sprintf("%dd%d", s.count, s.sides), s.bonus) }

func (s sum) dist() dice.Dist {
	return dice.Sum(s.count, s.sides).Map(func(total int) int { return total + s.bonus })
}

func (p play) throw(purpose string, s sum) int {
	return rules.Sum(p.Roll(purpose, s.count, s.sides)) + s.bonus
}

// chances groups a distribution by the outcome of each value.
func chances(d dice.Dist, outcome func(int) string) map[string]float64 {
	odds := map[string]float64{}
	for _, c := range d {
		odds[outcome(c.Value)] += c.P
	}
	return odds
}

// decideSum rules a move whose outcome follows from one total.
func (p play) decideSum(s sum, outcome func(total int) string) (string, bool) {
	p.Ruling.Formula = s.String()
	return p.Decide(p.Odds(chances(s.dist(), outcome)), func() string {
		p.Ruling.Total = new(p.throw("roll", s))
		return outcome(*p.Ruling.Total)
	})
}

// decideCertain rules a move that a perk spares the roll.
func (p play) decideCertain(perk string) (string, bool) {
	outcome, ok := p.Decide(p.Odds(map[string]float64{success: 1}), func() string { return success })
	if outcome == success {
		p.Say("no-roll", "perk", p.Book.TagLabel(perk))
	}
	return outcome, ok
}

func passIf(passed bool) string {
	if passed {
		return success
	}
	return failure
}

// A pool is six-sided dice, each a success on need or more.
type pool struct{ count, need int }

func (p pool) String() string { return fmt.Sprintf("%dd6/%d+", p.count, p.need) }

func (p pool) chance() float64 { return float64(min(max(7-p.need, 0), 6)) / 6 }

func (p pool) dist() dice.Dist { return dice.Successes(p.count, p.chance()) }

func (p pool) successes(faces []int) int {
	return countFaces(faces, func(face int) bool { return face >= p.need })
}

func countFaces(faces []int, test func(int) bool) int {
	n := 0
	for _, face := range faces {
		if test(face) {
			n++
		}
	}
	return n
}

// clauseTerm is a figure that a clause gives, or else the rulebook. Only the
// player's word backs a figure in their tag.
func (p play) clauseTerm(id string, fallback int) game.Term {
	label := rulebook.Find(p.Book.Clauses, id).Label()
	return game.Term{ID: id, Label: label, Sum: label, Value: p.Number(id, fallback), Claimed: p.Has(id), Default: !p.Has(id)}
}

// needOther refuses a move aimed at the actor themselves or at the dead.
func (p play) needOther() error {
	switch {
	case p.Target == nil:
		_, err := p.Words().FindActor(p.Ruling.Target)
		return err
	case p.Target == p.Actor:
		return p.Refuse("own-target")
	case p.Target.Has(dead):
		return p.Refuse("dead-target")
	}
	return nil
}

// within refuses a move whose stated distance is past the limit.
func (p play) within(limit int) error {
	if distance := p.Number("distance", 0); distance > limit {
		return p.Refuse("out-of-range", "distance", distance, "limit", limit)
	}
	return nil
}

// threshold marks a term as the least face that succeeds, written "5+".
func threshold(t game.Term) game.Term {
	t.Working = fmt.Sprintf("%d+", t.Value)
	return t
}
