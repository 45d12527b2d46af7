package dice

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/msg"
)

// Result is a rolled expression.
type Result struct {
	Total int
	// Against is what the total had to meet, or nil without "vs".
	Against *int
	// Throws holds each group of dice, in the order written.
	Throws []Throw
	expr   *Expr
}

// Throw is one group of dice, in the order they fell.
type Throw []Die

// Die is one die as it fell.
type Die struct {
	// Value is the face; for a Fate die −1, 0 or 1.
	Value int
	// Dropped dice add nothing: they were rerolled, or not kept.
	Dropped  bool
	Rerolled bool
	Exploded bool
	// Success and Failure mark a die that counts for or against, where dice are counted.
	Success, Failure bool
	// AddsTo is the number, from 1, of the die that this one is compounded into, or 0.
	AddsTo int
}

// Roll throws the expression. Each group of dice is a roll of the cup for purpose.
func (e *Expr) Roll(cup *Cup, purpose string) (Result, error) {
	if err := e.checkFilled(); err != nil {
		return Result{}, err
	}
	r := rolling{cup: cup, purpose: purpose, values: e.values}
	result := Result{Total: r.roll(e.total), expr: e}
	if e.target != nil {
		result.Against = new(r.roll(e.target))
	}
	if err := cmp.Or(cup.Err(), r.err); err != nil {
		return Result{}, err
	}
	result.Throws = r.throws
	return result, nil
}

// Met reports whether there was a target and the total reached it.
func (r Result) Met() bool { return r.Against != nil && r.Total >= *r.Against }

// Dice lists what every die showed, dropped ones too.
func (r Result) Dice() []int {
	values := []int{}
	for _, throw := range r.Throws {
		for _, die := range throw {
			values = append(values, die.Value)
		}
	}
	return values
}

// Working shows the sum in plain text that suits either language:
// "4d6kh3 [6, (1), 3, 5] + Сила (2) = 16 ≥ 15".
func (r Result) Working() string {
	p := printer{expr: r.expr, working: true, throws: r.Throws}
	p.print(r.expr.total)
	p.WriteString(" = " + msg.Number(r.Total))
	if r.Against == nil {
		return p.String()
	}
	if r.Met() {
		p.WriteString(" ≥ ")
	} else {
		p.WriteString(" < ")
	}
	p.print(r.expr.target)
	if r.expr.target.op != opNumber {
		p.WriteString(" = " + msg.Number(*r.Against))
	}
	return p.String()
}

// String marks dice as "(1)" dropped, "6!" exploded, "6!+2" compounded, "5*" a success and "1f" a failure.
func (t Throw) String() string {
	shown := make([]string, len(t))
	for i, die := range slices.Backward(t) {
		face := msg.Number(die.Value)
		if die.Exploded {
			face += "!"
		}
		shown[i] = face + shown[i]
		if die.Success {
			shown[i] += "*"
		} else if die.Failure {
			shown[i] += "f"
		}
		if die.Dropped && (die.AddsTo == 0 || !t[die.AddsTo-1].Dropped) {
			shown[i] = "(" + shown[i] + ")"
		}
		if die.AddsTo > 0 {
			shown[die.AddsTo-1], shown[i] = "+"+shown[i]+shown[die.AddsTo-1], ""
		}
	}
	return "[" + strings.Join(msg.NonEmpty(shown...), ", ") + "]"
}

type rolling struct {
	cup     *Cup
	purpose string
	values  []int
	throws  []Throw
	dice    int
	err     error
}

func (r *rolling) roll(n *node) int {
	switch n.op {
	case opNumber:
		return n.number
	case opName:
		return r.values[n.number]
	case opDice:
		return r.throw(n.pool)
	case opBrackets:
		return r.roll(n.left)
	case opNegate:
		return -r.roll(n.left)
	}
	value, err := n.op.apply(r.roll(n.left), r.roll(n.right))
	if r.err == nil {
		r.err = err
	}
	return value
}

// throw rolls the whole group first, then one more die for each that calls for it.
func (r *rolling) throw(p *pool) (total int) {
	if !r.allow(p.count) {
		return 0
	}
	throw := make(Throw, p.count)
	label := r.cup.label(r.purpose)
	for i := range throw {
		throw[i].Value = p.value(r.cup.die(label, p.sides))
	}
	var final []int // the dice that replace one rerolled once
	for i := 0; i < len(throw); i++ {
		die := &throw[i]
		die.Dropped = p.reroll.picks(die.Value) && !slices.Contains(final, i)
		die.Rerolled = die.Dropped
		die.Exploded = !die.Dropped && p.explode.picks(die.Value)
		if !die.Dropped && !die.Exploded {
			continue
		}
		if !r.allow(1) {
			return 0
		}
		if die.Dropped && p.rerollOnce {
			final = append(final, len(throw))
		}
		added := Die{Value: p.value(r.cup.again()), AddsTo: die.AddsTo}
		if p.compound && die.Exploded {
			added.AddsTo = cmp.Or(die.AddsTo, i+1)
		}
		throw = append(throw, added)
	}
	if p.fate {
		r.cup.markFate(label)
	}
	if len(p.cuts) > 0 {
		throw.cut(p)
	}
	for i, die := range throw {
		if !die.Dropped && die.AddsTo == 0 {
			value := throw.worth(i)
			throw[i].Success = p.success.picks(value)
			throw[i].Failure = !throw[i].Success && p.failure.picks(value)
			total += p.score(value)
		}
	}
	r.throws = append(r.throws, throw)
	return total
}

// worth is a die's value with what is compounded into it.
func (t Throw) worth(i int) int {
	value := t[i].Value
	if t[i].Exploded {
		for _, die := range t[i:] {
			if die.AddsTo == i+1 && !die.Dropped {
				value += die.Value
			}
		}
	}
	return value
}

// allow counts dice against the limit, and reports whether to go on.
func (r *rolling) allow(dice int) bool {
	r.dice += dice
	if r.dice > maxDice && r.err == nil {
		r.err = msg.Err("dice.too-many", "limit", maxDice)
	}
	return r.err == nil && r.cup.Err() == nil
}

func (t Throw) cut(p *pool) {
	type ranked struct{ die, worth int }
	standing := make([]ranked, 0, len(t))
	for i, die := range t {
		if !die.Dropped && die.AddsTo == 0 {
			standing = append(standing, ranked{i, t.worth(i)})
		}
	}
	slices.SortStableFunc(standing, func(a, b ranked) int { return a.worth - b.worth })
	from, to := p.window(len(standing))
	for rank, r := range standing {
		t[r.die].Dropped = rank < from || rank >= to
	}
	for i, die := range t {
		t[i].Dropped = die.Dropped || die.AddsTo > 0 && t[die.AddsTo-1].Dropped
	}
}
