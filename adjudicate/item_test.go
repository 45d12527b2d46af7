package adjudicate_test

import (
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/testkit/scenario"
)

func TestAnItemsValueCountsUnderAnyOfItsNames(t *testing.T) {
	book, err := adjudicate.Builtin("percent")
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]int{"bonus": 17, "бонус": 17, "Бонус": 17, "вес": 7} {
		cast := book.Prepare(game.Cast{
			Actors: []game.Actor{{Name: "Иво", Kind: game.Character, Items: []string{"лом"}, Values: map[string]int{"strength": 7}}},
			Items:  []game.Item{{Name: "лом", Values: map[string]int{key: 10}}},
		})
		pry := scenario.ByGM(game.OddsTag, "Иво", "Вскрыть дверь; Сила; оружие: лом")
		verdict, err := book.Rule(game.Round{State: game.State{Cast: cast}, Declarations: []game.Declaration{pry}, Dice: new(adjudicate.Dice)})
		if err != nil || len(verdict.Rulings) != 1 || *verdict.Rulings[0].Chance != want {
			t.Errorf("%s: want a chance of %d, got %+v, %v", key, want, verdict, err)
		}
	}
}
