package dice

import (
	"regexp"
	"strings"

	"arbiter/internal/idle"
)

// Edge is which of two d20s counts, if a roll asks for two.
type Edge byte

// The edges.
const (
	Level Edge = iota
	Advantage
	Disadvantage
)

const (
	edgeWord = `(?:(?:with|at|w/|со?) +)?(?:(adv|advantage|преим|преимущество|преимуществом)|(dis|disadv|disadvantage|помеха|помехой))`
	// edgeAlone is set off from other words, which might deny it or use it in another sense: "no advantage", "press the advantage".
	edgeAlone = `(?im)(^|[\d%;,:#\])]) *\(? *` + edgeWord + `\.? *\)? *($|[;,:#]|[dдкk]?\d)`
)

var edgePatterns = []func() *regexp.Regexp{
	idle.Regexp(edgeAlone),
	idle.Regexp(`(?im)(\pL) *\( *` + edgeWord + `\.? *\) *($|[;,:#])`),
	// These forms have no other sense.
	idle.Regexp(`(?im)([\pL\d]) +(?:(adv|with advantage|с преимуществом)|(dis|disadv|with disadvantage|с помехой))( |$|[;,:#])`),
}

// CutEdge takes "adv", "(advantage)" or «с помехой» out of a roll's text.
func CutEdge(text string) (rest string, edge Edge) {
	for _, pattern := range edgePatterns {
		m := pattern().FindStringSubmatchIndex(text)
		if m == nil {
			continue
		}
		edge = Advantage
		if m[4] < 0 {
			edge = Disadvantage
		}
		return strings.Trim(text[:m[3]]+" "+text[m[8]:], " ,:#"), edge
	}
	return text, Level
}

// WithEdge throws the roll's first d20 twice. It reports false if the roll has no such die.
func (t Typed) WithEdge(edge Edge) (Typed, bool) {
	if edge == Level {
		return t, true
	}
	keep := cut{keep: true, highest: edge == Advantage, count: 1}
	// The pools are shared with whoever holds t, so a copy is changed.
	expr, err := Parse(t.String())
	if err != nil {
		return t, false
	}
	for _, p := range expr.total.pools() {
		if p.sides == 20 && p.count == 1 && p.cuts == nil {
			p.count, p.cuts = 2, []cut{keep}
		}
		if p.sides == 20 && p.count == 2 && len(p.cuts) == 1 && p.cuts[0] == keep {
			t.Expr = expr
			return t, true
		}
	}
	return t, false
}
