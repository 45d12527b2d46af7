package conduct_test

import (
	"slices"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/ingest"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/post"
)

// overreach breaks every rule: it kills an NPC, maims a player's character, acts for another and attacks vaguely.
const overreach = "Дэмиен убил часового. Он сломал Кассандре руку. Варнский заплакал. Дэмиен атакует."

func TestRulebookDefaultsAndSwitches(t *testing.T) {
	all := []string{game.OutOfTurn, game.DecidesOutcome, game.DecidesOutcome, game.ControlsOther, game.IncompleteAttack}
	for _, c := range []struct {
		rules   string
		options map[string]string
		want    []string
	}{
		{"percent", nil, all},
		{"tau", nil, all[2:4]},
		{"d20", nil, all[2:4]},
		{"hulk", nil, all[2:4]},
		{"tau", map[string]string{"conduct-turns": "on", "conduct-attacks": "on", "conduct-outcomes": "all"}, all},
		{"percent", map[string]string{"conduct-turns": "off", "conduct-attacks": "off", "conduct-outcomes": "off", "conduct-control": "off"}, nil},
	} {
		p := passage(overreach)
		p.Tactical, p.Awaited = true, []string{"Кассандра"}
		book := must(must(adjudicate.Builtin(c.rules)).With(c.options))
		if got := codes(book.Conduct(testState(), p)); !slices.Equal(got, c.want) {
			t.Errorf("%s %v: got %v, want %v", c.rules, c.options, got, c.want)
		}
		if p.Author.GM = true; book.Conduct(testState(), p) != nil {
			t.Error("a GM's post has findings")
		}
	}
}

func TestFindingQuotesTheSentenceAndNamesTheRule(t *testing.T) {
	state := testState()
	state.Actors = append(state.Actors, game.Actor{Name: `Танковый корпус "Гром"`, Kind: game.Unit, Players: []string{"Враг"}})
	got := must(adjudicate.Builtin("percent")).Conduct(state, passage("Светало. — Огонь! — крикнул он и убил часового. Корпус «Гром» уничтожен.\nТихо."))
	if len(got) != 2 || got[0].Quote != "— Огонь! — крикнул он и убил часового." || got[0].Rule != "M3" || got[0].About != "Часовой" ||
		got[1].Rule != "W7" || !strings.Contains(got[1].Message.EN, "“Корпус «Гром» уничтожен.”") {
		t.Errorf("%+v", got)
	}
}

func TestAnAttackIsAskedOnlyForWhatItLacks(t *testing.T) {
	book, state := must(adjudicate.Builtin("percent")), testState()
	for text, want := range map[string]string{
		"[действие]Атакую; Ловкость ×2[/действие]":                                                      "target weapon result",
		"[действие]Выстрелить; Ловкость ×2; цель: Часовой[/действие]":                                   "weapon result",
		"[действие]Выстрел; Ловкость ×2; цель: Часовой; оружие: пистолет; результат: ранить[/действие]": "",
		"[действие]Бью часового ножом, чтобы оглушить; Сила ×2[/действие]":                              "",
		"Он достаёт нож, надеясь на тишину.\n[действие]Ударить; Сила ×2; цель: Часовой[/действие]":      "",
		"[действие]Прыжок через ров; Ловкость ×2[/действие]":                                            "",
		"[шанс]Выстрелить; Ловкость ×2[/шанс]":                                                          "",
		"Дэмиен стреляет в часового.":                                                                   "weapon result",
		"Damien swings his axe at the guard, hoping to drive him back.":                                 "",
		"Damien attacks with a knife.": "target result",
		"Часовой стреляет. Дэмиен не стреляет, а бежит к мосту. — Я атакую! — кричит он.": "",
		"Дождь бьёт в окно.": "",
	} {
		round := game.Round{State: state, Dice: new(dice.Table)}
		for _, tag := range ingest.Tags(post.FromBBCode(text), nil) {
			round.Declarations = append(round.Declarations, game.Declaration{Tag: tag, Source: "p1.1", Author: damien})
		}
		p := passage(text)
		p.Tactical, p.Rulings = true, must(book.Rule(round)).Rulings
		var asked []string
		for _, f := range book.Conduct(state, p) {
			asked = slices.DeleteFunc([]string{"target", "weapon", "result"}, func(part string) bool { return !strings.Contains(f.Request.EN, part) })
		}
		if got := strings.Join(asked, " "); got != want {
			t.Errorf("%s: asked for %q, want %q", text, got, want)
		}
	}
}

func TestHouseRulesAddWords(t *testing.T) {
	const house = "extends = \"percent\"\n[conduct.words]\npeople.aliases = [\"круут~\"]\nkills.aliases = [\"аннигилировал/аннигилирует\"]\n"
	for _, text := range []string{"Дэмиен аннигилирует часового.", "Круут умер.", "Дэмиен убил часового."} {
		if got := must(adjudicate.Parse("house.toml", []byte(house))).Conduct(testState(), passage(text)); len(got) != 1 {
			t.Errorf("%s: %+v", text, got)
		}
	}
	for _, mistake := range []string{`kils.aliases = ["x"]`, `kills.aliases = ["a + "]`, `kills.aliases = ["@nothing"]`, `kills.aliases = ["|"]`, `kills.aliases = ["a//"]`} {
		if _, err := adjudicate.Parse("house.toml", []byte("extends = \"percent\"\n[conduct.words]\n"+mistake)); err == nil || !strings.Contains(err.Error(), "3") {
			t.Errorf("%s: %v", mistake, err)
		}
	}
}

func TestOnePostCannotBuryADraft(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		text.WriteString("Кассандра кивнула" + strings.Repeat(" молча", i) + ". ")
	}
	if got := must(adjudicate.Builtin("percent")).Conduct(testState(), passage(text.String())); len(got) != 20 {
		t.Errorf("%d findings", len(got))
	}
}
