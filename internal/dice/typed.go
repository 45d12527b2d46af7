package dice

import (
	"slices"
	"strings"

	"arbiter/internal/idle"
	"arbiter/internal/msg"
)

// Typed is a roll as a person typed it, or pasted it from Roll20 or Avrae.
type Typed struct {
	*Expr
	// Remarks are its labels and its comment.
	Remarks []string
	// Doubts tell where another roller would read it otherwise.
	Doubts []msg.Text
}

var (
	command = idle.Regexp(`(?i)^([/!])(?:roll|r|gmroll|gr)\s+`)
	// comment opens with a word that is no part of the notation.
	comment     = idle.Regexp(`\s["«(]?\pL+(?:$|[^\pL\d%])`)
	inNotation  = idle.Regexp(`(?i)^\s(?:vs|против|[kd][hl]?|r[ro]?|[eкдxх])(?:$|\PL)`)
	wholeInline = idle.Regexp(`^([^\[\]+*/-]*)\[\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\]\s*((?:[\pL,.!][^\[\]]*)?)$`)
)

// Read is Parse for a roll that is to be made now, which may come with another roller's command.
func Read(text string) (Typed, error) {
	text = strings.TrimSpace(text)
	p := parser{typed: true}
	var around []string
	avrae := false
	if m := command().FindStringSubmatch(text); m != nil {
		text, p.roll20, avrae = text[len(m[0]):], m[1] == "/", m[1] == "!"
		text, around = cutComment(text)
	}
	if m := wholeInline().FindStringSubmatch(text); m != nil && !inNotation().MatchString(" "+m[3]) {
		text, around, p.roll20 = m[2], append(around, strings.Trim(m[1], ": "), m[3]), true
	}
	expr, err := p.parse(text)
	if err != nil {
		return Typed{}, err
	}
	t := Typed{Expr: expr, Remarks: msg.NonEmpty(slices.Concat(p.labels, around)...)}
	if p.explodesAndCounts {
		t.Doubts = append(t.Doubts, msg.T("dice.explode-or-count", "roll", text))
	}
	switch strict := expr.strictConditions(); {
	case strict == nil, avrae:
	case p.roll20:
		for _, c := range strict {
			c.include()
		}
		if slices.ContainsFunc(expr.pools(), func(d *pool) bool { return !d.ends() }) {
			p.failAt(0, "dice.endless")
			return Typed{}, p.err
		}
		t.Doubts = append(t.Doubts, msg.T("dice.as-roll20", "roll", text, "read", expr.String()))
	default:
		t.Doubts = append(t.Doubts, msg.T("dice.strict", "roll", text))
	}
	return t, nil
}

// cutComment parts "1d20+5 Stealth check" as dice bots do.
func cutComment(text string) (roll string, remarks []string) {
	if len(text) > 4*maxLength {
		return text, nil
	}
	for at := range text {
		if m := comment().FindStringIndex(text[at:]); m == nil || m[0] > 0 || inNotation().MatchString(text[at:]) {
			continue
		}
		// A value's name may have several words.
		if e, err := Parse(text[:at]); err == nil && e.names == nil {
			return text[:at], []string{strings.Trim(text[at:], ` "«»()`)}
		}
	}
	return text, nil
}

// strictConditions are those written with > or <, which in Roll20 include the number itself.
func (e *Expr) strictConditions() (strict []*condition) {
	for _, p := range e.pools() {
		for _, c := range []*condition{&p.reroll, &p.explode, &p.success, &p.failure} {
			if c.compare == above || c.compare == below {
				strict = append(strict, c)
			}
		}
	}
	return strict
}

// Futile refuses a count of successes that is the same on every throw, such as "2d6>=7". It
// also returns the comparison of the total that was probably meant, if that is the whole roll.
func (e *Expr) Futile() (meant string, err error) {
	for _, p := range e.pools() {
		picked, always := p.countIsFixed()
		if !always {
			continue
		}
		key := "dice.never-met"
		if picked {
			key = "dice.always-met"
		}
		if e.total.pool == p && e.target == nil && p.success.compare != equal {
			meant = p.asTotal()
		}
		return meant, msg.Err(key, "roll", p.String(), "instead", p.asTotal())
	}
	return "", nil
}

// countIsFixed reports whether every face is a success, or none is.
func (p *pool) countIsFixed() (picked, always bool) {
	if !p.success.set() || p.compound {
		return false, false
	}
	successes := 0
	for face := 1; face <= p.sides; face++ {
		if p.success.picks(p.value(face)) {
			successes++
		}
	}
	return successes > 0, successes == 0 || successes == p.sides
}

func (p pool) asTotal() string {
	c := p.success
	p.success, p.failure = condition{}, condition{}
	switch c.compare {
	case above:
		c.number++
	case below:
		c.number--
	default:
	}
	if c.compare == atMost || c.compare == below {
		return msg.Number(c.number) + " vs " + p.String()
	}
	return p.String() + " vs " + msg.Number(c.number)
}
