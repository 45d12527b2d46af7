package rules

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Odds pairs the move's outcomes with their probabilities, by id. An outcome left out has none.
func (a *Act) Odds(p map[string]float64) []game.Odds {
	odds := make([]game.Odds, len(a.Move.Outcomes))
	for i, id := range a.Move.Outcomes {
		odds[i] = game.Odds{Named: rulebook.Find(a.Book.Outcomes, id).Named(), P: p[id]}
	}
	return odds
}

// Decide settles the ruling's outcome. It records the odds, which list every
// outcome worst first, and then calls roll, which throws the dice and returns
// an outcome's id, unless the GM has settled the act without dice. It returns
// the outcome that counts, the GM's shift included, and says the move's text
// for it. If ok is false only the odds were asked for, and the mechanic stops.
func (a *Act) Decide(odds []game.Odds, roll func() string) (outcome string, ok bool) {
	a.Ruling.Odds, a.decided = odds, true
	if a.OddsOnly {
		return "", false
	}
	named := func(id string) game.Named {
		if i := slices.IndexFunc(odds, func(o game.Odds) bool { return o.ID == id }); i >= 0 {
			return odds[i].Named
		}
		return game.Named{}
	}
	set := named(a.Correction.Outcome)
	if set.ID == "" && (a.Correction.Outcome != "" || a.Correction.NoDice) {
		a.Doubt("bad-correction", msg.T("rules.no-such-outcome", "outcome", a.Correction.Outcome, "move", a.Ruling.Move.Name), nil)
	}
	if set.ID != "" && a.Correction.NoDice {
		a.changed(msg.T("rules.no-dice", "outcome", set.Name))
	} else if rolled := named(roll()); set.ID == "" {
		set = rolled
	} else if set.ID != rolled.ID {
		a.changed(msg.T("rules.shifted", "from", rolled.Name, "to", set.Name))
	}
	a.Ruling.Outcome = set
	a.Tell(a.Move.Texts[set.ID])
	return set.ID, true
}

// Roll throws dice on a stream of their own. The purpose holds only Latin
// letters, digits, dots and hyphens; if the move or the book has the text
// "roll-PURPOSE", that names the roll in the reply.
func (a *Act) Roll(purpose string, count, sides int) []int {
	defer a.nameRolls(purpose, len(a.cup.Rolls()))
	return a.cup.Roll(purpose, count, sides)
}

// RollExpr is Roll for a dice expression.
func (a *Act) RollExpr(purpose string, expr *dice.Expr) (dice.Result, error) {
	defer a.nameRolls(purpose, len(a.cup.Rolls()))
	return expr.Roll(a.cup, purpose)
}

func (a *Act) nameRolls(purpose string, before int) {
	if key := "roll-" + purpose; a.hasLine(key) {
		for _, roll := range a.cup.Rolls()[before:] {
			a.nameRoll(roll, a.Line(key))
		}
	}
}

// NameLastRoll names the latest roll in the reply.
func (a *Act) NameLastRoll(name msg.Text) {
	if rolls := a.cup.Rolls(); len(rolls) > 0 {
		a.nameRoll(rolls[len(rolls)-1], name)
	}
}

func (a *Act) nameRoll(roll dice.Roll, name msg.Text) {
	if a.Ruling.RollNames == nil {
		a.Ruling.RollNames = map[string]msg.Text{}
	}
	a.Ruling.RollNames[roll.Label] = name
}

func (a *Act) hasLine(key string) bool {
	return !a.Book.Texts[key].IsZero() || a.Move != nil && !a.Move.Texts[key].IsZero()
}

// Cup is what the act rolls from, for dice expressions.
func (a *Act) Cup() *dice.Cup { return a.cup }

// Sum adds up faces.
func Sum(faces []int) int {
	sum := 0
	for _, face := range faces {
		sum += face
	}
	return sum
}
