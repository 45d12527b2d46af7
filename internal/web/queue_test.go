package web

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/pass"
	"arbiter/internal/msg"
)

func TestQueueIsOldestFirstAndCanBeMine(t *testing.T) {
	t.Parallel()
	s := signedUp(t)
	pumphouse, mill := s.addGame("The Pumphouse", "Keeper"), s.addGame("The Mill", "Miller")
	s.get("/").want(http.StatusOK, "All answered", "The players' turn", "The Mill")
	mill.write("Jay", lookAround)
	s.desk.Store.Now = func() time.Time { return time.Now().Add(time.Minute) }
	pumphouse.write("Flint", lookAround)
	wantDrafts := func(a answer, want ...string) {
		t.Helper()
		if got := a.Find(".waiting .name").Map(func(_ int, name *goquery.Selection) string { return name.Text() }); !slices.Equal(got, want) {
			t.Errorf("%s lists %v, want %v", a.path, got, want)
		}
	}
	wantDrafts(s.get("/"), "The Mill", "The Pumphouse")
	s.get("/drafts/1/next").want(http.StatusOK, "The Pumphouse", "Flint")

	wantDrafts(s.get("/?whose=mine").want(http.StatusOK, "My forum accounts", "Drafts in other episodes: 2", "!All answered"))
	s.post("/logins/me/accounts", "accounts", "Somebody").want(http.StatusOK, "Saved")
	wantDrafts(s.get("/"), "The Pumphouse")
	wantDrafts(s.get("/?whose=all"), "The Mill", "The Pumphouse")
}

func TestQueueTellsOfAFailingForum(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", lookAround)
	g.forum.SetFault(localforum.LoginWall)
	synced, err := g.desk.Pass.Sync(t.Context(), pass.Options{})
	if must(t, err); synced[0].Err == nil {
		t.Fatal("the poll did not fail")
	}
	g.get("/").want(http.StatusOK, msg.Desk.Explain(synced[0].Err).EN)
	g.review().want(http.StatusOK, "new posts may be missing")
}
