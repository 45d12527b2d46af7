package markup

import (
	"testing"

	"arbiter/internal/post"
)

func TestPostAsMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		"[b]раз\nдва [/b]три":                                                  "<strong>раз</strong>  \n<strong>два</strong> три",
		"[i]тихо[/i], [s]нет[/s].\n\n- Стой!\n1. <b>*x*":                       "*тихо*, ~~нет~~.\n\n\\- Стой!  \n1\\. \\<b>\\*x\\*",
		"[color=red]соль[/color] &amp;":                                        `<span style="color:red">соль</span> \&amp;`,
		"[b][quote=Кайс]да[/quote][/b]":                                        "> **Кайс:**\n>\n> **да**",
		"[list=1][*]раз[list][*]два[/list][/list]":                             "1. раз\n\n   * два",
		"[table][tr][td]a|b[/td][td]c\nd[/td][/tr][tr][td]e[/td][/tr][/table]": "| a\\|b | c<br>d |\n| --- | --- |\n| e |  |",
		"[spoiler=<Тайна>]внутри[/spoiler]":                                    "<details><summary>&lt;Тайна&gt; …</summary>\n\nвнутри\n\n</details>",
		"[code]```\n<b>[/code]":                                                "````\n```\n<b>\n````",
		"ура![url=http://a.example/(x)]туда[/url]":                             "ура\\![туда](<http://a.example/(x)>)",
	} {
		if got := ToMarkdown(post.FromBBCode(text), func(address string) string { return address }); got != want {
			t.Errorf("%q:\ngot  %q\nwant %q", text, got, want)
		}
	}
}
