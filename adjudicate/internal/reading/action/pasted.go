package action

import (
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

const (
	addend = `[+−\p{Pd}] *\d+`
	faces  = `\(\d+(?: *[,+] *\d+)*\)`
	fallen = ` *(?:=|→|->) *(?:\d+|` + faces + `)`
)

// pastedRoll is dice, and then what a dice bot made of them: "1d20+5 = (17)+5 = 22", "1d20 (17) + 5 = 22".
var pastedRoll = idle.Regexp(`(?i)(?:^|[^\pL\d])\d*[dдк](\d+)(?: *` + addend + `)*` +
	`((?: *` + faces + `( *` + addend + `)?)?(?:` + fallen + `(?:(?: *` + addend + `)+ *= *\d+|(?:` + addend + `)*))*` +
	`(?:[\s*]+(?:total|итого?)[*: ]+\d+)?)`)

// passOverPastedRolls keeps the result of a roll made elsewhere from being read as modifiers.
func (r *reader) passOverPastedRolls() {
	if r.Move.Common {
		return
	}
	var pasted []string
	for _, m := range pastedRoll().FindAllStringSubmatchIndex(r.source, maxClauses) {
		from, to := m[4], m[5]
		if from == to {
			continue
		}
		for i, t := range r.tokens {
			if from <= t.Start && t.End <= to {
				r.uses[i] = game.Description
			}
		}
		if m[6] >= 0 { // the bonus follows the faces
			sides, _ := strconv.Atoi(r.source[m[2]:m[3]])
			written := strings.ReplaceAll(r.source[m[6]:m[7]], " ", "")
			bonus, _ := words.Number(written)
			r.Dice = append(r.Dice, Dice{Sides: sides, Bonus: &bonus, Written: "d" + strconv.Itoa(sides) + written})
		}
		pasted = append(pasted, strings.Join(strings.Fields(r.source[from:to]), " "))
	}
	if pasted != nil {
		r.doubt("pasted-roll", msg.T("rules.pasted-roll", "words", phrase.Short(strings.Join(pasted, "; "))), nil)
	}
}
