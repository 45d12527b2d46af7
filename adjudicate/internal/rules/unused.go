package rules

import (
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// review reports whatever the player or the GM said that the ruling did not use.
func (a *Act) review() {
	a.doubtWishes()
	a.doubtWorking()
	if !a.modified {
		for _, m := range a.Modifiers {
			a.Doubt("unused-clause", msg.T("rules.unused-modifier", "clause", phrase.Short(m.Written)), a.Words().Without(m.Written))
		}
		for _, m := range a.Correction.Added {
			a.Doubt("bad-correction", msg.T("rules.unused-modifier", "clause", m.Label+" "+msg.Signed(m.Value)), nil)
		}
	}
	for _, id := range slices.Concat(rulebook.SortedKeys(a.Correction.Values), a.Correction.Off) {
		if !slices.ContainsFunc(a.Ruling.Terms, func(t game.Term) bool { return t.ID == id }) {
			a.Doubt("bad-correction", msg.T("rules.no-such-term", "term", id), nil)
		}
	}
	if !a.decided && a.Correction.Outcome != "" {
		a.Doubt("bad-correction", msg.T("rules.no-such-outcome", "outcome", a.Correction.Outcome, "move", a.Ruling.Move.Name), nil)
	}
	if a.Correction.Reading != nil {
		a.changed(msg.T("rules.reworded", "text", a.Text))
	}
	if a.ForumDice != nil && !a.round.ForumDice && a.Correction.Dice == nil && len(a.cup.Rolls()) > 0 && !a.OddsOnly {
		a.Remind(msg.T("rules.forum-dice-unused"))
	}
}

var formulaRoll = idle.Regexp(`d(\d+)([+−-]\d+)?`)

// doubtWorking holds the dice and the sum that the writer spelt out against the ruling's own.
func (a *Act) doubtWorking() {
	if c := a.Correction; len(c.Values)+len(c.Off)+len(c.Added) > 0 {
		return // the sum is the GM's now
	}
	differs := func(written string) {
		a.Doubt("working-differs", msg.T("rules.working-differs", "words", written, "formula", a.Ruling.Formula), nil)
	}
	if a.Total != nil && (a.Ruling.Chance == nil || *a.Ruling.Chance != *a.Total) {
		differs("= " + strconv.Itoa(*a.Total))
	}
	roll := formulaRoll().FindStringSubmatch(a.Ruling.Formula)
	if roll == nil {
		return
	}
	bonus, _ := words.Number(roll[2])
	for _, d := range a.Dice {
		if strconv.Itoa(d.Sides) != roll[1] || d.Bonus != nil && *d.Bonus != bonus {
			differs(d.Written)
		}
	}
}

// forgetResult leaves of a ruling only what is known before the act.
func (a *Act) forgetResult() {
	r := a.Ruling
	r.Effects, r.Choices, r.Result, r.Telling, r.RollNames, r.Sheet = nil, nil, nil, nil, nil, nil
	if len(a.cup.Rolls()) > 0 {
		r.Total, r.Damage, r.Picks, r.Points, r.GMPoints, r.Outcome, r.Prompts = nil, nil, nil, nil, nil, game.Named{}, nil
	}
	r.Cancelled = a.Correction.Cancelled
	if r.Cancelled {
		r.Prompts = nil
	} else if !a.decided && r.Odds == nil {
		r.Result = []msg.Text{msg.T("rules.no-odds")}
	}
}
