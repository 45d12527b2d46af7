package markup_test

import (
	"strings"
	"testing"

	"arbiter/render/internal/markup"
)

func TestEachProfileGivesItsReplyMarkup(t *testing.T) {
	const markdown = "# H\n\n* ~~a~~\n\n[spoiler=T]\nb\n[/spoiler]"
	for engine, want := range map[string]string{
		"vbulletin3": "[size=4][b]H[/b][/size] [list] [*]a [/list] [b]T[/b] b",
		"vbulletin4": "[size=4][b]H[/b][/size] [list] [*]a [/list] [b]T[/b] b",
		"vbulletin5": "[size=18px][b]H[/b][/size] [list] [*]a [/list] [b]T[/b] b",
		"xenforo1":   `[size=5][b]H[/b][/size] [list] [*][s]a[/s] [/list] [spoiler="T"]b[/spoiler]`,
		"forumotion": `[size=16][b]H[/b][/size] [list] [*][strike]a[/strike] [/list] [spoiler="T"]b[/spoiler]`,
		"proboards":  `[font size="4"][b]H[/b][/font] [ul] [li][s]a[/s][/li] [/ul] [b]T[/b] [spoiler]b[/spoiler]`,
		"jcink":      "[b]H[/b] [list] [*][s]a[/s] [/list] [b]T[/b] b",
		"ucoz":       `[size=12][b]H[/b][/size] [list] [*][s]a[/s] [/list] [spoiler="T"]b[/spoiler]`,
		"nodebb":     "# H * ~~a~~ **T** b",
		"discourse":  `# H * ~~a~~ [details="T"] b [/details]`,
	} {
		if got := strings.Join(strings.Fields(markup.BBCode(markdown, markup.DialectOf(engine))), " "); got != want {
			t.Errorf("%s: %s", engine, got)
		}
	}
}
