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
		compound := p.takeHere('!')
		// "3d6e5!!" has said already which faces explode.
		if !compound || d.compound || !d.explode.set() {
			set(&d.explode, p.explodingFaces(d.value(d.sides)))
		}
		d.compound, p.roll20 = compound, p.roll20 || compound
	case 'f':
		if !d.success.set() {
			return false
		}
		p.take('f')
		p.roll20 = true
		set(&d.failure, p.faces(d.value(1)))
	case 'p':
		highest := p.takeWord("ph")
		if !highest && !p.takeWord("pl") {
			return false
		}
		d.cuts = append(d.cuts, cut{highest: highest, count: p.numberOr(1)})
	case 'c':
		// In Roll20 these only colour a critical success or failure.
		if !p.takeWord("cs", "cf") {
			return false
		}
		p.faces(0)
	case 'e':
		p.take('e')
		set(&d.explode, p.faces(d.value(d.sides)))
	case 'r':
		p.take('r')
		d.rerollOnce = !p.takeHere('r') && p.takeHere('o')
		set(&d.reroll, p.rerolledFaces(d.value(1)))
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
	c := cut{keep: p.take('k')}
	if !c.keep {
		p.take('d')
	}
	c.highest = p.takeHere('h')
	bare := !c.highest && !p.takeHere('l')
	next, _ := p.here()
	c.count = p.numberOr(1)
	if bare {
		c.highest = c.keep
	}
	// "4d6d1" drops a die, but "2d6d8" is a slip for "2d6+d8", and so may "8d6 d4" be.
	if bare && !c.keep && !unicode.IsLetter(next) && (!isDigit(next) || c.count >= d.count || p.text[start-1] == ' ') {
		p.failAt(start, "dice.want-end")
	}
	d.cuts = append(d.cuts, c)
}

func (p *parser) numberOr(usual int) int {
	if n, ok := p.number(); ok {
		return n
	}
	return usual
}

// faces reads which faces a modifier is for: "6", "<3", or by default usual.
func (p *parser) faces(usual int) condition {
	if c := p.condition(); c.set() {
		return c
	}
	return condition{equal, p.numberOr(usual)}
}

// explodingFaces reads what follows "!". A comparison that Roll20 lacks is left to count successes.
func (p *parser) explodingFaces(top int) condition {
	if next, _ := p.here(); isDigit(next) {
		return p.faces(top)
	}
	ahead := *p
	c := ahead.condition()
	if p.typed && (c.compare == above || c.compare == below) {
		p.scanner, p.roll20 = ahead.scanner, true
		return c
	}
	p.explodesAndCounts = p.explodesAndCounts || c.set()
	return condition{equal, top}
}

// rerolledFaces also reads "!=5", every face but one.
func (p *parser) rerolledFaces(lowest int) condition {
	if ahead := p.scanner; !ahead.takeHere('!') || !ahead.takeHere('=') {
		return p.faces(lowest)
	}
	p.take('!')
	return condition{unequal, p.condition().number}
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
