package adjudicate_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
)

// Any jumble of a game's words and signs is read without a failure of the rules, and its spans lie in order within it.
func TestAJumbleOfWordsIsAccountedFor(t *testing.T) {
	bits := strings.Split("стреляю|Выстрел|Проверка|Добиться своего|Часовой|часового|Веш|Орра|он|лежит|цель|оружие|навык|выбор|винтовки|из|в|не|если|и"+
		"|Ловкость|Сила|х|х2|×|3хСила|2|1д20+6|d|дождь|укрытие|метров|1/2|Взлом|оба|%|+|-|—|=|:|,|;|.|(|)|/|→|\n|«|'|’|\u00ad|Ё|x|1.", "|")
	random := rand.New(rand.NewPCG(7, 7))
	for _, name := range []string{"percent", "tau", "d20", "hulk"} {
		book := builtin(t, name)
		state := game.State{Cast: book.Prepare(ferry.Cast)}
		for range 600 {
			var text string
			for range 1 + random.IntN(9) {
				text += bits[random.IntN(len(bits))] + []string{" ", " ", ""}[random.IntN(3)]
			}
			verdict, err := book.Rule(game.Round{State: state, Dice: new(adjudicate.Dice), Declarations: []game.Declaration{
				{Source: "p1.1", Author: jay, Tag: game.Tag{Reading: game.Reading{Kind: game.ActionTag, Text: text}}},
			}})
			if err != nil || len(verdict.Rulings)+len(verdict.Problems) == 0 {
				t.Fatalf("%s, %q: no answer: %v", name, text, err)
			}
			for _, problem := range verdict.Problems {
				if problem.Code == game.RuleFailed {
					t.Fatalf("%s, %q: %v", name, text, problem.Message)
				}
			}
			for _, ruling := range verdict.Rulings {
				end := 0
				for _, span := range ruling.Spans {
					if span.From < end || span.To <= span.From || span.To > len(text) {
						t.Fatalf("%s, %q: spans %v", name, text, ruling.Spans)
					}
					end = span.To
				}
			}
			book.Read(state, passageOf("Заявка: "+text+"\n[b]Орра "+text+"[/b]")) // it must not panic
		}
	}
}
