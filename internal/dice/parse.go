package dice

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/msg"
)

// Parse reads an expression such as "4d6kh3", "2к6 − 1" or "1d20+Ловкость vs 15".
// Its errors give the position of the fault and a remedy.
func Parse(text string) (*Expr, error) {
	var p parser
	return p.parse(text)
}

func (p *parser) parse(text string) (*Expr, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil, msg.Err("dice.empty")
	}
	if length := utf8.RuneCountInString(text); length > maxLength {
		return nil, msg.Err("dice.too-long", "length", length, "limit", maxLength)
	}
	p.text, p.room = text, new(room)
	e := &p.room.expr
	e.total = p.sum()
	if p.versus() {
		p.take('.')
		e.target = p.sum()
	}
	p.finish()
	if p.err != nil {
		return nil, p.err
	}
	e.names = p.names
	return e, nil
}

type parser struct {
	scanner
	names       []string
	dice, depth int
	room        *room
	nodes       int
	labels      []string
	// typed is set for a player's roll, where "!>4" is Roll20's; in a rulebook it counts successes.
	typed bool
	// roll20 is set by what only that roller writes, and explodesAndCounts by "!>=5".
	roll20, explodesAndCounts bool
}

// room holds the commonest expression, dice and a bonus, in one allocation.
type room struct {
	expr  Expr
	nodes [3]node
	pool  pool
}

func (p *parser) keep(n node) *node {
	if p.nodes == len(p.room.nodes) {
		return new(n)
	}
	kept := &p.room.nodes[p.nodes]
	*kept, p.nodes = n, p.nodes+1
	return kept
}

func (s *scanner) versus() bool { return s.takeWord("vs", "против") }

func (p *parser) finish() {
	switch p.peek() {
	case end:
	case ')':
		p.fail("dice.stray-bracket")
	case '<', '>', '=', '≤', '≥':
		p.fail("dice.stray-comparison")
	default:
		p.fail("dice.want-sign")
	}
}

func (p *parser) sum() *node {
	left := p.product()
	for next := p.peek(); next == '+' || next == '-'; next = p.peek() {
		op := opAdd
		if p.signs() {
			op = opSubtract
		}
		left = p.keep(node{op: op, left: left, right: p.product()})
	}
	return left
}

// signs reads a run of pluses and minuses, and reports whether they make a minus.
func (p *parser) signs() (negative bool) {
	for {
		next := p.peek()
		if next != '+' && next != '-' {
			return negative
		}
		p.takeHere(next)
		negative = negative != (next == '-')
	}
}

func (p *parser) product() *node {
	left := p.signedOperand()
	for next := p.peek(); next == '*' || next == '/' || next == 'x'; next = p.peek() {
		op := opMultiply
		if p.take('/') {
			op = opDivide
		} else if !p.take('*') && !p.times() {
			return left
		}
		p.peek()
		at := p.at
		left = p.keep(node{op: op, left: left, right: p.signedOperand()})
		if op == opDivide && *left.right == (node{op: opNumber}) {
			p.failAt(at, "dice.by-zero")
		}
	}
	return left
}

// times passes over an "x" that is a sign, not the first letter of a word.
func (p *parser) times() bool {
	ahead := p.scanner
	if !ahead.take('x') {
		return false
	}
	if next, _ := utf8.DecodeRuneInString(p.text[ahead.at:]); unicode.IsLower(next) && !ahead.atDie() {
		return false
	}
	p.scanner = ahead
	return true
}

func (p *parser) signedOperand() *node {
	negative := p.signs()
	n := p.operand()
	p.label()
	if negative {
		return p.keep(node{op: opNegate, left: n})
	}
	return n
}

// label passes over the words in "2d10[Fire]".
func (p *parser) label() {
	if p.peek() != '[' {
		return
	}
	if label, _, closed := strings.Cut(p.text[p.at+1:], "]"); closed && !strings.Contains(label, "[") {
		p.labels, p.at = append(p.labels, strings.TrimSpace(label)), p.at+len(label)+len("[]")
	}
}

func (p *parser) operand() *node {
	p.peek()
	start := p.at
	if n, ok := p.number(); ok {
		if next := p.peek(); (next == 'd' || next == 'k') && (p.atDie() || p.atLoneDieLetter()) {
			return p.pool(start, n)
		}
		return p.keep(node{op: opNumber, number: n})
	}
	switch {
	case p.atDie():
		return p.pool(start, 1)
	case p.peek() == '(', strings.HasPrefix(p.text[p.at:], "[["):
		return p.brackets(opBrackets)
	case p.call("min", "мин"):
		return p.brackets(opMin)
	case p.call("max", "макс"):
		return p.brackets(opMax)
	}
	return p.name()
}

// call passes over a function's name if a bracket follows it.
func (p *parser) call(names ...string) bool {
	ahead := p.scanner
	if !ahead.takeWord(names...) || ahead.peek() != '(' {
		return false
	}
	p.scanner = ahead
	return true
}

func (p *parser) brackets(op operator) *node {
	opened := p.at
	p.depth++
	if p.depth > maxDepth {
		p.fail("dice.too-deep", "limit", maxDepth)
		return p.keep(node{})
	}
	inline := !p.take('(') && p.take('[') && p.take('[')
	p.roll20 = p.roll20 || inline
	n := p.keep(node{op: op, left: p.sum()})
	if op != opBrackets {
		if !p.take(',') && !p.take(';') {
			p.fail("dice.want-two", "function", symbols[op])
		}
		n.right = p.sum()
	}
	if closed := inline && p.take(']') && p.take(']') || !inline && p.take(')'); !closed {
		p.finish()
		p.failAt(opened, "dice.unclosed")
	}
	p.depth--
	return n
}

// name reads the name of a sheet value, which may have several words.
func (p *parser) name() *node {
	var words []string
	for word := p.word(); word != ""; word = p.word() {
		if ahead := p.scanner; ahead.versus() || len(words) > 0 && (ahead.atDie() || ahead.timesAfterName()) {
			break
		}
		words = append(words, word)
		p.at += len(word)
	}
	if len(words) == 0 {
		p.fail("dice.want-operand")
		return p.keep(node{})
	}
	name := strings.Join(words, " ")
	if !slices.Contains(p.names, name) {
		p.names = append(p.names, name)
	}
	return p.keep(node{op: opName, number: slices.Index(p.names, name)})
}

// timesAfterName is stricter than times: in "Очки ХП" the "Х" is a letter.
func (s *scanner) timesAfterName() bool {
	if !s.take('x') {
		return false
	}
	next, _ := s.here()
	return !unicode.IsLetter(next)
}
