package people_test

import (
	"strings"
	"testing"
)

func TestAMistypedHandoverIsQueriedAndCorrected(t *testing.T) {
	g, ctx := threeCharacters(t), t.Context()
	stands := func(parts ...string) {
		t.Helper()
		o, err := g.People.Overview(ctx, 1)
		g.Must(err)
		text := strings.Join(o.Players, " ")
		for _, h := range o.Handed {
			text += "\n" + h.Text().EN
		}
		g.has(text, parts...)
	}
	g.post("oleg", "Олег ждёт.")
	g.Refused(g.People.Hand(ctx, 1, "Мира", "olge", ""), "people.misspelt")
	g.Refused(g.People.Hand(ctx, 1, "Мира", "Новичок", ""), "people.stranger")
	g.Refused(g.People.Hand(ctx, 1, "Мира", "#77", ""), "people.stranger")
	g.Must(g.People.Hand(ctx, 1, "Мира", "«olge»", ""))
	stands("played by olge (before: mira)")
	g.Must(g.People.Hand(ctx, 1, "Мира", "OLEG", "2030-03-05"))
	stands("played by oleg", "(before: mira)", "!olge")
	g.Must(g.People.TakeBack(ctx, 1, "Мира"))
	stands("!played by")

	g.Must(g.People.Hand(ctx, 1, "Мира", "jan", ""))
	g.Must(g.People.Hand(ctx, 1, "Мира", "oleg", ""))
	stands("played by oleg (before: mira)")
	g.post("oleg", "Мира идёт.")
	g.Must(g.People.Hand(ctx, 1, "Мира", "jan", ""))
	stands("played by jan (before: oleg)")
}

func TestTheReplyGivesAPlayerWithNoCharacterNoTaskOfTheGMs(t *testing.T) {
	g := threeCharacters(t)
	g.Must(g.People.Hand(t.Context(), 1, "Мира", "oleg", "2030-03-05"))
	g.post("mira", jump)
	problems := g.draft().Reply.Verdict.Problems
	if len(problems) != 1 {
		t.Fatalf("the problems are %v", problems)
	}
	g.has(problems[0].Message.RU, "mira", "не записан", "!Впишите", "!(player)")
}
