package common

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// readRoll finds the dice in a tag. The rest of it says what they are for.
func readRoll(a *rules.Act) (*dice.Expr, error) {
	text, edge := dice.CutEdge(a.Text)
	if words.HasRole(words.Tokens(text), words.Negation|words.Lack|words.Condition) {
		text, edge = a.Text, dice.Level // the edge may be what is denied
	}
	var pieces []string
	for _, piece := range phrase.Pieces(text) {
		pieces = append(pieces, apartFromRemark(piece)...)
	}
	at := slices.IndexFunc(pieces, isRoll)
	if at < 0 {
		return nil, refuseRoll(a, pieces)
	}
	roll, _ := dice.Read(pieces[at]) // isRoll has read it
	if meant, err := roll.Futile(); err != nil {
		return nil, a.RefuseWith("bad-roll", msg.Explain(err), a.Words().Reword(pieces[at], meant))
	}
	roll, fits := roll.WithEdge(edge)
	if !fits {
		roll.Doubts = append(roll.Doubts, msg.T("dice.no-d20"))
	}
	rest := slices.Concat(pieces[:at], roll.Remarks, pieces[at+1:])
	for _, piece := range rest {
		// Dice would otherwise pass for a remark, unrolled.
		if other, err := dice.Read(piece); err == nil && len(other.Names()) == 0 {
			return nil, a.RefuseWith("bad-roll", msg.T("rules.one-roll", "clause", piece), a.Words().Without(piece))
		}
		if mayChangeRoll(piece) {
			roll.Doubts = append(roll.Doubts, msg.T("dice.not-counted", "remark", phrase.Short(piece), "roll", roll.String()))
		}
	}
	for _, doubt := range roll.Doubts {
		a.Doubt("doubtful-roll", doubt, nil)
	}
	a.Ruling.Said = strings.Join(rest, "; ")
	return roll.Expr, nil
}

// remarks match "урон: 2d6", "1d20+5 # атака" and "2d6 (урон)".
var remarks = []func() *regexp.Regexp{
	idle.Regexp(`^(\pL[^:]*):(.+)$`), idle.Regexp(`^([^#]+)#(.+)$`), idle.Regexp(`^(.+)\((\pL[^()]*)\)$`),
}

// apartFromRemark parts dice from a remark that is marked off as one.
func apartFromRemark(piece string) []string {
	if !isRoll(piece) {
		for _, remark := range remarks {
			if m := remark().FindStringSubmatch(piece); m != nil && (isRoll(m[1]) || isRoll(m[2])) {
				return []string{phrase.Trim(m[1]), phrase.Trim(m[2])}
			}
		}
	}
	return []string{piece}
}

// figure tells dice from bare words, which parse as the name of a value.
var figure = idle.Regexp(`(?i)[\d%]|(?:^|\PL)[dдкk][fф](?:$|\PL)`)

func isRoll(text string) bool {
	_, err := dice.Read(text)
	return err == nil && figure().MatchString(text)
}

// aboutDice is the start of a word that asks for something to be done to a roll.
var aboutDice = idle.Regexp(`^(?:adv$|dis$|(?:dis)?advantage|disadv|преим|помех|reroll|переброс|перекин|explod|взрывн|twice|` +
	`дважды|double|удво|half|halve|половин|plus$|плюс|minus|минус|bonus|бонус|penalty|штраф|` +
	`highest|lowest|лучш|худш|drop|keep$|отброс)`)

func mayChangeRoll(remark string) bool {
	return slices.ContainsFunc(words.Tokens(remark), func(t words.Token) bool {
		return t.IsNumber() || t.Is(words.Negation|words.Lack|words.Condition) || aboutDice().MatchString(t.Text)
	})
}

// refuseRoll says why the first piece that is no mere word does not read as dice.
func refuseRoll(a *rules.Act, pieces []string) error {
	var first error
	for _, piece := range pieces {
		_, err := dice.Read(piece)
		first = cmp.Or(first, err)
	}
	if first == nil {
		first = msg.Err("rules.no-dice-here")
	}
	if len(pieces) != 1 {
		return a.RefuseWith("bad-roll", msg.Explain(first), nil)
	}
	return a.RefuseWith("bad-roll", msg.Explain(first), a.Words().Reword(pieces[0], mended(pieces[0])))
}

// mended makes "1d20+5 vs 15" of "1d20+5>=15", and "1d20+5; атака" of "1d20+5 атака". That is
// only a suggestion, since the words may be meant to change the roll.
func mended(text string) string {
	if versus := strings.NewReplacer(">=", " vs ", "≥", " vs ").Replace(text); isRoll(versus) {
		return strings.Join(strings.Fields(versus), " ")
	}
	const mostWords = 20
	fields := strings.Fields(text)
	for n := min(len(fields)-1, mostWords); n > 0; n-- {
		before, after := strings.Join(fields[:n], " "), strings.Join(fields[n:], " ")
		if isRoll(before) && isRemark(after) || isRemark(before) && isRoll(after) {
			return before + "; " + after
		}
	}
	return ""
}

func isRemark(text string) bool { return !strings.ContainsAny(text, "0123456789+*/") }
