package adjudicate_test

import (
	"fmt"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/ingest"
	"arbiter/internal/game"
	"arbiter/internal/post"
)

var (
	ferry = game.State{Cast: game.Cast{Actors: []game.Actor{
		{Name: "Орра", Kind: game.Character, Players: []string{"Jay"}, Aliases: []string{"Orra"}, Items: []string{"винтовка"},
			Values: map[string]int{"perception": 6, "agility": 5, "intelligence": 5, "Стрельба": 40, "Взлом": 30}},
		{Name: "Веш", Kind: game.Character, Players: []string{"Flint"}},
		{Name: "Часовой", Kind: game.NPC, Aliases: []string{"sentry"}},
	}}}
	jay = game.Author{Name: "Jay", Accounts: []string{"Jay"}}
)

func builtin(t testing.TB, name string) *adjudicate.Rulebook {
	book, err := adjudicate.Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func passageOf(bbcode string) game.Passage {
	body := post.FromBBCode(bbcode)
	return game.Passage{Author: jay, Prose: ingest.Prose(body, nil), Marked: ingest.Marked(body)}
}

func TestAPostWithNoTagsGetsASuggestion(t *testing.T) {
	book := builtin(t, "percent")
	for text, want := range map[string]string{
		"Дождь не стихал.\nЗаявка: вскрыть замок на воротах.":                                              " Взлом false",
		"Rain again.\n((shooting the sentry before he turns))":                                             "Часовой Стрельба false",
		"Часовой зевнул. [b]Орра стреляет ему в плечо.[/b] Где-то лает собака. Светает. Пахнет рекой.":     "Часовой Стрельба false",
		"Тихо.[spoiler=мастеру]Крадусь вдоль стены.[/spoiler]":                                             " Скрытность false",
		"Тихо.[hide]Крадусь вдоль стены.[/hide]":                                                           " Скрытность true",
		"Орра поймала часового в прицел и плавно нажала на спуск, целясь в плечо, чтобы он выронил рожок.": "Часовой Стрельба false",
		"Орра стрельнула у Веша сигарету и вышла на крыльцо.":                                              "",
		"Веш поймал часового в прицел и плавно нажал на спуск, целясь в плечо, чтобы он выронил рожок.":    "",
		"— [b]Я застрелю часового, так и знай![/b] — сказала Орра.":                                        "",
		"[quote][b]Орра стреляет в часового из винтовки.[/b][/quote] Она молчит.":                          "",
		"Орра курит.\nЗаявка: ничего не делаю.":                                                            "",
	} {
		got := ""
		if _, all := book.Read(ferry, passageOf(text)); all != nil {
			got = fmt.Sprint(all[0].Target, " ", all[0].Skill, " ", all[0].Private)
			verdict, err := book.Rule(game.Round{State: ferry, Dice: new(adjudicate.Dice), Declarations: []game.Declaration{
				{Source: "gm1", Author: game.Author{GM: true}, Tag: game.Tag{Reading: all[0].Reading}},
			}})
			if err != nil || len(verdict.Rulings) != 1 || verdict.Problems != nil || verdict.Rulings[0].Target != all[0].Target {
				t.Errorf("%q is not ruled as it stands: %v %v", all[0].Text, err, verdict.Problems)
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestEveryWordOfATagIsAccountedFor(t *testing.T) {
	book := builtin(t, "percent").Knowing([]game.Alias{{Word: "дядька", Means: "Часовой"}, {Word: "пальба", Means: "Стрельба"}})
	for text, want := range map[string]string{
		"Прыжок; Ловкость ×2":                        "Прыжок=description Ловкость ×2=understood",
		"Стрельба; цель: дядька":                     "",
		"Пальба, в дядьку":                           "",
		"Стреляю 3 раза в часового, если Веш кивнёт": "Стреляю=understood 3=left-over раза в=description часового=understood если Веш=left-over кивнёт=description",
	} {
		verdict, err := book.Rule(game.Round{State: ferry, Dice: new(adjudicate.Dice), Declarations: []game.Declaration{
			{Source: "p1.1", Author: jay, Tag: game.Tag{Reading: game.Reading{Kind: game.ActionTag, Text: text}}},
		}})
		if err != nil || len(verdict.Rulings) != 1 {
			t.Fatalf("%q: %v %v", text, err, verdict.Problems)
		}
		var got []string
		for _, span := range verdict.Rulings[0].Spans {
			got = append(got, text[span.From:span.To]+"="+string(span.Use))
		}
		if strings.Join(got, " ") != want || (verdict.Problems != nil) != strings.Contains(want, "left-over") {
			t.Errorf("%q: %q with %v, want %q", text, got, verdict.Problems, want)
		}
	}
}

// BenchmarkRead reads a post for findings and suggestions, at two lengths.
func BenchmarkRead(b *testing.B) {
	const scene = "Дождь шёл вторые сутки, и часовой давно перестал выходить из будки. Орра лежала на крыше склада и считала его шаги.\n" +
		"— Ещё минута, — шепнул Веш, — и будет смена.\n" +
		"Она подвела мушку под срез окна и [b]плавно нажала на спуск, чтобы погасить фонарь[/b]. Внизу кто-то выругался и загремел ведром.\n"
	book := builtin(b, "percent")
	for _, size := range []int{5 << 10, 50 << 10} {
		passage := passageOf(strings.Repeat(scene, size/len(scene)+1))
		b.Run(fmt.Sprint(size>>10, "KB"), func(b *testing.B) {
			for b.Loop() {
				if _, all := book.Read(ferry, passage); all == nil {
					b.Fatal("no suggestion")
				}
			}
		})
	}
}
