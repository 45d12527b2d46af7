package textfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"arbiter/internal/msg"
)

type sample struct {
	Title  string `toml:"title"`
	Open   bool   `toml:"open"`
	Heroes []struct {
		Name   string         `toml:"name"`
		Tags   []string       `toml:"tags"`
		Values map[string]int `toml:"values"`
	} `toml:"hero"`
}

const clean = `title = "Корпус «Гром», второй" # it's a "comment"
open = true

[[hero]]
name = "Шас'Ла"
tags = ["тау",
  "стрелок"]
values = { "Холодное оружие" = -2, "hx:Кайс" = 1, hp = 6 }

[[hero]]
name = """Кайс
Второй"""
[hero.values]
"Сила" = 3
`

func encoded(t *testing.T, e encoding.Encoding) string {
	t.Helper()
	out, err := e.NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	var want sample
	if _, err := TOML("f", []byte(clean), &want); err != nil || want.Heroes[0].Values["hx:Кайс"] != 1 {
		t.Fatal(want, err)
	}
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"BOM and CRLF":    "\uFEFF" + swap("\n", "\r\n"),
		"fenced":          "```toml\n" + clean + "```\n",
		"CR":              swap("\n", "\r"),
		"windows-1251":    encoded(t, charmap.Windows1251),
		"UTF-16":          encoded(t, utf.UTF16(utf.LittleEndian, utf.UseBOM)),
		"UTF-16BE":        encoded(t, utf.UTF16(utf.BigEndian, utf.UseBOM)),
		"decomposed":      norm.NFD.String(clean),
		"curly quotes":    swap(`"""К`, "“““К", `й"""`, "й”””", `"Шас'Ла"`, "“Шас'Ла”", `"тау"`, "„тау“", `"Сила"`, "‘Сила’"),
		"guillemets":      swap(`"Корпус`, "«Корпус", `второй"`, "второй»"),
		"one curly quote": swap(`"стрелок"`, `"стрелок”`),
		"bare keys":       swap(`"Холодное оружие"`, "Холодное оружие", `"hx:Кайс"`, "hx:Кайс", `"Сила"`, "Сила"),
		"spaces and dash": swap(" = ", "\u00a0=\u200b ", "-2", "–2", "true", "True"),
	} {
		var got sample
		if _, err := TOML("f", []byte(text), &got); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if notice := Notice("f", []byte(text)); notice.IsZero() == (name == "windows-1251") {
			t.Errorf("%s: the notice is %q", name, notice.EN)
		}
	}
}

func TestErrorsNameLineAndCause(t *testing.T) {
	for _, c := range []struct{ text, key, says string }{
		{"\ntitel = 'x'", "file.misspelt-key", "line 2: Unknown key “titel”. Did you mean “title”?"},
		{"[[hero]]\n[[hero]]\nцвет = 1", "file.unknown-key", "name, tags, values"},
		{"[[hero]]\n\nvalues = { hp = '6' }", "file.want-whole", "line 3: “hp”"},
		{"[[hero]]\ntags = ['a',\n 2]", "file.want-text", "line 3"},
		{"[hero]\nname = 'a'", "file.want-tables", "[[hero]]"},
		{"open = 'да'", "file.want-switch", "line 1"},
		{"title = 2025-01-01", "file.want-text", "line 1"},
		{"title = Гром", "file.bare-value", "line 1"},
		{"title = ", "file.bare-value", "line 1"},
		{"title = \"Гром\nopen = true", "file.open-quote", "line 1"},
		{`title = "Корпус "Гром""`, "file.trailing", "line 1"},
		{`title = "C:\Users\gm"`, "file.backslash", "single quotes"},
		{"title = 'a'\ntitle = 'b'", "file.repeated", "line 2"},
		{"title = 'a'\nTitle = 'b'", "file.repeated", "already set"},
		{"[[hero]\n", "file.heading", "line 1"},
		{"[[hero]]\ntags = ['a' 'b']", "file.list", "line 2"},
		{"[[hero]]\nvalues = { a = 1 b = 2 }", "file.braces", "line 2"},
		{"Мои герои\n", "file.no-equals", "line 1"},
		{encoded(t, utf.UTF16(utf.BigEndian, utf.IgnoreBOM)), "file.not-text", "UTF-8"},
		{`{\rtf1\ansi title}`, "file.not-text", "RTF"},
		{strings.Repeat("#", MaxSize+1), "file.too-large", "4 MB"},
		{strings.Repeat("[[hero]]\nage = 1\n", 23), "file.more", "3 more errors"},
	} {
		_, err := TOML("game.toml", []byte(c.text), &sample{})
		if !msg.Is(err, c.key) || !strings.Contains(err.Error(), c.says) || !strings.HasPrefix(err.Error(), "game.toml") {
			t.Errorf("%.60q: got %v, want %s saying %q", c.text, err, c.key, c.says)
		}
	}
}

func TestLine(t *testing.T) {
	doc, err := TOML("f", []byte(clean), &sample{})
	if err != nil {
		t.Fatal(err)
	}
	for want, path := range map[int][]any{
		0: {"absent"}, 2: {"open"}, 4: {"hero", 0}, 7: {"hero", 0, "tags", 1}, 8: {"hero", 0, "values", "hp"},
		10: {"hero", 1, "tags"}, 14: {"hero", 1, "values", "Сила"},
	} {
		if got := doc.Line(path...); got != want {
			t.Errorf("Line(%v) = %d, want %d", path, got, want)
		}
	}
}

func TestRead(t *testing.T) {
	dir := t.TempDir()
	for name, size := range map[string]int{"a.toml.txt": 1, "full": MaxSize, "over": MaxSize + 1} {
		if err := os.WriteFile(filepath.Join(dir, name), bytes.Repeat([]byte("#"), size), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if data, err := Read(filepath.Join(dir, "full")); err != nil || len(data) != MaxSize {
		t.Errorf("read %d bytes: %v", len(data), err)
	}
	for name, key := range map[string]string{"": "file.folder", "a.toml": "file.hidden-extension", "b": "file.missing", "over": "file.too-large"} {
		_, err := Read(filepath.Join(dir, name))
		if !msg.Is(err, key) || errors.Is(err, fs.ErrNotExist) != (key == "file.missing") {
			t.Errorf("%q: got %v, want %s", name, err, key)
		}
	}
}

func FuzzTOML(f *testing.F) {
	f.Add(clean)
	f.Add("[[hero]]\nname = «Кайс»\nvalues = { Сила = –1 }")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := TOML("game.toml", []byte(text), &sample{}); err != nil && !strings.HasPrefix(err.Error(), "game.toml") {
			t.Errorf("the error names no file: %v", err)
		}
		if strings.Count(repair(text), "\n") != strings.Count(text, "\n") {
			t.Error("repair moved the lines")
		}
	})
}
