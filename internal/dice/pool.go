package dice

import (
	"strconv"
	"strings"

	"arbiter/internal/msg"
)

// pool is dice of one size with their modifiers. In whatever order those were
// written, dice are rerolled, then explode, then are dropped, then counted.
type pool struct {
	count, sides int
	// fate dice are d3s that read −1, 0 and +1.
	fate       bool
	reroll     condition
	rerollOnce bool
	explode    condition
	// compound adds an explosion to the die that called for it, before dice are dropped or counted.
	compound bool
	cuts     []cut
	// A failure takes one from the count of successes.
	success, failure condition
}

// condition picks dice by what they show. The zero condition picks none.
type condition struct {
	compare comparison
	number  int
}

type comparison byte

const (
	never comparison = iota
	equal
	atLeast
	atMost
	above
	below
	unequal
)

var comparisonSigns = [...]string{equal: "=", atLeast: ">=", atMost: "<=", above: ">", below: "<", unequal: "!="}

func (c condition) set() bool { return c.compare != never }

func (c condition) picks(value int) bool {
	switch c.compare {
	case equal:
		return value == c.number
	case atLeast:
		return value >= c.number
	case atMost:
		return value <= c.number
	case above:
		return value > c.number
	case below:
		return value < c.number
	case unequal:
		return value != c.number
	}
	return false
}

// include makes a strict comparison take its number too.
func (c *condition) include() {
	if c.compare == above {
		c.compare = atLeast
	} else {
		c.compare = atMost
	}
}

func (c condition) String() string { return comparisonSigns[c.compare] + msg.Number(c.number) }

// short leaves out an "=" where that reads the same: "r1", but "r=−1".
func (c condition) short() string {
	if c.compare == equal && c.number >= 0 {
		return strconv.Itoa(c.number)
	}
	return c.String()
}

// cut keeps or drops some of the highest or lowest dice.
type cut struct {
	keep, highest bool
	count         int
}

func (c cut) String() string {
	verb, end := "d", "l"
	if c.keep {
		verb = "k"
	}
	if c.highest {
		end = "h"
	}
	return verb + end + strconv.Itoa(c.count)
}

// window says which of size dice, sorted lowest first, are kept: [from, to).
func (p *pool) window(size int) (from, to int) {
	to = size
	for _, c := range p.cuts {
		dropped := min(c.count, to-from)
		if c.keep {
			dropped = to - from - dropped
		}
		if c.keep == c.highest {
			from += dropped
		} else {
			to -= dropped
		}
	}
	return from, to
}

// value is the number that a face counts as.
func (p *pool) value(face int) int {
	if p.fate {
		return face - 2
	}
	return face
}

// score is what a kept die adds to the total.
func (p *pool) score(value int) int {
	switch {
	case !p.success.set():
		return value
	case p.success.picks(value):
		return 1
	case p.failure.picks(value):
		return -1
	}
	return 0
}

// ends reports whether some face neither explodes nor is rerolled for ever.
func (p *pool) ends() bool {
	for face := 1; face <= p.sides; face++ {
		if v := p.value(face); !p.explode.picks(v) && (p.rerollOnce || !p.reroll.picks(v)) {
			return true
		}
	}
	return false
}

func (p *pool) String() string {
	text := strconv.Itoa(p.count) + "d"
	if p.fate {
		text += "F"
	} else {
		text += strconv.Itoa(p.sides)
	}
	if p.reroll.set() {
		text += "r"
		if p.rerollOnce {
			text += "o"
		}
		text += p.reroll.short()
	}
	// Other rollers read "!>=5" as "explode on 5 or more", so "!" is spelt out there.
	if p.explode == (condition{equal, p.value(p.sides)}) && !p.success.set() {
		text += "!"
	} else if p.explode.set() {
		text += "e" + p.explode.short()
	}
	if p.compound && strings.HasSuffix(text, "!") {
		text += "!"
	} else if p.compound {
		text += "!!"
	}
	for _, c := range p.cuts {
		text += c.String()
	}
	if p.success.set() {
		text += p.success.String()
	}
	if p.failure.set() {
		text += "f" + p.failure.short()
	}
	return text
}
