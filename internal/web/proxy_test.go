package web

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/watch"
)

func TestAProxySetAtTheDeskCarriesForumsAndWebhooks(t *testing.T) {
	s := signedUp(t)
	var asked sync.Map
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Store(r.URL.Host, r.Header.Get("Proxy-Authorization"))
	}))
	defer standIn.Close()
	closed := httptest.NewServer(nil)
	closed.Close()

	page := s.get("/settings").want(200, s.desk.Database())
	bad := page.press("#save-proxy", "proxy", "ftp://gm:s3cret@proxy.test:21").want(422, "socks5")
	silent := page.press("#save-proxy", "proxy", closed.URL, "proxy-user", "gm", "proxy-password", "s3cret").want(422, "Nothing answers")
	saved := page.press("#save-proxy", "proxy", standIn.URL, "proxy-user", "gm", "proxy-password", "s3cret").want(200, standIn.URL)
	if strings.Contains(bad.body+silent.body+saved.body+s.get("/backups/fresh").body, "s3cret") {
		t.Error("the password is on a page or in a backup")
	}

	saved.press("#save-webhook", "webhook-key", "http://hook.test/1", "kind", "discord").want(200, "was sent", "discord")
	_, _ = s.desk.Boards.Read(t.Context(), "http://forum.test/viewtopic.php?t=1") // the stand-in has no topic to give
	for _, host := range []string{"hook.test", "forum.test"} {
		if login, _ := asked.Load(host); login != "Basic "+base64.StdEncoding.EncodeToString([]byte("gm:s3cret")) {
			t.Errorf("%s came to the proxy with %v", host, login)
		}
	}
	saved.press("#remove-proxy").want(200, "Set a proxy")
}

func TestAFailureOfTheProxyLeadsToItsSettings(t *testing.T) {
	s := signedUp(t)
	dying := httptest.NewServer(nil)
	s.get("/settings").press("#save-proxy", "proxy", dying.URL).want(200, dying.URL)
	dying.Close()
	const topic = "http://forum.test/viewtopic.php?t=1" // loopback would skip the proxy
	survey := s.post("/start", "address", topic).want(200, "through the proxy")
	_, err := s.desk.Watch.Add(t.Context(), watch.Request{URL: topic, Campaign: "Harbour", GMs: []string{"Mira"}})
	must(t, err)
	_, err = s.desk.Pass.Sync(t.Context(), pass.Options{})
	must(t, err)
	for _, page := range []answer{survey, s.get("/"), s.get("/episodes/1")} {
		if page.Find(`a[href="/settings#proxy"]`).Length() != 1 || page.Find(`#log-in, a[href^="/boards"]`).Length() > 0 {
			t.Errorf("%s does not lead to the proxy alone:\n%s", page.path, page.words())
		}
	}
}

func TestAnAddressWithNoSchemeThatFailsIsAskedForWithHTTP(t *testing.T) {
	g := newTable(t)
	topic := g.forumURL + localforum.TopicPath(g.topic)
	bare, advice := strings.TrimPrefix(topic, "http://"), "with its http://: "+topic
	survey := g.post("/start", "address", bare).want(200, advice, "!proxy's settings")
	if survey.Find("details[open] #log-in").Length() > 0 {
		t.Error("a login is offered first")
	}
	g.post("/campaigns/1/cast", "link", bare).want(422, advice)
	g.post("/episodes/1/topics", "address", bare).want(422, advice)
	g.post("/start", "address", "https://"+bare).want(200, "!with its http://")
}
