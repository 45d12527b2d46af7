package adjudicate_test

import (
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const brokenRules = `
[[value]]
id = "luck"

[[move]]
id = "gamble"
roll = "1d6"
add = ["1 / luck"]
effects = [{ tick = "clock" }]
`

func TestARefusalKeepsTheGMsInstructionFromThePlayer(t *testing.T) {
	cast := game.Cast{Actors: []game.Actor{
		{Name: "Ivo", Kind: game.Character, Players: []string{"ivo"}},
		{Name: "Tank", Kind: game.Vehicle},
		{Name: "Militia", Kind: game.Squad, Players: []string{"ivo"}},
	}}
	for _, c := range []struct{ rules, actor, tag, instruction string }{
		{`extends = "hulk"`, "Ivo", "channel", "Learn power"},
		{`extends = "tau"`, "Ivo", "attack-armor; target: Tank", "AT: 0"},
		{`extends = "tau"`, "Militia", "under-pressure", "Deal harm"},
		{`extends = "5e"`, "Ivo", "attack; target: Tank", "Damage die"},
		{brokenRules, "Ivo", "gamble", "Mend the rulebook"},
		{brokenRules, "Ivo", "gamble; clock: Vault", "Clock; Vault 6"},
	} {
		book, err := adjudicate.Parse("rules.toml", []byte(c.rules))
		if err != nil {
			t.Fatal(err)
		}
		tag := game.Tag{Reading: game.Reading{Kind: game.ActionTag, Actor: c.actor, Text: c.tag}}
		verdict, err := book.Rule(game.Round{
			State: game.State{Cast: book.Prepare(cast)}, Dice: new(adjudicate.Dice),
			Declarations: []game.Declaration{{Tag: tag, Source: "p1.1", Author: game.Author{Name: "ivo", Accounts: []string{"ivo"}}}},
		})
		if err != nil || len(verdict.Problems) != 1 || verdict.Rulings != nil {
			t.Fatalf("%s: got %+v, %v", c.tag, verdict, err)
		}
		toGM, toPlayer := verdict.Problems[0].Message.In(msg.EN), verdict.Problems[0].ForPlayer().Message.In(msg.EN)
		if !strings.Contains(toGM, c.instruction) || strings.Contains(toPlayer, c.instruction) || toPlayer == "" {
			t.Errorf("%s: the GM reads %q, and the player %q", c.tag, toGM, toPlayer)
		}
	}
}
