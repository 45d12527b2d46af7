package tags

import (
	"fmt"
	"strings"
	"testing"

	"arbiter/internal/post"
)

// sketch shows a tree with each tag's words in braces.
func sketch(n post.Node) string {
	inside := n.Text
	for _, child := range n.Children {
		inside += sketch(child)
	}
	switch n.Kind {
	case post.Text, post.Root:
		return inside
	case post.Break:
		return "/"
	case post.Aside:
		return "{" + inside + "}"
	}
	return fmt.Sprintf("%s(%s)", n.Kind, inside)
}

func asides(tags []Excised) (nodes [][]post.Node) {
	for _, tag := range tags {
		nodes = append(nodes, []post.Node{{Kind: post.Aside, Children: []post.Node{tag.Words}}})
	}
	return nodes
}

func TestExcise(t *testing.T) {
	for text, want := range map[string]string{
		"до [действие]бег[/действие] после":                      "до {бег} после",
		"до   \n[действие=Кайс]бег\nцель: А[/action]\n\nпосле":   "до   {бег/цель: А}после",
		"[b]до [дейс[/b]твие]б[i]ег[/i][/действие]":              "b(до {бi(ег)})",
		"[действие]бег; [s]цель: А[/s] цель: Б[/действие]":       "{бег; s(цель: А) цель: Б}",
		"[s][действие]нет[/действие][/s] [roll]d6[/roll]":        "s([действие]нет[/действие]){d6}",
		"[quote][roll]d4[/roll][/quote][roll]d6[/roll]":          "quote([roll]d4[/roll]){d6}",
		"[действие]бег [выбор]А[/выбор] дальше[/действие]":       "{бег  дальше}{А}",
		"[spoiler][roll]d6[/roll][/spoiler]":                     "spoiler({d6})",
		"Вперёд!\n\nПриказы\n[list][*]раз[*]два[/list]\n\nКонец": "Вперёд!{list(li(раз)li(два))}Конец",
		"[дейстиве]бег[/действие]":                               "{[дейстиве]бег[/действие]}",
		"a\u00a0\u200b［roll］d6[/roll]b":                          "a\u00a0{d6}b",
	} {
		if got := sketch(Excise(post.FromBBCode(text), nil, asides)); got != want {
			t.Errorf("%q:\ngot  %q\nwant %q", text, got, want)
		}
	}
}

func FuzzExcise(f *testing.F) {
	f.Add("ж [b][roll]d6 [s]ж[/s][/roll][/b]\n[table][tr][td]ж[/td][td][orders]ж[/td][/tr][/table]")
	f.Fuzz(func(t *testing.T, text string) {
		body := post.FromBBCode(text)
		if strings.Contains(text, "=") || strings.Contains(text, "[/ ") {
			t.Skip("a name in the brackets goes with them")
		}
		if want, got := strings.Count(sketch(body), "ж"), strings.Count(sketch(Excise(body, nil, asides)), "ж"); got != want {
			t.Errorf("%d letters of %d are left", got, want)
		}
	})
}
