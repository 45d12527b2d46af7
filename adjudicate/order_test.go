package adjudicate_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/dice"
	"arbiter/internal/game"
)

func skirmish(rules *adjudicate.Rulebook) game.State {
	var cast game.Cast
	for i, name := range []string{"Анна", "Борис", "Вера", "Гоблин 1", "Гоблин 2", "Гоблин 3"} {
		actor := game.Actor{ID: fmt.Sprint("a", i), Name: name, Kind: game.NPC, Values: map[string]int{"strength": 5, "ac": 12}}
		if i < 3 {
			actor.Kind, actor.Players = game.Character, []string{name}
		}
		cast.Actors = append(cast.Actors, actor)
	}
	return game.State{Cast: rules.Prepare(cast)}
}

var skirmishMoves = map[string][]string{
	"percent": {"Лезет; Сила ×3", "Бьёт; Сила; цель: Гоблин 1, Гоблин 3"},
	"d20":     {"Удар; цель: Гоблин 2", "Выстрел; цель: Гоблины", "Спасбросок; сложность 12"},
	"tau":     {"Под давлением", "Помочь; цель: Вера", "Помешать; цель: Анна", "Прикрыть своего; цель: Борис", "Подавить врага; цель: Гоблины"},
	"hulk":    {"Проверка", "Укрыться", "Удар; цель: Гоблин 1", "Погоня; цель: Гоблины"},
}

// A roll may be longer or shorter in another order, as a pool may, but no die of it shows another face.
func TestReorderingChangesNoDie(t *testing.T) {
	for name, moves := range skirmishMoves {
		rules, err := adjudicate.Builtin(name)
		if err != nil {
			t.Fatal(err)
		}
		compared := 0
		for seed := range uint64(25) {
			random := rand.New(rand.NewPCG(seed, 14))
			round := game.Round{State: skirmish(rules)}
			declare := func(actor, text string) {
				round.Declarations = append(round.Declarations, game.Declaration{
					Source: fmt.Sprintf("p%d.1", len(round.Declarations)+1), Author: game.Author{GM: true},
					Tag: game.Tag{Reading: game.Reading{Kind: game.ActionTag, Actor: actor, Text: text}},
				})
			}
			for range 6 {
				declare([]string{"Анна", "Борис", "Вера", "все", "Анна и Вера"}[random.IntN(5)], moves[random.IntN(len(moves))])
			}
			if seed%2 == 0 {
				declare("", "Инициатива; d20")
			}
			rule := func() (order []string, faces map[string][]int) {
				round.Dice = &dice.Table{Key: dice.Key(fmt.Sprint("key", seed)), Round: 1}
				verdict, err := rules.Rule(round)
				if err != nil {
					t.Fatal(err)
				}
				faces = map[string][]int{}
				for _, ruling := range verdict.Rulings {
					order = append(order, ruling.Source)
				}
				for _, roll := range verdict.Rolls() {
					faces[roll.Label] = roll.Faces
				}
				return order, faces
			}
			order, before := rule()
			round.Order = slices.Clone(order)
			random.Shuffle(len(order), reflect.Swapper(round.Order))
			random.Shuffle(len(round.Declarations), reflect.Swapper(round.Declarations))
			_, after := rule()
			for label, faces := range before {
				n := min(len(faces), len(after[label]))
				if compared += n; !slices.Equal(faces[:n], after[label][:n]) {
					t.Errorf("%s, seed %d: %s was %v, and is %v", name, seed, label, faces, after[label])
				}
			}
		}
		if compared < 200 {
			t.Errorf("%s: only %d dice were compared", name, compared)
		}
	}
}

func TestAGamesOwnMoveMayBeCalledInitiative(t *testing.T) {
	rules, err := adjudicate.Parse("own.toml", []byte("[[move]]\nid = \"initiative\"\nname = { ru = \"Инициатива\" }\nroll = \"1d6\"\n"))
	if err != nil {
		t.Fatal(err)
	}
	tag := game.Tag{Reading: game.Reading{Kind: game.ActionTag, Actor: "Анна", Text: "Инициатива"}}
	verdict, err := rules.Rule(game.Round{
		State: skirmish(rules), Dice: new(dice.Table), Declarations: []game.Declaration{{Tag: tag, Source: "p1.1", Author: game.Author{GM: true}}},
	})
	if err != nil || len(verdict.Rulings) != 1 || verdict.Rulings[0].Move.ID != "initiative" {
		t.Errorf("got %+v, %v", verdict, err)
	}
}
