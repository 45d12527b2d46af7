package web

import (
	"net/http"
	"strings"
	"testing"

	"arbiter/internal/msg"
)

func TestAnApprovedReplyKeepsItsOwnPicture(t *testing.T) {
	s := demoSite(t, msg.EN)
	s.sync()
	drafted, before := s.get("/episodes/5/draft/map.png").body, s.get("/episodes/5/battle/map.png").body
	links := s.get("/episodes/5/draft").press("#approve").Find("#map-picture a[download]")
	forAll := s.get(links.AttrOr("href", ""))
	if forAll.status != http.StatusOK || !strings.HasPrefix(forAll.body, "\x89PNG") || forAll.body != drafted {
		t.Errorf("the approved reply's picture is not the draft's: %d, %v", forAll.status, forAll.header)
	}
	if now := s.get("/episodes/5/battle/map.png").body; now == before || now == drafted {
		t.Error("the Battle tab's picture is not the field after the round")
	}
	forSide := s.get(links.Last().AttrOr("href", ""))
	if name := forSide.header.Get("Content-Disposition"); forSide.body == drafted || !strings.Contains(name, "secret-") {
		t.Errorf("a side's picture passes for the players': %s", name)
	}
	s.get("/episodes/5/battle/map.png?side=Nobody").want(http.StatusUnprocessableEntity, "Choose from")
}

func TestBrowserCopiesThePictureOrShowsIt(t *testing.T) {
	b := demoSite(t, msg.RU).browse()
	b.resize(390, 844, "light")
	b.open("/episodes/5/draft")
	b.look("picture-draft")
	b.click("#approve")
	b.see("main", "Осталось отправить ответ на форум")
	b.click("#side-pictures summary")
	b.look("picture-approved")

	b.until(`navigator.clipboard.write = async ([item]) => { window.copied = (await item.getType("image/png")).type }, true`)
	b.click("a[data-picture]")
	b.until(`window.copied == "image/png" && !document.querySelector("dialog.picture")`)

	b.until(`delete Navigator.prototype.clipboard`) // as on plain HTTP
	b.click("#side-pictures a[data-picture]")
	b.until(`document.querySelector("dialog.picture[open] img").naturalWidth > 0`)
	b.look("picture-shown")
	b.click("dialog.picture button")
	b.until(`!document.querySelector("dialog.picture")`)
}
