package dice

import (
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/msg"
)

// Limits of one expression.
const (
	maxLength = 256
	maxDice   = 1000 // rerolls and explosions included
	maxSides  = 10_000
	maxDepth  = 20
	maxNumber = 1_000_000_000 // so that a product of two fits in 64 bits
)

// Expr is a parsed expression. It never changes, and is safe to share.
type Expr struct {
	total *node
	// target is what the total must meet, or nil.
	target *node
	names  []string
	// values are those of names, once With has supplied them.
	values []int
}

type operator byte

const (
	opNumber operator = iota
	opName
	opDice
	opBrackets
	opNegate
	opAdd
	opSubtract
	opMultiply
	opDivide
	opMin
	opMax
)

var symbols = [...]string{opAdd: "+", opSubtract: "−", opMultiply: "×", opDivide: "/", opMin: "min", opMax: "max"}

type node struct {
	op operator
	// number is the value of opNumber, and the index in Expr.names of opName.
	number      int
	pool        *pool
	left, right *node
}

func (e *Expr) pools() []*pool { return append(e.total.pools(), e.target.pools()...) }

func (n *node) pools() []*pool {
	if n == nil {
		return nil
	}
	if n.op == opDice {
		return []*pool{n.pool}
	}
	return append(n.left.pools(), n.right.pools()...)
}

// Names lists the sheet values that the expression uses, as written.
func (e *Expr) Names() []string { return slices.Clone(e.names) }

// With returns the expression with its names looked up. An error from value is
// returned as it is.
func (e *Expr) With(value func(name string) (int, error)) (*Expr, error) {
	filled := *e
	filled.values = make([]int, len(e.names))
	for i, name := range e.names {
		v, err := value(name)
		if err != nil {
			return nil, err
		}
		if filled.values[i], err = bounded(int64(v)); err != nil {
			return nil, err
		}
	}
	return &filled, nil
}

func (e *Expr) checkFilled() error {
	if len(e.values) < len(e.names) {
		return msg.Err("dice.no-value", "name", e.names[0])
	}
	return nil
}

// String shows how the expression was read. Parse reads it back the same.
func (e *Expr) String() string {
	p := printer{expr: e}
	p.print(e.total)
	if e.target != nil {
		p.WriteString(" vs ")
		p.print(e.target)
	}
	return p.String()
}

// apply does one arithmetic operation, for rolls and for odds alike.
func (op operator) apply(left, right int) (int, error) {
	switch op {
	case opAdd:
		return bounded(int64(left) + int64(right))
	case opSubtract:
		return bounded(int64(left) - int64(right))
	case opMultiply:
		return bounded(int64(left) * int64(right))
	case opMin:
		return min(left, right), nil
	case opMax:
		return max(left, right), nil
	}
	if right == 0 {
		return 0, msg.Err("dice.by-zero")
	}
	quotient := left / right
	if left%right != 0 && (left < 0) != (right < 0) {
		quotient--
	}
	return quotient, nil
}

func bounded(n int64) (int, error) {
	if n < -maxNumber || n > maxNumber {
		return 0, msg.Err("dice.too-large", "limit", maxNumber)
	}
	return int(n), nil
}

// printer writes an expression; as a working, with its dice and values filled in.
type printer struct {
	strings.Builder
	expr    *Expr
	working bool
	throws  []Throw
}

func (p *printer) print(n *node) {
	switch n.op {
	case opNumber:
		p.WriteString(strconv.Itoa(n.number))
	case opName:
		p.WriteString(p.expr.names[n.number])
		if p.working {
			p.WriteString(" (" + msg.Number(p.expr.values[n.number]) + ")")
		}
	case opDice:
		p.WriteString(n.pool.String())
		if p.working {
			p.WriteString(" " + p.throws[0].String())
			p.throws = p.throws[1:]
		}
	case opBrackets:
		p.WriteString("(")
		p.print(n.left)
		p.WriteString(")")
	case opNegate:
		p.WriteString("−")
		p.print(n.left)
	case opMin, opMax:
		p.WriteString(symbols[n.op] + "(")
		p.print(n.left)
		p.WriteString(", ")
		p.print(n.right)
		p.WriteString(")")
	default:
		p.print(n.left)
		if p.working {
			p.WriteString(" " + symbols[n.op] + " ")
		} else {
			p.WriteString(symbols[n.op])
		}
		p.print(n.right)
	}
}

// Pool returns the number of dice in the expression's first group.
func (e *Expr) Pool() int {
	if pools := e.total.pools(); pools != nil {
		return pools[0].count
	}
	return 0
}

// WithPool returns the expression with so many dice, or none, in its first group.
func (e *Expr) WithPool(count int) (*Expr, error) {
	pools := e.total.pools()
	if pools == nil {
		return e, nil
	}
	resized, all := *pools[0], max(count, 0)
	for _, other := range pools[1:] {
		all += other.count
	}
	resized.count = max(count, 0)
	if all > maxDice {
		return nil, msg.Err("dice.too-many", "limit", maxDice)
	}
	changed := *e
	changed.total = e.total.replacing(pools[0], &resized)
	return &changed, nil
}

func (n *node) replacing(old, with *pool) *node {
	if n == nil {
		return nil
	}
	changed := *n
	if n.pool == old {
		changed.pool = with
	}
	changed.left, changed.right = n.left.replacing(old, with), n.right.replacing(old, with)
	return &changed
}
