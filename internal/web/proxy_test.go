package web

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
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
