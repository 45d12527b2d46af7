package plain

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// What a scope keeps of a roll, beside the figures that formulas read.
const (
	// added is the sum of the terms, and extra that of the further dice.
	added = "added"
	extra = "extra"
	// toBeat is the number to beat before any dice bear on it.
	toBeat = "to beat"
	tens   = "tens"
)

const mostTensDice = 3

// throw is the dice of one attempt. Those left out have fallen already, or are none.
type throw struct {
	own, opposed *dice.Expr
	extras       []extraDice
}

// extraDice are added to the total by a clause or a tag.
type extraDice struct {
	*dice.Expr
	purpose string
	name    msg.Text
}

func countKey(i int, part string) string { return "count " + strconv.Itoa(i) + part }

// sight is what the move wants of its dice: all of it, or only what picks a tier.
func (m *move) sight(s *scope, forOdds bool) dice.Sight {
	wants := func(figure string) bool { return !forOdds || m.tiersRead[figure] }
	sight := dice.Sight{Total: wants(total) || wants(natural) || wants(margin), Highest: wants(highest), Lowest: wants(lowest)}
	for i := range m.counts {
		if wants(countKey(i, "")) {
			sight.Ranges = append(sight.Ranges, dice.Range{From: s.numbers[countKey(i, " from")], To: s.numbers[countKey(i, " to")]})
		}
	}
	return sight
}

// see puts what was seen of the actor's own dice among the scope's numbers.
func (m *move) see(s *scope, t dice.Tally, forOdds bool) {
	s.numbers[natural], s.numbers[highest], s.numbers[lowest] = t.Total, t.Highest, t.Lowest
	seen := 0
	for i := range m.counts {
		if key := countKey(i, ""); !forOdds || m.tiersRead[key] {
			s.numbers[key], seen = int(t.Counts[seen]), seen+1
		}
	}
}

// reckon works out the total and the margin from the dice that have fallen.
func (m *move) reckon(s *scope) {
	n := s.numbers
	n[against] = n[toBeat]
	if m.against == nil {
		n[against] = n[opposed]
	}
	n[total] = n[natural]
	if m.def.Under {
		n[against] += n[added] + n[extra]
		n[margin] = n[against] - n[total]
		return
	}
	n[total] += n[added] + n[extra]
	n[margin] = n[total] - n[against]
}

// roll throws the dice, and puts the result in the ruling.
func (m *move) roll(s *scope, t throw) error {
	if t.own != nil {
		result, err := s.RollExpr("roll", t.own)
		if err != nil {
			return err
		}
		m.see(s, result.Tally(m.sight(s, false)), false)
		if n := s.numbers[tens]; n != 0 {
			for _, face := range s.Roll(tens, max(n, -n), 10) {
				s.numbers[natural] = m.withTens(s.numbers[natural], face, n)
			}
			s.NameLastRoll(msg.T("plain.tens"))
		}
	}
	for _, e := range t.extras {
		result, err := s.RollExpr(e.purpose, e.Expr)
		if err != nil {
			return err
		}
		s.numbers[extra] += result.Total
		s.NameLastRoll(e.name)
	}
	if t.opposed != nil {
		result, err := s.RollExpr(opposed, t.opposed)
		if err != nil {
			return err
		}
		s.numbers[opposed] = result.Total
		if len(result.Dice()) > 0 {
			s.NameLastRoll(cmp.Or(s.Move.Texts["roll-opposed"], msg.T("plain.opposed")))
		}
	}
	m.reckon(s)
	s.Ruling.Total = new(s.numbers[total])
	if m.against != nil || m.opposed != nil {
		s.Ruling.Against = new(s.numbers[against])
	}
	return nil
}

// withTens gives a d100 another tens die, and keeps the better of the two results, or for a penalty the worse.
func (m *move) withTens(result, face, bonus int) int {
	other := (face-1)*10 + (result-1)%10 + 1
	if (bonus > 0) == m.def.Under {
		return min(result, other)
	}
	return max(result, other)
}

// tierOf returns the place of the best tier that the scope's roll reaches.
func (m *move) tierOf(s *scope) int {
	for i, t := range slices.Backward(m.tiers) {
		if (t.From == nil || s.numbers[total] >= *t.From) && t.when.holds(s) {
			return i
		}
	}
	return 0
}

// oddsBudget bounds the results tried, times the tiers that each is tried against.
const oddsBudget = 100_000

// odds asks tierOf about every result that the dice can give.
func (m *move) odds(s *scope, t throw) []game.Odds {
	odds := make([]game.Odds, len(m.tiers))
	for i, t := range m.tiers {
		odds[i].Named = s.Book.TierNamed(t.Tier)
	}
	own, ownErr := m.ownOdds(s, t)
	others, otherErr := oddsOf(t.opposed, s.numbers[opposed])
	extras, err := dice.Certain(s.numbers[extra]), cmp.Or(ownErr, otherErr)
	for _, e := range t.extras {
		more, failed := oddsOf(e.Expr, 0)
		if err = cmp.Or(err, failed); err == nil && len(extras)*len(more) <= oddsBudget {
			extras = extras.Combine(more, func(a, b int) int { return a + b })
		} else {
			s.Ruling.NoOdds = true
		}
	}
	if err != nil || s.Ruling.NoOdds || float64(len(own))*float64(len(others)*len(extras)*len(m.tiers)) > oddsBudget {
		s.Ruling.NoOdds = true
		return odds
	}
	trial := *s
	trial.numbers = maps.Clone(s.numbers)
	for _, mine := range own {
		if t.own != nil {
			m.see(&trial, mine.Tally, true)
		}
		for _, more := range extras {
			for _, theirs := range others {
				trial.numbers[extra], trial.numbers[opposed] = more.Value, theirs.Value
				m.reckon(&trial)
				odds[m.tierOf(&trial)].P += mine.P * more.P * theirs.P
			}
		}
	}
	s.err = trial.err
	return odds
}

func oddsOf(expr *dice.Expr, fallen int) (dice.Dist, error) {
	if expr == nil {
		return dice.Certain(fallen), nil
	}
	odds, err := expr.Odds()
	return odds.Totals, err
}

func (m *move) ownOdds(s *scope, t throw) (all []dice.TallyChance, err error) {
	n := s.numbers[tens]
	if t.own == nil {
		return []dice.TallyChance{{P: 1}}, nil
	} else if n == 0 {
		return t.own.Tallies(m.sight(s, true))
	}
	results := dice.Sum(1, 100)
	for range max(n, -n) {
		results = results.Combine(dice.Sum(1, 10), func(result, face int) int { return m.withTens(result, face, n) })
	}
	for _, c := range results {
		all = append(all, dice.TallyChance{Tally: dice.Tally{Total: c.Value}, P: c.P})
	}
	return all, nil
}
