package dice

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func (s *scanner) dieLetter() bool {
	next := s.peek()
	return (next == 'd' || next == 'k') && s.takeHere(next)
}

// atDie reports whether a "d" and its sides come next.
func (s scanner) atDie() bool {
	if !s.dieLetter() {
		return false
	}
	if s.takeHere('f') {
		next, _ := s.here()
		return !unicode.IsLetter(next) || strings.ContainsRune("kdrex", next)
	}
	return isDigit(s.peek()) || s.peek() == '%'
}

// atLoneDieLetter reports whether a "d" comes next, its sides forgotten.
func (s scanner) atLoneDieLetter() bool { return s.takeWord("d", "д", "k", "к") }

// pool reads dice from their "d" on. Their count began at start.
func (p *parser) pool(start, count int) *node {
	d := &p.room.pool
	if d.sides != 0 {
		d = new(pool)
	}
	*d = pool{count: count}
	p.dieLetter()
	p.sides(d)
	for p.modifier(d) {
	}
	p.dice += count
	if p.dice > maxDice {
		p.failAt(start, "dice.too-many", "limit", maxDice)
	}
	if p.err == nil && !d.ends() {
		p.failAt(start, "dice.endless")
	}
	return p.keep(node{op: opDice, pool: d})
}

func (p *parser) sides(d *pool) {
	p.peek()
	start := p.at
	switch {
	case p.take('%'):
		d.sides = 100
	case p.take('f'):
		d.sides, d.fate = 3, true
	default:
		d.sides, _ = p.number()
		if d.sides < 1 || d.sides > maxSides {
			p.failAt(start, "dice.want-sides", "limit", maxSides)
		}
	}
}

// modifier reads one modifier into d, if one comes next.
func (p *parser) modifier(d *pool) bool {
	next := p.peek()
	if next == end || next == '+' || next == '-' {
		return false
	}
	before := p.scanner
	set := func(field *condition, c condition) {
		if field.set() {
			p.failAt(before.at, "dice.twice")
		}
		*field = c
	}
	switch next {
	case 'k', 'd':
		p.cut(d)
	case '!':
		p.take('!')
		set(&d.explode, condition{equal, d.value(d.sides)})
	case 'e':
		p.take('e')
		set(&d.explode, p.faces(d.value(d.sides)))
	case 'r':
		p.take('r')
		d.rerollOnce = !p.takeHere('r') && p.takeHere('o')
		set(&d.reroll, p.faces(d.value(1)))
	case '/':
		c, ok := p.orMore()
		if !ok {
			p.scanner = before
			return false
		}
		set(&d.success, c)
	default:
		c := p.condition()
		if !c.set() {
			return false
		}
		set(&d.success, c)
	}
	// A letter that starts no modifier means that this was a word: "2d6 damage".
	if p.insideWord() {
		p.scanner = before
		return false
	}
	return p.err == nil
}

func (s scanner) insideWord() bool {
	last, _ := utf8.DecodeLastRuneInString(s.text[:s.at])
	next, _ := s.here()
	return unicode.IsLetter(last) && unicode.IsLetter(next) && !strings.ContainsRune("kdre", next) && !s.versus() && !s.timesAfterName()
}

func (p *parser) cut(d *pool) {
	start := p.at
	c := cut{keep: p.take('k'), count: 1}
	if !c.keep {
		p.take('d')
	}
	c.highest = p.takeHere('h')
	if !c.highest && !p.takeHere('l') {
		c.highest = c.keep
		// "4d6d1" drops a die in some rollers, and is a slip for "4d6+d1" as often.
		if next, _ := p.here(); !c.keep && !unicode.IsLetter(next) {
			p.failAt(start, "dice.want-end")
		}
	}
	if n, ok := p.number(); ok {
		c.count = n
	}
	d.cuts = append(d.cuts, c)
}

// faces reads which faces explode or are rerolled: "6", "<3", or by default usual.
func (p *parser) faces(usual int) condition {
	if c := p.condition(); c.set() {
		return c
	}
	if n, ok := p.number(); ok {
		return condition{equal, n}
	}
	return condition{equal, usual}
}

// condition reads a comparison and its number, if one comes next.
func (p *parser) condition() condition {
	var c condition
	switch {
	case p.take('≥'):
		c.compare = atLeast
	case p.take('≤'):
		c.compare = atMost
	case p.take('='):
		c.compare = equal
	case p.take('>'):
		c.compare = above
		if p.take('=') {
			c.compare = atLeast
		}
	case p.take('<'):
		c.compare = below
		if p.take('=') {
			c.compare = atMost
		}
	default:
		return c
	}
	negative := p.take('-')
	n, ok := p.number()
	if !ok {
		p.fail("dice.want-number")
	}
	c.number = n
	if negative {
		c.number = -n
	}
	return c
}

// orMore reads "/5+". If an operand follows the plus, it is a division instead.
func (p *parser) orMore() (condition, bool) {
	p.take('/')
	n, ok := p.number()
	if !ok || !p.take('+') {
		return condition{}, false
	}
	ahead := p.scanner
	next := ahead.peek()
	return condition{atLeast, n}, next == end || strings.ContainsRune("+-*/),;", next) || ahead.versus() || ahead.timesAfterName()
}
