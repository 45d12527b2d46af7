package common

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// freeRoll rules [бросок]: a dice expression, and after a semicolon what it is for.
// It needs an actor only for the values of a sheet.
func freeRoll(a *rules.Act) error {
	if a.Actor == nil {
		if a.Reading.Actor != "" || !a.Author.GM && len(a.Author.Accounts) == 0 {
			return a.Words().Nobody
		}
		rollAsAccount(a)
	}
	a.Move = &rulebook.Move{Entry: rulebook.Entry{ID: "roll", Name: msg.T("rules.free-roll")}}
	a.Ruling.Move = a.Move.Named()
	expr, err := readRoll(a)
	if err != nil {
		return err
	}
	named := len(expr.Names()) > 0
	if expr, err = expr.With(func(name string) (int, error) { return sheetValue(a, name) }); err != nil {
		return err
	}
	a.Ruling.Formula = expr.String()
	var result dice.Result
	roll := func() string {
		if result, err = a.RollExpr("roll", expr); err != nil {
			return ""
		}
		a.Ruling.Total, a.Ruling.Against = new(result.Total), result.Against
		if !speaksForItself(result, a.Cup().Rolls()) || named {
			a.Tell(msg.Raw(result.Working()))
		}
		return meets(result.Met())
	}
	odds, opposed := rollOdds(a, expr)
	if !opposed {
		roll()
		return err
	}
	a.Decide(odds, roll)
	return err
}

func rollAsAccount(a *rules.Act) {
	a.Ruling.Actor = a.Author.Name
	switch {
	case a.Author.Name == "":
	case a.Author.GM:
		a.Flag(game.ByGMAccount)
	default:
		a.Flag(game.ByAccount)
	}
}

// speaksForItself reports whether the dice simply add up as their faces show.
func speaksForItself(result dice.Result, rolls []dice.Roll) bool {
	marked := func(d dice.Die) bool { return d.Dropped || d.Exploded || d.Success || d.Failure }
	return slices.Equal(result.Dice(), game.Ruling{Rolls: rolls}.Faces()) && !slices.ContainsFunc(slices.Concat(result.Throws...), marked)
}

func meets(met bool) string {
	if met {
		return "success"
	}
	return "failure"
}

func sheetValue(a *rules.Act, name string) (int, error) {
	if a.Actor == nil {
		return 0, a.Words().Nobody
	}
	if key, ok := a.Cast.FindValue(a.Actor, name); ok {
		if value, has := a.Actor.Values[key]; has {
			return value, nil
		}
	}
	near := words.Nearest(name, rulebook.SortedKeys(a.Actor.Values))
	if near == "" {
		near = a.Book.NearestValue(name)
	}
	if words.Same(near, name) {
		near = ""
	}
	return 0, a.RefuseWith("unknown-value",
		phrase.Hint(msg.T("rules.no-such-value", "actor", a.Actor.Name, "name", name), near), a.Words().Reword(name, near))
}

// rollOdds returns the odds of a roll against a target, if it has one.
func rollOdds(a *rules.Act, expr *dice.Expr) ([]game.Odds, bool) {
	if trial, err := expr.Roll(new(dice.Table).Cup("", false), "roll"); err != nil || trial.Against == nil {
		return nil, false
	}
	odds := []game.Odds{
		{Named: game.Named{ID: meets(false), Name: msg.T("rules.failure")}},
		{Named: game.Named{ID: meets(true), Name: msg.T("rules.success")}},
	}
	exact, err := expr.Odds()
	a.Ruling.NoOdds = err != nil || exact.Meets == nil
	if !a.Ruling.NoOdds {
		odds[0].P, odds[1].P = 1-*exact.Meets, *exact.Meets
	}
	return odds, true
}
