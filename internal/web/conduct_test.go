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
