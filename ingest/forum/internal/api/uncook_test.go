package api

import "testing"

func TestTagsAreAsTyped(t *testing.T) {
	for _, c := range []struct{ cooked, raw, want string }{
		{"[roll]1d6<em>2+1d4</em>3[/roll]", "", "[roll]1d6*2+1d4*3[/roll]"},
		{"[бросок]1d6<em>2[/бросок] и [бросок]d4</em>3[/бросок]", "", "[бросок]1d6*2[/бросок] и [бросок]d4*3[/бросок]"},
		{"<em>She aims [roll]1d6</em>2[/roll]", "", "*She aims [roll]1d6*2[/roll]"},
		{"[roll]1d20±1[/roll] or ±2", "", "[roll]1d20+-1[/roll] or ±2"},
		{"[roll]1d20–1[/roll]", "[roll]1d20--1[/roll]", "[roll]1d20--1[/roll]"},
		{`<a href="1d6+2">roll</a>*2[/roll]`, "", "[roll](1d6+2)*2[/roll]"},
		{`<a>roll</a>*2[/roll]`, "[roll]((1d6+2)/2)*2[/roll]", "[roll]((1d6+2)/2)*2[/roll]"},
		{`<a>roll</a>*2[/roll]`, "", "[roll](?)*2[/roll]"},
		{`[roll]1d6<a href="%D1%8F" rel="nofollow">/roll</a>`, "", "[roll]1d6[/roll](я)"},
		// These were meant as they look.
		{"[action]<em>quietly</em> runs <strong>20</strong> m[/action] 2<em>3</em>4", "", ""},
		{"[action]waits ±5 minutes, 1–2[/action]", "[action]waits ±5 minutes, 1–2[/action]", ""},
		{`<a href="https://a.example/">roll</a> [roll]1d6[/roll] <a href="/roll">/roll</a>`, "", ""},
	} {
		if c.want == "" {
			c.want = c.cooked
		}
		if got := uncook(c.cooked, c.raw); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.cooked, got, c.want)
		}
	}
}
