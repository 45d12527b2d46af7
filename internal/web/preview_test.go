package web

import "testing"

func TestThePreviewIsWhatTheForumShows(t *testing.T) {
	const spoiler = "[spoiler=Тайна]\nтекст\n[/spoiler]"
	for _, c := range []struct{ engine, markdown, want string }{
		{"phpbb", "[color=red]Кровь[/color] и **сталь**", `<span class="color-red">Кровь</span> и <strong>сталь</strong>`},
		{"phpbb", `\[b\]игрок\[/b\]`, "[\u2060b]игрок[\u2060/b]"},
		{"phpbb", "1945. Год", "1945. Год"},
		{"phpbb", "‹p1.1/roll›", `<small class="stamp">‹p1.1/roll›</small>`},
		{"phpbb", "[img]http://a.example/1.png[/img]",
			`<a href="http://a.example/1.png" rel="nofollow noreferrer">http://a.example/1.png</a>`},
		{"phpbb", spoiler, "<strong>Тайна</strong><br/>текст"},
		{"xenforo", spoiler, `<details class="spoiler"><summary>Тайна</summary><div>текст</div></details>`},
		{"discourse", "**раз** [u]два[/u]", "<strong>раз</strong> <u>два</u>"},
	} {
		if got := string(previewOf(c.markdown, c.engine)); got != c.want {
			t.Errorf("%s, %q:\n got %s\nwant %s", c.engine, c.markdown, got, c.want)
		}
	}
}
