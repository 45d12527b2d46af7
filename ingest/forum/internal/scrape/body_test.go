package scrape

import (
	"strings"
	"testing"

	"arbiter/ingest/forum/internal/profile"
)

func TestTypedStrikeThroughCounts(t *testing.T) {
	read, err := FragmentReader(profile.Discourse, Source{})
	if err != nil {
		t.Fatal(err)
	}
	for page, want := range map[string]string{
		"a [s][action]run[/action][/s] b":                   "a b",
		"a [S]one <b>two</b><br>three[/S] b [del]c[/del] d": "a b d",
		"a [s]never closed [/spoiler]":                      "a [s]never closed [/spoiler]",
		"<blockquote>[s]</blockquote>a[/s]":                 "a[/s]",
	} {
		body, _ := read(page)
		if got := strings.Join(strings.Fields(body.OwnText()), " "); got != want {
			t.Errorf("%s: own text is %q, want %q", page, got, want)
		}
		if got := strings.Count(body.PlainText(), "["); got != strings.Count(page, "[") {
			t.Errorf("%s: the post became %q", page, body.PlainText())
		}
	}
}
