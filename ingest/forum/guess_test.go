package forum

import (
	"fmt"
	"strings"
	"testing"
)

var (
	ferryNames = []string{"Alder", "Birch", "Alder", "Cedar"}
	ferryTexts = []string{
		"The ferryman lifts his lantern and waits for the coin.", "I follow a few steps behind and keep an eye on the reeds.",
		"The mule refuses the plank, so I talk to it for a while.", "I count the oars twice and say nothing of the missing one.",
	}
)

// ferry writes four posts. Their markup takes a number, a name and a text; the last one given serves for the rest.
func ferry(markup ...string) []byte {
	page := `<html><head><title>The ford</title></head><body><nav><a href="/users">Users</a></nav><h1>The ford</h1><main>`
	for i, name := range ferryNames {
		page += fmt.Sprintf(markup[min(i, len(markup)-1)], 501+i, name, ferryTexts[i])
	}
	return []byte(page + "</main></body></html>")
}

const (
	ferryHead  = `<div class="entry" id="e%d"><a href="/member/%[2]s">%[2]s</a> <i>04-19-2024, 10:30 AM</i>`
	ferryPlain = ferryHead + `<div class="text">%[3]s</div></div>`
	ferryItem  = `<li component="post" data-pid="%d"><a id="1"></a><a href="/user/%[2]s">%[2]s</a><div class="text">%[3]s</div></li>`
)

func TestTheGuessFindsEveryPostAndOnlyItsOwnWords(t *testing.T) {
	starters := strings.Replace(ferryItem, "<li", `<li class="topic-owner-post"`, 1)
	for name, page := range map[string][]byte{
		"a class on the starter's posts": ferry(starters, ferryItem, starters, ferryItem),
		"no ids":                         ferry(`<article><b class="nick">%[2]s</b><div class="text">%[3]s</div></article>`),
		"an opening post of its own": ferry(
			`<section class="question"><a href="/user/%[2]s">%[2]s</a><time>1 May 2024</time><div class="story">%[3]s</div></section>`, ferryPlain),
		"a named quote": ferry(ferryPlain, ferryHead+`<div class="text"><div class="bb_quote">[roll]1d20[/roll]</div>%[3]s</div></div>`, ferryPlain),
		"a quote with a heading": ferry(ferryPlain,
			ferryHead+`<div class="text"><div style="margin:20px"><div>Quote:</div>[roll]1d20[/roll]</div>%[3]s</div></div>`, ferryPlain),
		"signatures": ferry(ferryHead + `<div class="text">%[3]s<div class="user-sig">[roll]1d6[/roll]</div></div></div>`),
	} {
		selectors := Examine(page, Source{}).Selectors
		read, err := Parse(page, Source{Board: Board{Selectors: selectors}})
		if err != nil || len(read.Posts) != len(ferryNames) {
			t.Errorf("%s: %v gave %+v, %v", name, selectors, read, err)
			continue
		}
		for i, p := range read.Posts {
			if p.Author != ferryNames[i] || p.Body.OwnText() != ferryTexts[i] {
				t.Errorf("%s: %v read %s: %q", name, selectors, p.Author, p.Body.OwnText())
			}
		}
	}
}

func TestTheGuessSaysWhatItCannotTellApart(t *testing.T) {
	checkHolds(t, findingsOf(Examine(ferry(ferryPlain), Source{})), "not known what quotes look like")
	oneAuthor := strings.NewReplacer("Birch", "Alder", "Cedar", "Alder").Replace(string(ferry(ferryPlain)))
	checkHolds(t, findingsOf(Examine([]byte(oneAuthor), Source{})), "by one author, Alder")
}
