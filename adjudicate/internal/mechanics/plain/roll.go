package plain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"arbiter/internal/dice"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
)

// roll is dice notation with formulas in braces. Its bare names are the actor's values.
type roll struct {
	// around holds the notation before, between and after the blanks.
	around []string
	blanks [][]addend
	// pool is the blank that sizes the first group of dice, or -1.
	pool int
	keys map[string]string
}

// addend is one part of a blank's sum, so that each is a term that the GM can see and correct.
type addend struct {
	*formula
	sign int
}

var (
	hasFraction = idle.Regexp(`/|\d\.\d|count`)
	braces      = idle.Regexp(`\{([^{}]*)\}`)
	opensDice   = idle.Regexp(`^\s*[dDдДкК](?:[\d%fF\s]|$)`)
	mentionsDie = idle.Regexp(`(?:^|[^\pL])[dDдДкК]\s*(?:[\d%fF]|$)`)
)

func (l *loader) dice(text string, at stage) (*roll, error) {
	r := &roll{around: []string{text}, pool: -1, keys: map[string]string{}}
	for i, inside := range braces().FindAllStringSubmatch(text, -1) {
		before, after, _ := strings.Cut(r.around[i], inside[0])
		r.around = append(r.around[:i], before, after)
		sum, err := l.addends(inside[1], at)
		if err != nil {
			return nil, err
		}
		sizesDice := opensDice().MatchString(strings.Replace(after, "{", "0", 1))
		if r.pool < 0 && sizesDice && !slices.ContainsFunc(r.around[:i+1], mentionsDie().MatchString) {
			r.pool = i
		}
		r.blanks = append(r.blanks, sum)
	}
	if strings.ContainsAny(strings.Join(r.around, ""), "{}") {
		return nil, msg.Err("plain.open-brace", "roll", text)
	}
	expr, err := r.parse(slices.Repeat([]int{2}, len(r.blanks)))
	if err != nil && r.blanks != nil { // some places take no such number
		expr, err = r.parse(slices.Repeat([]int{6}, len(r.blanks)))
	}
	if err != nil {
		return nil, err
	}
	for _, name := range expr.Names() {
		if err := l.use(actor, actor); err != nil {
			return nil, err
		}
		if r.keys[name], err = l.value(name); err != nil {
			return nil, err
		}
	}
	if strings.Contains(expr.String(), " vs ") {
		return nil, msg.Err("rulebook.roll-versus")
	}
	return r, nil
}

// addends parts a formula at its outermost pluses and minuses.
func (l *loader) addends(text string, at stage) (sum []addend, err error) {
	whole, err := l.compile(text, at, 1.0)
	if err != nil || hasFraction().MatchString(text) { // fractions add up before they are rounded
		return []addend{{whole, 1}}, err
	}
	tree, err := parser.Parse(respell(text))
	if err != nil {
		return nil, err
	}
	add := func(node ast.Node, sign int) {
		f, failed := l.compile("0 + ("+node.String()+")", at, 1.0)
		sum, err = slices.Insert(sum, 0, addend{f, sign}), cmp.Or(err, failed)
	}
	signs, node := map[string]int{"+": 1, "-": -1}, tree.Node
	for n, ok := node.(*ast.BinaryNode); ok && signs[n.Operator] != 0; n, ok = node.(*ast.BinaryNode) {
		add(n.Right, signs[n.Operator])
		node = n.Left
	}
	add(node, 1)
	return sum, err
}

// parse fills the blanks in. The pool's own number is set afterwards, since it may be 0 or less.
func (r *roll) parse(values []int) (*dice.Expr, error) {
	const anyPool = 10
	text := r.around[0]
	for i, n := range values {
		written := strconv.Itoa(n)
		switch {
		case i == r.pool:
			written = strconv.Itoa(anyPool)
		case n < 0 && opensDice().MatchString(r.around[i+1]):
			written = "0"
		case n < 0:
			written = "(" + written + ")"
		}
		text += written + r.around[i+1]
	}
	return dice.Parse(text)
}

// fill works the blanks out by count, and returns the dice with the size of their pool, which may be below 0.
func (r *roll) fill(s *scope, count func(blank int, a addend) int) (expr *dice.Expr, size int, err error) {
	values := make([]int, len(r.blanks))
	for i, sum := range r.blanks {
		for _, a := range sum {
			values[i] += count(i, a)
		}
	}
	if expr, err = r.parse(values); err != nil {
		return nil, 0, err
	}
	size = expr.Pool()
	if r.pool >= 0 {
		size = values[r.pool]
	}
	expr, err = expr.With(func(name string) (int, error) { return s.Actor.Values[r.keys[name]], nil })
	return expr, size, err
}

// bind returns the dice as they now stand, for a roll that has no terms.
func (r *roll) bind(s *scope) (*dice.Expr, error) {
	return sized(r.fill(s, func(_ int, a addend) int { return a.sign * a.number(s) }))
}

func sized(expr *dice.Expr, size int, err error) (*dice.Expr, error) {
	if err != nil {
		return nil, err
	}
	return expr.WithPool(size)
}

// withTerms is fill for a roll whose blanks are terms of the ruling, under an id and a caption.
func (r *roll) withTerms(s *scope, id string, caption msg.Text) (*dice.Expr, int, error) {
	n := 0
	return r.fill(s, func(blank int, a addend) int {
		n++
		t := s.term(id+":"+strconv.Itoa(n), a.labelIn(s), a.formula)
		t.Value, t.Sum = a.sign*t.Value, caption
		if caption.IsZero() && blank == r.pool {
			t.Sum = msg.T("plain.pool")
		} else if caption.IsZero() {
			t.Sum = msg.T("plain.in-roll")
		}
		t.Label = cmp.Or(s.Move.Texts[id+"-"+strconv.Itoa(n)], t.Label, t.Sum)
		if a.reads[pool] || t.Value == 0 && n > 1 {
			return t.Value
		}
		return s.Term(t)
	})
}

func (r *roll) reads(figure string) bool {
	return slices.ContainsFunc(slices.Concat(r.blanks...), func(a addend) bool { return a.reads[figure] })
}
