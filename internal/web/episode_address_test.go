package web

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"arbiter/internal/demo/localforum"
)

func TestOneButtonFollowsABoardThatHasMoved(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	was := g.stored()
	moved := httptest.NewServer(g.forum)
	t.Cleanup(moved.Close)
	g.forum.SetFault(func(w http.ResponseWriter, r *http.Request, serve http.Handler) {
		if "http://"+r.Host == g.forumURL {
			http.Redirect(w, r, moved.URL+r.URL.RequestURI(), http.StatusMovedPermanently)
		} else {
			serve.ServeHTTP(w, r)
		}
	})
	g.trySync()
	address := moved.URL + localforum.TopicPath(g.topic)
	g.get("/episodes/1").want(200, address, "Move to the new address", "!--url")
	g.get("/start").press("#look", "address", address, "campaign", "1").press("#watch").want(422, "already episode 1", "Settings tab")
	g.get("/").want(200, address, "!--url").press(".follow-board").want(200, "The episode is now at "+address)
	g.sync()
	g.get("/").want(200, "!has moved")
	if now := g.stored(); now.ID != was.ID || now.Markdown != was.Markdown {
		t.Errorf("the draft was\n%s\nand is\n%s", was.Markdown, now.Markdown)
	}
}

func TestARefusedAddressStaysInItsField(t *testing.T) {
	g := newTable(t)
	other := g.forum.AddTopic("Chatter")
	g.forum.AddPost(other, "Jay", "Hello.")
	address := g.forumURL + localforum.TopicPath(other)
	g.get("/episodes/1/settings").press("#move-topic", "address", address).want(422, "another topic").wantField("address", address)
}

func TestStoredErrorsAndFindingsHaveTheDesksRemedy(t *testing.T) {
	g := newTable(t)
	g.forum.SetFault(localforum.LoginWall)
	g.trySync()
	for _, page := range []answer{g.get("/"), g.get("/episodes/1"), g.get("/episodes/1").press(".examine")} {
		page.want(200, "Type them in the forum's settings", "!password_env", "![[forum]]")
	}
	g.forum.SetFault(localforum.Answer(http.StatusOK, "<html><body>Our games</body></html>"))
	g.get("/start").press("#look", "address", g.forumURL).want(200, "front page. Open the topic", "!selector")
	g.get("/start").press("#look", "address", g.forumURL+"/games/1").want(200, "Unknown layout", "!forum.selectors", "!--save")
}
