package dryrun

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/render"
)

const duel = `
name = { ru = "Дуэль", en = "Duel" }
[[value]]
id = "hp"
name = { ru = "Хиты", en = "Hits" }
[[value]]
id = "guard"
name = { ru = "Защита", en = "Guard" }
[[move]]
id = "strike"
name = { ru = "Выпад", en = "Strike" }
roll = "1d20"
against = "target.guard"
[[move.tier]]
id = "miss"
name = { ru = "мимо", en = "miss" }
[[move.tier]]
id = "hit"
name = { ru = "укол", en = "hit" }
if = "margin >= 0"
text = { ru = "С запасом {margin}.", en = "By {margin}." }
effects = [{ on = "target", change = "hp", by = "-2" }]
`

type values = map[string]int

// Rounds that differ only in an NPC's numbers, and come out alike, must read alike.
func TestAnNPCsNumbersLeaveNoTraceInTheReply(t *testing.T) {
	for _, c := range []struct {
		rules, action string
		hero, gun     values
		foe           func(armour, hp int) values
	}{
		{"d20", "Выстрел", values{"attack": 4}, values{"dice": 1, "sides": 6}, func(a, hp int) values { return values{"ac": 10 + a, "hp": hp} }},
		{"tau", "Добиться своего; выбор: А, Г", values{"battle": 2}, values{"harm": 3},
			func(a, hp int) values { return values{"armor": a, "hp": hp} }},
		{"hulk", "Выстрел", values{"dice": 2, "hit": 4, "hp": 5}, values{"dice": 2},
			func(a, hp int) values { return values{"save-ranged": 3 + a, "hp": hp} }},
		{"percent", "Стреляю; навык Стрельба", values{"Стрельба": 50}, nil, func(a, hp int) values { return values{"броня": a, "hp": hp} }},
		{"", "Выпад", nil, nil, func(a, hp int) values { return values{"guard": 8 + a, "hp": hp} }},
	} {
		book, err := adjudicate.Builtin(c.rules)
		arms := "; оружие: ружьё"
		if c.rules == "" {
			book, err = adjudicate.Parse("duel.toml", []byte(duel))
			arms = ""
		}
		if err != nil {
			t.Fatal(err)
		}
		tag := "=Вера]" + c.action + "; цель: Страж" + arms
		body := post.FromBBCode("[шанс" + tag + "[/шанс]\n[действие" + tag + "[/действие]")
		texts, compared, differed := map[string][2]string{}, 0, false
		for n := range 6 * 16 {
			seed, armour, hp := n/16, n%4, 3+n%16/4*2
			cast := book.Prepare(game.Cast{
				Actors: []game.Actor{
					{Name: "Вера", Kind: game.Character, Items: []string{"ружьё"}, Values: c.hero},
					{Name: "Страж", Kind: game.NPC, Items: []string{"ружьё"}, Values: c.foe(armour, hp)},
				},
				Items: []game.Item{{Name: "ружьё", Tags: []string{"ranged"}, Values: c.gun}},
			})
			trial := Trial{Book: book, State: game.State{Cast: cast}, Seed: strconv.Itoa(seed), VeilNPCs: true}
			answer, err := trial.Answer(Post{Body: body, Author: game.Author{GM: true}}, msg.RU)
			if err != nil || len(answer.Verdict.Rulings) != 2 {
				t.Fatalf("%s: %v, %+v", c.rules, err, answer.Verdict.Problems)
			}
			reply, public := answer.Reply, answer.Reply.Public()
			// What came out: the outcome, the grade, and any condition or choice.
			alike := fmt.Sprint(seed, public.Verdict.Rulings[1].Outcome.ID, public.Wounds, len(public.Effects()))
			reply.Compact = true
			veiled := answer.Markdown + render.Markdown(reply, render.Dialect{})
			reply.Veil = nil
			open := render.Markdown(reply, render.Dialect{})
			if first, seen := texts[alike]; !seen {
				texts[alike] = [2]string{veiled, open}
			} else if compared, differed = compared+1, differed || first[1] != open; first[0] != veiled {
				t.Errorf("%s: armour %d and %d hit points show:\n%s\n%s", c.rules, armour, hp, first[0], veiled)
				break
			}
		}
		if compared < 30 || !differed && c.rules != "percent" { // which reads nothing from a target
			t.Errorf("%s: %d rounds compared; with no veil they differed: %v", c.rules, compared, differed)
		}
	}
}

func TestTheGMsBookkeepingTellsNoNumberOfAnNPC(t *testing.T) {
	book, err := adjudicate.Builtin("d20")
	if err != nil {
		t.Fatal(err)
	}
	body := post.FromBBCode("[action]Bring in; Orc; hp 37[/action][action=Orc]Change value; hp -19[/action][action=Orc]Set value; ac 23[/action]")
	answer, err := Trial{Book: book, Seed: "1", VeilNPCs: true}.Answer(Post{Body: body, Author: game.Author{GM: true}}, msg.EN)
	if err != nil || len(answer.Verdict.Rulings) != 3 {
		t.Fatalf("%v, %+v", err, answer.Verdict.Problems)
	}
	answer.Reply.Compact = true
	for _, text := range []string{answer.Markdown, render.Markdown(answer.Reply, render.Dialect{})} {
		if strings.ContainsAny(text, "0123456789") || !strings.Contains(text, "badly hurt") {
			t.Errorf("got:\n%s", text)
		}
	}
}
