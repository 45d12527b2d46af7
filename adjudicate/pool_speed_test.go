package adjudicate_test

import (
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/dice"
	"arbiter/internal/game"
)

func BenchmarkOddsOfAPool(b *testing.B) {
	rules, err := adjudicate.Parse("pool.toml", []byte(`
[[move]]
id = "test"
no-actor = true
roll = "{15}d10"
tier = [
  { id = "botch" }, { id = "failure", if = "count(1) < 3" }, { id = "success", if = "count(8, 10) - count(1) >= 3" },
  { id = "triumph", if = "count(8, 10) >= 7 and count(1) == 0" },
]`))
	if err != nil {
		b.Fatal(err)
	}
	tag := game.Tag{Reading: game.Reading{Kind: game.OddsTag, Text: "test"}}
	round := game.Round{Dice: new(dice.Table), Declarations: []game.Declaration{{Tag: tag, Source: "p1.1", Author: game.Author{GM: true}}}}
	for b.Loop() {
		if verdict, err := rules.Rule(round); err != nil || len(verdict.Rulings) != 1 || verdict.Rulings[0].Odds[3].P == 0 {
			b.Fatalf("%+v, %v", verdict, err)
		}
	}
}
