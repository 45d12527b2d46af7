package dice

import (
	"cmp"

	"arbiter/internal/msg"
)

// The work budget, and what things cost beside a multiplication.
const (
	workBudget = 60_000_000
	cellCost   = 4   // a new cell of a band
	stepCost   = 20  // a pass of an outer loop
	entryCost  = 300 // a pair of values combined through a map
)

// Odds are the exact chances of an expression.
type Odds struct {
	Totals Dist
	// Meets is the chance of reaching the target, or nil without "vs".
	Meets *float64
}

// Odds computes every total's chance. Exploding dice are followed until less
// than 1e-12 is left in all. Beyond the work budget it returns an error.
func (e *Expr) Odds() (Odds, error) {
	if err := e.checkFilled(); err != nil {
		return Odds{}, err
	}
	r := reckoning{budget: budget{workBudget}, values: e.values}
	totals, err := r.dist(e.total)
	if err != nil || e.target == nil {
		return Odds{Totals: totals}, err
	}
	targets, err := r.dist(e.target)
	if err != nil {
		return Odds{}, err
	}
	return Odds{Totals: totals, Meets: new(meets(totals, targets))}, nil
}

func meets(totals, targets Dist) (p float64) {
	reached := 0.0
	for _, total := range totals {
		for ; len(targets) > 0 && targets[0].Value <= total.Value; targets = targets[1:] {
			reached += targets[0].P
		}
		p += total.P * reached
	}
	return min(p, 1)
}

type reckoning struct {
	budget
	values []int
}

func (r *reckoning) dist(n *node) (Dist, error) {
	switch n.op {
	case opNumber:
		return Certain(n.number), nil
	case opName:
		return Certain(r.values[n.number]), nil
	case opDice:
		return r.finish(r.pool(n.pool))
	case opBrackets:
		return r.dist(n.left)
	case opNegate:
		return r.dist(&node{op: opSubtract, left: &node{op: opNumber}, right: n.left})
	}
	left, err := r.dist(n.left)
	if err != nil {
		return nil, err
	}
	right, err := r.dist(n.right)
	if err != nil {
		return nil, err
	}
	if (n.op == opAdd || n.op == opSubtract) && dense(left) && dense(right) {
		return r.add(n.op, left, right)
	}
	if !r.afford(len(left), len(right), entryCost) {
		return r.finish(band{})
	}
	combined := left.Combine(right, func(a, b int) int {
		value, failed := n.op.apply(a, b)
		err = cmp.Or(err, failed)
		return value
	})
	return combined, err
}

func dense(d Dist) bool { return int64(d[len(d)-1].Value)-int64(d[0].Value) < 16*int64(len(d)) }

func (r *reckoning) add(op operator, left, right Dist) (Dist, error) {
	if op == opSubtract {
		negated := make(Dist, len(right))
		for i, c := range right {
			negated[len(right)-1-i] = Chance{-c.Value, c.P}
		}
		right = negated
	}
	_, under := opAdd.apply(left[0].Value, right[0].Value)
	_, over := opAdd.apply(left[len(left)-1].Value, right[len(right)-1].Value)
	if err := cmp.Or(under, over); err != nil {
		return nil, err
	}
	return r.finish(r.convolve(left.band(), right.band()))
}

func (r *reckoning) finish(b band) (Dist, error) {
	if !r.afford(len(b.p), stepCost) {
		return nil, msg.Err("dice.unavailable")
	}
	return b.dist(), nil
}
