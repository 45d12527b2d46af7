package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/pass"
)

// trySync reads the forum, and leaves any failure to the episodes.
func (s *site) trySync() {
	s.t.Helper()
	_, err := s.desk.Pass.Sync(s.t.Context(), pass.Options{})
	must(s.t, err)
}

func (s *site) savedPassword() string {
	s.t.Helper()
	board, err := s.desk.Boards.At(s.t.Context(), s.forumURL+"/")
	must(s.t, err)
	return board.Password
}

func TestALoginIsTriedWhenItIsSaved(t *testing.T) {
	g := newTable(t)
	g.forum.SetRules(localforum.Rules{Password: "right"})
	page := g.get(boardPath(g.forumURL + "/"))
	for _, typo := range []string{"rihgt", "rigth"} {
		page = page.press("#save", "username", "Keeper", "password", typo, "timezone", "UTC+3").want(422, "was refused", "!Saved")
		page.wantField("username", "Keeper").wantField("timezone", "UTC+3")
		if g.savedPassword() != "" || strings.Contains(page.body, typo) {
			t.Error("a wrong password was kept, or shown")
		}
	}
	page = page.press("#save", "password", "right").want(200, "The login works")
	g.sync()
	page = page.press("#save", "timezone", "UTC+4").want(200, "Saved", "!The login works")
	if g.forum.Logins() != 3 {
		t.Errorf("%d passwords were sent", g.forum.Logins())
	}

	g.forum.SetFault(localforum.Answer(http.StatusInternalServerError, "down"))
	page.press("#save", "password", "newer").want(200, "could not be tried", "HTTP 500", "!Saved", "!refused")
	if g.savedPassword() != "newer" {
		t.Error("a password that could not be tried was dropped")
	}
}

func TestNoFourthWrongPasswordIsSent(t *testing.T) {
	g := newTable(t)
	g.forum.SetRules(localforum.Rules{Password: "right"})
	page := g.get(boardPath(g.forumURL + "/"))
	for i := range 3 {
		page = page.press("#save", "username", "Keeper", "password", fmt.Sprint("guess", i)).want(422, "was refused")
	}
	page.press("#save", "password", "right").want(200, "could not be tried", "in 20 minutes")
	if g.forum.Logins() != 3 {
		t.Errorf("%d passwords were sent", g.forum.Logins())
	}
}

func TestAStaleCookieIsRefusedWhenItIsSaved(t *testing.T) {
	g := newTable(t)
	g.forum.SetRules(localforum.Rules{Password: "right"})
	g.get(boardPath(g.forumURL+"/")).press("#save", "cookie", "phpbb3_demo_sid=stale").want(422, "does not take this cookie")
}

func TestEveryPageTellsOfABlockedLoginUntilItIsMended(t *testing.T) {
	g := newTable(t)
	g.forum.SetRules(localforum.Rules{Password: "old"})
	board := boardPath(g.forumURL + "/")
	g.get(board).press("#save", "username", "Keeper", "password", "old", "publish", "on").want(200, "The login works")
	g.write("Jay", lookAround)
	reply := draftPath(g.stored().ID)
	g.review().press("#approve")
	g.get(reply).want(200, "goes out with the next sync")

	g.forum.SetFault(localforum.Answer(http.StatusInternalServerError, "down"))
	g.trySync()
	g.get(reply).want(200, "last check of the forum failed", "!next sync")
	g.forum.SetFault(nil)

	g.forum.SetRules(localforum.Rules{Password: "new"})
	g.forum.EndSessions()
	g.trySync()
	g.get(reply).want(200, "cannot go out", "was refused", "!next sync")
	g.get("/settings").want(200, "cannot log in", "!posts replies")
	g.get(board).want(200, "was refused").press("#save", "password", "new").want(200, "The login works", "!refused")
	g.get(reply).want(200, "goes out with the next sync")
	g.get("/").want(200, "!refused")
	g.sync()
	if posts := g.forum.Posts(g.topic); len(posts) != 3 || posts[2].Author != "Keeper" {
		t.Errorf("the topic has %+v", posts)
	}
}
