package dice

import (
	"cmp"
	"math"
	"slices"

	"arbiter/internal/msg"
)

// MostRanges is how many ranges of faces one Sight can count.
const MostRanges = 6

// Range is the faces from one to another, both included.
type Range struct{ From, To int }

// Sight says what is wanted of a roll. The less it is, the cheaper are its odds.
type Sight struct {
	Ranges                 []Range
	Total, Highest, Lowest bool
}

// Tally is what a Sight sees of a roll: its total, and of all its dice, kept or not, how many are in each range
// and which are the highest and the lowest. What is not wanted is 0, and so are the ends of no dice.
type Tally struct {
	Total, Highest, Lowest int
	Counts                 [MostRanges]int32
	hasEnds                bool
}

// TallyChance is the probability of one tally.
type TallyChance struct {
	Tally
	P float64
}

// one is the tally of a single die, without its part in the total.
func (s Sight) one(value int) (t Tally) {
	for i, r := range s.Ranges {
		if r.From <= value && value <= r.To {
			t.Counts[i] = 1
		}
	}
	if s.Highest {
		t.Highest, t.hasEnds = value, true
	}
	if s.Lowest {
		t.Lowest, t.hasEnds = value, true
	}
	return t
}

// with is the tally of two lots of dice together.
func (t Tally) with(other Tally) Tally {
	t.Total += other.Total
	for i, n := range other.Counts {
		t.Counts[i] += n
	}
	switch {
	case t.hasEnds && other.hasEnds:
		t.Highest, t.Lowest = max(t.Highest, other.Highest), min(t.Lowest, other.Lowest)
	case other.hasEnds:
		t.Highest, t.Lowest, t.hasEnds = other.Highest, other.Lowest, true
	}
	return t
}

// Tally returns what the sight sees of the result. A die that was rerolled is not among the dice.
func (r Result) Tally(s Sight) (t Tally) {
	for _, die := range slices.Concat(r.Throws...) {
		if !die.Rerolled {
			t = t.with(s.one(die.Value))
		}
	}
	if s.Total {
		t.Total = r.Total
	}
	return t
}

// Tallies computes the chance of each tally, in a fixed order. Beyond the work budget it returns an error.
func (e *Expr) Tallies(s Sight) ([]TallyChance, error) {
	if len(s.Ranges) == 0 && !s.Highest && !s.Lowest {
		odds, err := e.Odds()
		return totalsOf(odds.Totals), err
	}
	if err := e.checkFilled(); err != nil {
		return nil, err
	}
	t := tallying{reckoning: reckoning{budget{workBudget}, e.values}, Sight: s}
	all := t.node(e.total)
	if t.overdrawn() {
		return nil, msg.Err("dice.unavailable")
	}
	return all, t.err
}

func totalsOf(d Dist) (all []TallyChance) {
	for _, c := range d {
		all = append(all, TallyChance{Tally{Total: c.Value}, c.P})
	}
	return all
}

// tallies sums chances by tally. It keeps them in the order met, so that the sums come out the same each time.
type tallies struct {
	all   []TallyChance
	index map[Tally]int
}

func (ts *tallies) add(t Tally, p float64) {
	const tooRare = 1e-18
	if i, known := ts.index[t]; known {
		ts.all[i].P += p
	} else if p > tooRare {
		if ts.index == nil {
			ts.index = map[Tally]int{}
		}
		ts.index[t], ts.all = len(ts.all), append(ts.all, TallyChance{t, p})
	}
}

type tallying struct {
	reckoning
	Sight
	err error
}

const tallyCost = 100

var noDice = []TallyChance{{P: 1}}

func (t *tallying) node(n *node) []TallyChance {
	switch {
	case n.op == opDice:
		return t.group(n.pool)
	case n.op == opBrackets:
		return t.node(n.left)
	case n.pools() == nil && !t.Total:
		return noDice
	case n.pools() == nil:
		d, err := t.dist(n)
		t.err = cmp.Or(t.err, err)
		return totalsOf(d)
	case n.op == opNegate:
		return t.join(opSubtract, noDice, t.node(n.left))
	}
	return t.join(n.op, t.node(n.left), t.node(n.right))
}

func (t *tallying) join(op operator, left, right []TallyChance) []TallyChance {
	var sums tallies
	if !t.afford(len(left), len(right), tallyCost) {
		return nil
	}
	for _, a := range left {
		for _, b := range right {
			both := a.with(b.Tally)
			if t.Total && op != opAdd {
				total, err := op.apply(a.Total, b.Total)
				both.Total, t.err = total, cmp.Or(t.err, err)
			}
			sums.add(both, a.P*b.P)
		}
	}
	return sums.all
}

func (t *tallying) group(p *pool) []TallyChance {
	uncounted := *p
	uncounted.success = condition{} // so that a face's score is its value
	under, exploding, over := uncounted.faces()
	isCut := t.Total && len(p.cuts) > 0
	switch {
	case !t.afford(p.sides, tallyCost):
		return nil
	case exploding != nil && (isCut || p.compound):
		t.left = math.Inf(-1)
		return nil
	case isCut:
		return t.ranked(p, slices.Concat(under, over))
	}
	die, again := tallies{}, t.landing(p, exploding)
	for chain := t.landing(p, slices.Concat(under, over)); len(chain) > 0; chain = t.join(opAdd, chain, again) {
		for _, c := range chain {
			die.add(c.Tally, c.P)
		}
	}
	all := noDice
	for range p.count {
		all = t.join(opAdd, all, die.all)
	}
	return all
}

// landing lists the ways in which a die that is kept lands on some faces.
func (t *tallying) landing(p *pool, faces []face) []TallyChance {
	var ways tallies
	for _, f := range faces {
		one := t.one(f.score)
		if t.Total {
			one.Total = p.score(f.score)
		}
		ways.add(one, f.p)
	}
	return ways.all
}

// ranked hands the dice out to one face after another, lowest first, so that it knows which are kept.
// placed[n] holds the tallies so far when n dice have a face.
func (t *tallying) ranked(p *pool, faces []face) []TallyChance {
	from, to := p.window(p.count)
	placed, left := make([]tallies, p.count+1), 1.0
	placed[0].add(Tally{}, 1)
	for i, f := range faces {
		share := f.p / left
		left -= f.p
		if i == len(faces)-1 {
			share = 1
		}
		next := make([]tallies, p.count+1)
		for n, before := range placed {
			if !t.afford(len(before.all)+1, p.count-n+1, tallyCost) {
				return nil
			}
			var these Tally
			for k, chance := range binomial(nil, p.count-n, share) {
				these.Total = max(min(n+k, to)-max(n, from), 0) * p.score(f.score)
				for _, c := range before.all {
					next[n+k].add(c.with(these), c.P*chance)
				}
				these = these.with(t.one(f.score))
			}
		}
		placed = next
	}
	return placed[p.count].all
}
