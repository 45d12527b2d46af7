package reply

import (
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/sample"
	"arbiter/render/internal/markup"
)

func TestCompactReply(t *testing.T) {
	r := sample.Reply(msg.RU)
	r.Compact, r.Verdict.Initiative = true, []string{"Кайс", "Часовой"}
	for _, name := range []string{"Гоблин 1", "Гоблин 2"} {
		r.Verdict.Rulings = append(r.Verdict.Rulings, game.Ruling{
			Source: game.MemberSource("gm9", name, ""), Actor: name, Target: "Ирма", Move: game.Named{ID: "удар"},
			Outcome: game.Named{ID: "промах"}, Total: new(7), Against: new(12),
			Effects: []game.Effect{{Kind: game.ValueEffect, Actor: name, Key: "На следующий бросок", Delta: -1, Bonus: true}},
		})
	}
	r.Story.After["gm9"] = "Оба пятятся."
	r.Status = &game.Status{Awaited: []string{"Сойка"}, Hours: 48, Characters: []game.Vitals{
		{Actor: "Кайс", Health: game.Named{ID: "здоровье"}, Left: 4, Full: 6, Capped: true, Conditions: []msg.Text{msg.Raw("Оглушение")}},
	}}
	golden(t, "compact.ru.md", Markdown(r, markup.Dialect{}))
}

func TestTheGMsSentenceReplacesTheStockOnes(t *testing.T) {
	for _, compact := range []bool{false, true} {
		r := sample.Reply(msg.RU)
		r.Compact, r.Story.Instead = compact, map[string]string{r.Verdict.Rulings[2].Source: "Нож *находит* щель."}
		for _, got := range []string{Markdown(r, markup.Dialect{}), Markdown(r.Public(), markup.Dialect{})} {
			if !strings.Contains(got, "\nНож *находит* щель.\n") || strings.Contains(got, "обмениваются") {
				t.Errorf("compact %v:\n%s", compact, got)
			}
		}
	}
}
