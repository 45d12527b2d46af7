package web

import (
	"net/http"
	"strings"
	"testing"
)

func TestTheGMsOwnSentenceReplacesTheStockOne(t *testing.T) {
	g := newTable(t)
	g.write("Flint", lookAround)
	g.review().press("#save", "opening", "Dusk.").want(http.StatusOK, "Own sentence")
	if own := g.stored().Story.Instead; len(own) > 0 {
		t.Errorf("a field left alone was saved: %v", own)
	}
	stock := g.stored().Markdown
	page := g.review().press("#save", "instead:p2.1", "Flint squints.").wantField("instead:p2.1", "Flint squints.")
	if !strings.Contains(g.stored().Markdown, "Flint squints.") {
		t.Errorf("the reply lacks it:\n%s", g.stored().Markdown)
	}
	page.press("#save", "instead:p2.1", "")
	if g.stored().Markdown != stock {
		t.Errorf("the stock sentence has not come back:\n%s", g.stored().Markdown)
	}
	g.get("/episodes/1/words").want(http.StatusOK, "Own sentence", "Flint squints.")
}
