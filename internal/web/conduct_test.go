package web

import (
	"net/http"
	"testing"
)

func TestFindingsAreDecidedBesideTheirPost(t *testing.T) {
	g := newTable(t)
	g.write("Jay", "Orra breaks Vesh's arm. Vesh screams <script>.\n"+seize)
	g.get("/").want(http.StatusOK, "2 findings")
	page := g.review().want(http.StatusOK, "Rule M3", "“Vesh screams <script>.”")
	page = page.press(".finding.warn [value=rewrite]").want(http.StatusOK, "Jay, thank you", "1 finding")
	if rulings := g.stored().Reply.Verdict.Rulings; len(rulings) != 0 {
		t.Errorf("ruled while a rewrite is awaited: %+v", rulings)
	}
	page.press(".finding.warn [value=dismissed]").want(http.StatusOK, "M4: dismissed", "!1 finding")
	g.get("/").want(http.StatusOK, "!finding")

	g.write("Flint", "Vesh waits.")
	page.press("[value=reopened]").want(http.StatusConflict)
}

func TestTheModerationPage(t *testing.T) {
	g := newTable(t)
	g.write("Jay", "Orra kills Vesh.")
	g.write("Jay", "Vesh screams.")
	g.write("Jay", "Vesh begs.\n"+seize)
	page := g.get("/episodes/1/conduct").want(http.StatusOK, "The log is empty")

	refused := page.press("#save-pace", "pace", "turns", "order", "Orra, Flnt")
	if refused.status < http.StatusBadRequest || refused.Find("[name=order]").AttrOr("value", "") != "Orra, Flnt" {
		t.Errorf("a misspelt player: %d %s", refused.status, refused.words())
	}
	page = page.press("#save-pace", "pace", "turns", "order", "Orra, Flint", "hours", "24").
		want(http.StatusOK, "Jay → Flint", "Awaiting a post from Flint", "Flint, “The Pumphouse” is waiting", "does not flag posts out of turn")
	g.review().want(http.StatusOK, "Awaiting a post from Flint")
	page = page.press("#turn button").want(http.StatusOK, "Flint: turn passed", "Awaiting a post from Jay")

	page = page.press("#permit", "player", "Jay", "kind", "consented", "about", "vesh").want(http.StatusOK, "Jay may act for Vesh", "covered by consent")
	page = page.press("[name=permission]").want(http.StatusOK, "permission revoked", "!covered by consent")
	for range 3 {
		page = page.press(".finding.warn [value=upheld]").want(http.StatusOK)
	}
	g.review().want(http.StatusOK, "Jay has 3 strikes")
	page = page.press("#players li button").want(http.StatusOK, "the GM plays the character")
	g.review().want(http.StatusOK, "their tags are refused")
	page.press("#players li button").want(http.StatusOK, "Jay: reinstated")
	g.review().want(http.StatusOK, "!their tags are refused")
}

func TestARewriteIsAskedForInTheBrowser(t *testing.T) {
	g := newTable(t)
	g.write("Jay", "Orra kicks the door in and breaks Vesh's arm. Vesh screams and drops the key.\n"+seize)
	g.get("/episodes/1/conduct").press("#save-pace", "pace", "turns", "order", "Jay, Flint", "hours", "24").want(http.StatusOK)
	b := g.browse()
	b.open("/drafts/1")
	b.look("conduct-review")
	b.fill("#opening", "The door gives.")
	b.click(".finding.warn [value=rewrite]")
	b.see(".finding", "a rewrite is asked for")
	b.look("conduct-rewrite")
	if story := g.stored().Story.Opening; story != "The door gives." {
		t.Errorf("the narration is %q", story)
	}
	b.open("/episodes/1/conduct")
	b.see("#log", "rewrite asked for")
	b.look("conduct-page")
}
