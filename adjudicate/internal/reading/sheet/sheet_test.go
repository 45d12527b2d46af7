package sheet_test

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"arbiter/adjudicate/internal/reading/sheet"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// oneValue is a game with one value and no items.
type oneValue struct{}

func (oneValue) FindValue(_ *game.Actor, written string) (string, bool) {
	return "strength", strings.EqualFold(written, "сила")
}
func (oneValue) Item(name string) game.Item     { return game.Item{Name: name} }
func (oneValue) ItemName(written string) string { return written }

func FuzzRead(f *testing.F) {
	for _, rules := range []string{"percent", "d20", "tau", "hulk"} {
		text, err := os.ReadFile("../../../testdata/templates-" + rules + ".toml")
		if err != nil {
			f.Fatal(err)
		}
		for part := range strings.SplitSeq(string(text), "[[case]]") {
			f.Add(strings.NewReplacer("[b]", "", "[/b]", "", "[/td]", "\t", "[td]", "", "[/tr]", "\n", "[tr]", "").Replace(part))
		}
	}
	book := &rulebook.Book{Names: &rulebook.Lexicon{}}
	h := &book.Sheet.Headings
	book.Sheet.Open, h.Name, h.Aliases, h.Gender = true, []string{"имя"}, []string{"прозвище"}, []string{"пол"}
	h.Values, h.Items, h.Traits, h.Prose = []string{"навыки"}, []string{"снаряжение"}, []string{"перки"}, []string{"биография"}
	f.Fuzz(func(t *testing.T, text string) {
		read := sheet.Read(strings.ToValidUTF8(text, ""), book, oneValue{}, nil)
		for _, name := range append(read.Items, read.Name) {
			if !utf8.ValidString(name) {
				t.Errorf("%q is cut inside a letter", name)
			}
		}
	})
}
