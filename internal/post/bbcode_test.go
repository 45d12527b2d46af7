package post

import (
	"strings"
	"testing"
)

// sketch writes a tree as kind=attr(children), with "/" for a line break.
func sketch(nodes []Node) string {
	var out strings.Builder
	for _, n := range nodes {
		switch n.Kind {
		case Text:
			out.WriteString(n.Text)
		case Break:
			out.WriteString("/")
		default:
			out.WriteString(strings.TrimSuffix("<"+string(n.Kind)+"="+n.Attr, "=") + " " + sketch(n.Children) + ">")
		}
	}
	return out.String()
}

var bbcodeCases = map[string]string{
	"a\r\n[B]b[/b] [действие]x[/действие] [i think]": "a/<b b> [действие]x[/действие] [i think]",
	"[quote=\"А [Б]\" post_id=4]\nq\n[/quote]\nr":    "<quote=А [Б] q>r",
	"[quote=Дэмиен Грей post_id=4]q[/quote]":         "<quote=Дэмиен Грей q>",
	"[quote author=Ann link=msg=1]q[/quote]":         "<quote=Ann q>",
	"[quote]a[quote]b[/quote]":                       "[quote]a<quote b>",
	"[code][b]x[/b]\ny[/CODE][code]z":                "<code [b]x[/b]/y>[code]z",
	"[b]open":                                        "<b open>",
	"x[/b]":                                          "x[/b]",
	"[b][s]a[/b]b[/s]c":                              "<b <s a>><s b>c",
	"[b][quote]a[/b]b[/quote]c":                      "<b <quote ab>>c",
	"[list=1]\n[*]a\n[*][b]b\n[/list]":               "<list=1 <li a><li <b b/>>>",
	"[*]a":                                           "[*]a",
	"[color=#F00]a[/color][color=x;y]b[/color][font=Arial]c[/font]": "<color=#f00 a>bc",
	"[url=javascript:x]a[/url][url]https://a.example/[/url]":        "a<url=https://a.example/ https://a.example/>",
	"[img]https://a.example/1.png[/img][img]x[/img]":                "<img=https://a.example/1.png >[img]x[/img]",
	"[center][size=150]a[/size][/center]\n[hr]\nb":                  "<align=center <size=150 a>><hr >b",
}

func TestFromBBCode(t *testing.T) {
	for source, want := range bbcodeCases {
		if got := sketch(FromBBCode(source).Children); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestDeepBBCodeKeepsItsQuotes(t *testing.T) {
	const n = 10000
	body := FromBBCode(strings.Repeat("[b]", n) + strings.Repeat("[quote]", n) + "a" + strings.Repeat("[/quote]", n-1) + "b[/quote]own")
	if got := body.OwnText(); got != "own" || treeDepth(body) > 2*maxLookDepth {
		t.Errorf("own text %q at depth %d", got, treeDepth(body))
	}
}

func treeDepth(n Node) int {
	depth := 0
	for _, child := range n.Children {
		depth = max(depth, treeDepth(child))
	}
	return depth + 1
}

func FuzzFromBBCode(f *testing.F) {
	for source := range bbcodeCases {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		body := FromBBCode(source + "\n\nконец")
		if treeDepth(body) > 2*maxLookDepth {
			t.Fatalf("depth %d", treeDepth(body))
		}
		if !strings.HasSuffix(body.PlainText(), "конец") {
			t.Fatalf("the last word is lost: %q", body.PlainText())
		}
	})
}
