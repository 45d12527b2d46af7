package manual

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"arbiter/internal/msg"
)

var sample = Manual{Root: "/help/", Files: fstest.MapFS{
	"guide/round.md": {Data: []byte("# A `round`\n\n## The GM's dice\n\n## Again\n\n## Again\n\n" +
		"[odds](../dice.md#odds) [here](#again) ![a draft](../draft.png) [a cast](../examples/cast.toml)\n\n" +
		"[the *code*](../../main.go), [a folder](../examples), [a site](https://example.org/), ![a badge](https://example.org/b.png).\n\n" +
		"<script>alert(1)</script>\n\n| a |\n| --: |\n| 1 |\n")},
	"guide/round.ru.md":  {Data: []byte("# Раунд\n\n## Кубики мастера\n\n[шансы](../dice.md) [раунд](round.ru.md#раунд)\n")},
	"dice.md":            {Data: []byte("# Dice\n")},
	"draft.png":          {},
	"examples/cast.toml": {},
}}

func TestAPageIsRenderedForTheDesk(t *testing.T) {
	for _, c := range []struct {
		name         string
		reader, lang msg.Lang
		title        string
		has          []string
	}{
		{"guide/round", msg.EN, msg.EN, "A round", []string{
			`<h2 id="the-gms-dice">`, `<h2 id="again">`, `<h2 id="again-1">`, `<a href="/help/dice#odds">`, `<a href="#again">`,
			`<img src="/help/draft.png"`, `<a href="/help/examples/cast.toml">`, `<p>the <em>code</em>, a folder, a site, a badge.</p>`,
		}},
		{"guide/round", msg.RU, msg.RU, "Раунд", []string{
			`<h2 id="кубики-мастера"><span id="the-gms-dice"></span>`, `<a href="/help/dice" class="in-english">`,
			`<a href="/help/guide/round#%D1%80%D0%B0%D1%83%D0%BD%D0%B4">`,
		}},
		{"dice", msg.RU, msg.EN, "Dice", []string{`<h1 id="dice">`}},
	} {
		page, err := sample.Page(c.name, c.reader)
		if err != nil || page.Title != c.title || page.Lang != c.lang {
			t.Fatalf("%s in %s: %q in %s, %v", c.name, c.reader, page.Title, page.Lang, err)
		}
		for _, want := range c.has {
			if !strings.Contains(string(page.HTML), want) {
				t.Errorf("%s in %s lacks %s:\n%s", c.name, c.reader, want, page.HTML)
			}
		}
		for _, banned := range []string{"<script", "style=", "example.org"} {
			if strings.Contains(string(page.HTML), banned) {
				t.Errorf("%s in %s has %s", c.name, c.reader, banned)
			}
		}
	}
}

func TestThereIsNoPageOutsideTheManual(t *testing.T) {
	for _, name := range []string{"", "guide", "nothing", "../README", "/dice", "guide/round.ru"} {
		if _, err := sample.Page(name, msg.EN); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q: %v", name, err)
		}
	}
}
