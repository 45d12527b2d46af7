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
	carded := `<div class="entry" id="e%d"><div class="text">%[3]s</div><p class="card"><a href="/member/%[2]s">%[2]s</a></p></div>`
	edited := strings.Replace(carded, "<p", `<p class="card">edited by <a href="/member/Rowan">Rowan</a></p><p`, 1)
	signed := ferryHead + `<div class="text">%[3]s<div class="small">My lucky die: [roll]1d6[/roll]</div></div></div>`
	for name, page := range map[string][]byte{
		"a class on the starter's posts": ferry(starters, ferryItem, starters, ferryItem),
		"no ids":                         ferry(`<article><b class="nick">%[2]s</b><div class="text">%[3]s</div></article>`),
		"an opening post of its own": ferry(
			`<section class="question"><a href="/user/%[2]s">%[2]s</a><time>1 May 2024</time><div class="story">%[3]s</div></section>`, ferryPlain),
		"a named quote": ferry(ferryPlain, ferryHead+`<div class="text"><div class="bb_quote">[roll]1d20[/roll]</div>%[3]s</div></div>`, ferryPlain),
		"a quote with a heading": ferry(ferryPlain,
			ferryHead+`<div class="text"><div style="margin:20px"><div>Quote:</div>[roll]1d20[/roll]</div>%[3]s</div></div>`, ferryPlain),
		"an opening post around the replies": []byte(strings.Replace(string(ferry(
			`<div class="topic"><a href="/member/%[2]s">%[2]s</a> <i>1 May 2024</i><div class="text">%[3]s</div><section>`, ferryPlain)),
			"</main>", "</section></div></main>", 1)),
		"an editor named before the author": ferry(carded, edited, carded),
		"a name that only the avatar backs": ferry(
			`<div class="entry" id="e%d"><img src="/avatar.png" alt="%[2]s"><b>Rower</b><em>%[2]s</em><div class="text">%[3]s</div></div>`),
		"an unmarked signature": ferry(signed, ferryPlain, signed, ferryPlain),
		"signatures":            ferry(ferryHead + `<div class="text">%[3]s<div class="user-sig">[roll]1d6[/roll]</div></div></div>`),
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
	bare := ferry(`<article><b class="nick">%[2]s</b><div class="text">%[3]s</div></article>`)
	checkHolds(t, findingsOf(Examine(bare, Source{})), "neither a link to a profile nor a date")
}

func TestTheDeskIsToldOfPostsThatAReadingLeavesOut(t *testing.T) {
	long := `<section><a href="/member/%[2]s">%[2]s</a> <i>1 May 2024</i><p>%[3]s %[3]s %[3]s</p></section>`
	for want, c := range map[string]struct {
		page []byte
		post string
	}{
		"":                      {ferry(ferryPlain), "div.entry"},
		"stands outside them":   {ferry(long, ferryPlain), "div.entry"},
		"names several members": {ferry(ferryPlain), "main"},
	} {
		said := ""
		selectors := map[string]string{"post": c.post, "post_id": "@words", "author": "a", "body": "div.text"}
		for _, doubt := range Examine(c.page, Source{}).Layout(selectors).Doubts {
			said += doubt.In("en")
		}
		if !strings.Contains(said, want) || want == "" && said != "" {
			t.Errorf("want %q, got %q", want, said)
		}
	}
}

func TestAMoveMadeAgainIsNoSignature(t *testing.T) {
	page := ferry(ferryHead + `<div class="text">%[3]s<div class="centre">[action]I row on[/action]</div></div></div>`)
	if selectors := Examine(page, Source{}).Selectors; selectors == nil || selectors["signature"] != "" {
		t.Errorf("got %v", selectors)
	}
}
