package markup_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/msg"
	"arbiter/internal/testkit/sample"
	"arbiter/render/internal/markup"
	"arbiter/render/internal/reply"
)

func TestBBCode(t *testing.T) {
	const (
		table   = "| Отряд | Потери | Сила |\n| --- | --- | --- |\n| Пехота | 2 | 80% |\n| Танки | | 100% |"
		spoiler = "[spoiler=\"Кости\"]\nраз\n\n**два**\n[/spoiler]\nпосле"
	)
	working := msg.T("reply.working").RU
	for _, c := range []struct{ engine, markdown, want string }{
		{"phpbb", "- Кто там?\n- Свои.\n— Входи.", "- Кто там?\n- Свои.\n— Входи."},
		{"phpbb", "    Абзац с отступом.\nСтрока\n---\nДальше", "Абзац с отступом.\nСтрока\n\n———\n\nДальше"},
		{"phpbb", "[color=DarkRed]своё[/color] <b>& &lt;", "[color=DarkRed]своё[/color] <b>& <"},
		{"phpbb", `\[b\] и ` + "`[i]`", "[\u2060b] и [\u2060i]"},
		{"punbb", `\[b\] и \[ранен\]`, "［b］ и [\u2060ранен]"},
		{"phpbb", "[карта](http://a.example/x?q=[1]) ![вид](https://a.example/1.png) [нет](javascript:alert(1))",
			"[url=http://a.example/x?q=%5B1%5D]карта[/url] [img]https://a.example/1.png[/img] нет"},
		{"phpbb", "см. http://a.example/8)", "см. http://a.example/8)"},
		{"phpbb", "> цитата\n\n```\n[b][/code]\n```", "[quote]цитата[/quote]\n[code][b][\u2060/code][/code]"},
		{"phpbb", table, "• Пехота — Потери: 2; Сила: 80%\n• Танки — Сила: 100%"},
		{"xenforo", "| a | b |\n| - | - |\n| 1 | |", "[table][tr][td][b]a[/b][/td][td][b]b[/b][/td][/tr][tr][td]1[/td][td][/td][/tr][/table]"},
		{"smf", "| a |\n| - |", "[table][tr][td][b]a[/b]\u00a0\u00a0\u00a0[/td][/tr][/table]"},
		{"smf", "* раз\n  * два", "[list]\n[li]раз\n[list]\n[li]два[/li]\n[/list][/li]\n[/list]"},
		{"phpbb", "* раз\n* два", "[list]\n[*]раз\n[*]два\n[/list]"},
		{"smf", "3. три\n4. четыре", "3. три\n4. четыре"},
		{"mybb.ru", "* раз\n* два", "• раз\n• два"},
		{"mybb.ru", spoiler, "[spoiler=\"Кости\"]раз\n\n[b]два[/b][/spoiler]\n\nпосле"},
		{"mybb", spoiler, "[b]Кости[/b]\nраз\n\n[b]два[/b]\n\nпосле"},
		{"2ch", "> a\n\n2\\*3 [карта](http://a.example)", "> a\n\n2∗3 карта http://a.example"},
		{"2ch", "```\n[action]a [b][/action]\n```", "> [action]a ［b］[/action]"},
		{"punbb", "[spoiler=" + working + "]\n\nраз ‹p1/a›\n\n[/spoiler]", "[color=#888888][b]" + working + "[/b]\nраз ‹p1/a›[/color]"},
		{"discourse", spoiler, "[details=\"Кости\"]\nраз\n\n**два**\n[/details]\nпосле"},
	} {
		if got := markup.BBCode(c.markdown, markup.DialectOf(c.engine)); got != c.want {
			t.Errorf("%s, %q:\n got %q\nwant %q", c.engine, c.markdown, got, c.want)
		}
	}
}

func TestEachForumGetsOnlyItsOwnTagsAndInPairs(t *testing.T) {
	const common = "b i color url img quote code "
	r := sample.Reply(msg.RU)
	r.Story.Closing = "| a | b |\n|-|-|\n| 1 | 2 |\n\n***\n\n[spoiler=a]\n~~b~~\n[/spoiler]\n\n1. c\n\n> [d](http://a.example)"
	for engine, known := range map[string]string{
		"phpbb": common + "size list *", "mybb": common + "size list * s hr", "punbb": common + "list *",
		"smf": common + "size list li s hr table tr td", "mybb.ru": common + "size s hr table tr td spoiler",
		"xenforo": common + "size list * s table tr td spoiler", "invision": common + "list * s spoiler",
		"2ch": "b i s spoiler", "custom": "b i url img quote code",
	} {
		d := markup.DialectOf(engine)
		var open []string
		for _, m := range regexp.MustCompile(`\[(/?)([a-z*]+)`).FindAllStringSubmatch(markup.BBCode(reply.Markdown(r, d), d), -1) {
			switch name := m[2]; {
			case !slices.Contains(strings.Fields(known), name):
				t.Errorf("%s has no [%s]", engine, name)
			case name == "*" || name == "hr":
			case m[1] == "":
				open = append(open, name)
			case len(open) > 0 && open[len(open)-1] == name:
				open = open[:len(open)-1]
			default:
				t.Errorf("%s: [/%s] inside %v", engine, name, open)
			}
		}
		if len(open) > 0 {
			t.Errorf("%s: left open: %v", engine, open)
		}
	}
}

func BenchmarkReplyAsBBCode(b *testing.B) {
	r, d := sample.Reply(msg.RU), markup.DialectOf("phpbb")
	for b.Loop() {
		markup.BBCode(reply.Markdown(r, d), d)
	}
}
