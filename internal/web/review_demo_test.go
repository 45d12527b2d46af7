package web

import (
	"fmt"
	"net/http"
	"testing"

	"arbiter/internal/msg"
)

func TestEveryRulebooksRoundIsApprovedWithItsNarration(t *testing.T) {
	t.Parallel()
	s := demoSite(t, msg.RU)
	for episode := range 5 {
		approved := s.get(fmt.Sprintf("/episodes/%d/draft", episode+1)).press("#approve", "closing", "Светает.")
		approved.want(http.StatusOK, "Осталось отправить", "Светает.", "!review.")
	}
	s.get("/").want(http.StatusOK, "Всё отвечено")
}

func TestBattleCalls(t *testing.T) {
	t.Parallel()
	s := demoSite(t, msg.EN)
	a := s.get("/episodes/5/draft")
	a = a.press("#line-1 .danger").press("#line-1 .quiet").want(http.StatusOK, "!As written")
	a = a.press("#unit-0 button", "sector", "nowhere").want(http.StatusUnprocessableEntity)
	a = a.press("#unit-0 button", "sector", "", "loss", "69").want(http.StatusOK, "70 → 1")
	a = a.press("#unit-0 .quiet").want(http.StatusOK, "!70 → 1 ")
	a = a.press("#add-event button", "text", "Boats land.", "joiner", "Boatmen", "side", "Coast", "sector", "A-3", "strength", "33").want(http.StatusOK, "Boats land.")
	if a.Find(`[id^=unit-] b:contains("Boatmen")`).Length() != 1 {
		t.Errorf("the new unit is not on the field:\n%s", a.words())
	}
	a.press("#event-gm1 .danger").want(http.StatusOK).press("#approve").want(http.StatusOK, "!Boatmen")

	s.forum.AddPost(5, "Jay", "[orders]Marines: hold[/orders]")
	s.sync()
	s.get("/").want(http.StatusOK, "waiting for Flint")
	s.get("/episodes/5/draft").want(http.StatusOK, "awaited from Flint").press("#awaited button").want(http.StatusOK, "No more orders")
}
