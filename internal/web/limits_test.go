package web

import (
	"net/http"
	"testing"
)

func TestGMWhoPlaysCarriesNothingIntoTheSheets(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	c.letPlay("1", "Mira")
	c.get("/episodes/2/cast/actor?was=Vesh").press("button.primary", "name", "Veshka").want(http.StatusOK)
	carry, offered := c.get("/episodes/2/close").Find("input[name=carry]").Attr("value")
	if !offered {
		t.Fatal("there is nothing to carry")
	}
	mira := c.as(c.mira)
	page := mira.get("/episodes/2/close").want(http.StatusOK, "Only another GM", "Keeper")
	if page.Find("input[name=carry]").Length() > 0 {
		t.Error("she is offered the changes")
	}
	page.press("#close", "carry", carry, "drop-draft", "on").want(http.StatusForbidden, "Only another GM")
	c.get("/episodes/2/close").press("#close", "carry", carry, "drop-draft", "on").want(http.StatusOK)
	mira.post("/episodes/2/reopen", "uncarry", "on").want(http.StatusForbidden, "Only another GM")
	mira.post("/episodes/2/reopen").want(http.StatusOK)
	mira.get("/episodes/2/close").press("#close", "drop-draft", "on").want(http.StatusOK)
}
