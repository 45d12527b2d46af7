package post

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestTellingAttachmentsApartIsNoEdit(t *testing.T) {
	marked := Markup{Attached: func(n *html.Node) bool { return n.Data == "a" }}
	read := func(text string, markup Markup) Node {
		tree, _ := html.Parse(strings.NewReader(text + ` <a href="https://rpg.test/1">a.txt</a> (Size: 2 KB / Downloads: 3) now`))
		body, _ := FromHTML(tree, markup)
		return body
	}
	before, now, edited := Hash(read("See", Markup{})), read("See", marked), read("Look", marked)
	listing := now
	listing.Children = append(listing.Children, Node{Kind: Files, Children: []Node{listed("https://rpg.test/2", "", "b.txt")}})
	if Hash(listing) == Hash(now) {
		t.Error("a listed file would never be stored")
	}
	for _, was := range []string{before, Hash(now), Hash(listing)} {
		if !SaysTheSame(was, Hash(now), now) || !SaysTheSame(was, Hash(listing), listing) || SaysTheSame(was, Hash(edited), edited) {
			t.Errorf("against %s", was)
		}
	}
}
