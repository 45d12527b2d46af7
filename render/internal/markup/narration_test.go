package markup_test

import (
	"strings"
	"testing"

	"arbiter/render/internal/markup"
)

func TestProseReachesPlayersAsTyped(t *testing.T) {
	for _, typed := range []string{
		"1945. Год победы", "3) третий\n5) пятый", "1. раз\n1. опять раз", "Итак:\n1) раз\n\n007. Агент", "12.",
		"- Кто там?\n- Свои.\n-\n— Входи.", "+ 2 к силе", ">10 — успех\n>=5\n>>12345", "Глава\n===", "[Кайс]: Стой!",
		"2*3*4", "2**3**4", "(1+2)*(3+4)*5", "Сила*2 + Ловкость*3", "50%*2*3", "2 * 3 * 4", "ч*рт и ч*рт", "х**ня и б**ть", "бл*** и су***",
		"сноска (*) и ещё (*)", "город «***» и село «***»", "«___» и «___»", "файл_с_картой", "^_^ и ^_^", "*_* -_- -_-", ">_<",
		"~5 метров, а то и 10~15", "Привет~ как~дела~", "~~~\nДальше\n~~~", "~~~ Глава ~~~", "д`Артаньян и д`Арк",
		"[вздыхает](тихо)", "<whisper>тише</whisper>", "<Kais:hello>", "конец\\\nстроки",
		"http://a.example/_a_/~b~/c и http://a.example/__init__/x",
	} {
		story := markup.Narration(typed)
		for _, engine := range []string{"phpbb", "mybb.ru", "discourse"} {
			shown := markup.AsPosted(story, markup.DialectOf(engine))
			if got := strings.ReplaceAll(shown.PlainText(), markup.Joiner, ""); got != typed {
				t.Errorf("%s: %q is shown as %q", engine, typed, got)
			}
		}
	}
}

func TestMarkupInAStoryStillWorks(t *testing.T) {
	for typed, want := range map[string]string{
		"*тихо*, «*тише*», _так_ и ~~не так~~": "[i]тихо[/i], «[i]тише[/i]», [i]так[/i] и [s]не так[/s]",
		"*урон 2*3*4*":                          "[i]урон 2*3*4[/i]",
		"**Кайс**у и **_всем_**":                "[b]Кайс[/b]у и [b][i]всем[/i][/b]",
		"`2*3*4` и \\*так\\*":                   "2*3*4 и *так*",
		"```\n1) 2*3*4\n```":                    "[code]1) 2*3*4[/code]",
		"> 1945. Год\n>- Да":                    "[quote]1945. Год\n- Да[/quote]",
		"* 1945. Год\n* - Да":                   "[list]\n[li]1945. Год[/li]\n[li]- Да[/li]\n[/list]",
		"* * *":                                 "[hr]",
		"[карта](http://a.example/a_(b)_c)":     "[url=http://a.example/a_(b)_c]карта[/url]",
		"*см. http://a.example/a_b*":            "[i]см. http://a.example/a_b[/i]",
		"[list][*]раз[*]два[/list]":             "[list][*]раз[*]два[/list]",
		"[b]Кайс[/b](ранен)":                    "[b]Кайс[/b](ранен)",
		"[img]http://a.example/_a_/1.png[/img]": "[img]http://a.example/_a_/1.png[/img]",
	} {
		if got := markup.BBCode(markup.Narration(typed), markup.DialectOf("smf")); got != want {
			t.Errorf("%q:\n got %q\nwant %q", typed, got, want)
		}
	}
}

// Such a forum reads the Markdown itself, by rules that are not ours.
func TestAForumThatTakesMarkdownIsSentTheEscapes(t *testing.T) {
	got := markup.BBCode(markup.Narration("3) 2*3 <b> @ivan_k http://a.example/~a_\n[Кайс]: Да"), markup.DialectOf("discourse"))
	if want := "3\\) 2\\*3 \\<b> @ivan_k http://a.example/~a_\n[Кайс]\\: Да"; got != want {
		t.Errorf("got %q", got)
	}
}
