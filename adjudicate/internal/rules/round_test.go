package rules

import (
	"testing"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/dice"
	"arbiter/internal/game"
)

func TestAMechanicThatPanicsCostsOneTag(t *testing.T) {
	b := &rulebook.Book{Moves: []rulebook.Move{{Entry: rulebook.Entry{ID: "pay"}}}}
	pay := func(a *Act) error {
		a.Change(a.Actor, "coin", -1)
		if a.Source == "p1.1" {
			panic("no purse")
		}
		return nil
	}
	system, mistakes := Link(b, Mechanic{Moves: map[string]func(*Act) error{"pay": pay}})
	if mistakes != nil {
		t.Fatal(mistakes)
	}
	round := game.Round{Dice: &dice.Table{}}
	round.State.Actors = []game.Actor{{Name: "Ivo", Values: map[string]int{"coin": 5}}}
	for _, source := range []string{"p1.1", "p1.2"} {
		tag := game.Tag{Reading: game.Reading{Kind: game.ActionTag, Actor: "Ivo", Text: "pay"}}
		round.Declarations = append(round.Declarations, game.Declaration{Tag: tag, Source: source, Author: game.Author{GM: true}})
	}
	verdict, err := system.Rule(round, func(game.Round) (*game.Battle, []game.Problem, error) { return nil, nil, nil })
	if err != nil || len(verdict.Problems) != 1 || verdict.Problems[0].Code != game.RuleFailed || verdict.Effects()[0].Before != 5 {
		t.Errorf("got %+v, %v", verdict, err)
	}
}

func TestAPanicInTheBattleOrAtTheEndOfTheTurnSparesTheRulings(t *testing.T) {
	b := &rulebook.Book{Moves: []rulebook.Move{{Entry: rulebook.Entry{ID: "pay"}}}}
	pay := func(a *Act) error {
		a.Change(a.Actor, "coin", -1)
		return nil
	}
	endTurn := func(a *Act) {
		a.Change(&a.State.Actors[0], "coin", -1)
		panic("no clock")
	}
	system, mistakes := Link(b, Mechanic{Moves: map[string]func(*Act) error{"pay": pay}, EndTurn: endTurn})
	if mistakes != nil {
		t.Fatal(mistakes)
	}
	tag := game.Tag{Reading: game.Reading{Kind: game.ActionTag, Actor: "Ivo", Text: "pay"}}
	round := game.Round{Dice: &dice.Table{}, EndsTurn: true, Declarations: []game.Declaration{{Tag: tag, Source: "p1.1", Author: game.Author{GM: true}}}}
	round.State.Actors = []game.Actor{{Name: "Ivo", Values: map[string]int{"coin": 5}}}
	verdict, err := system.Rule(round, func(game.Round) (*game.Battle, []game.Problem, error) { panic("no map") })
	if err != nil || len(verdict.Problems) != 2 || verdict.Problems[1].Code != game.RuleFailed || len(verdict.Effects()) != 1 {
		t.Errorf("got %+v, %v", verdict, err)
	}
}
