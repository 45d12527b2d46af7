package fetch

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"arbiter/ingest/forum/internal/scrape"
)

func TestAFailureThroughAProxyNamesIt(t *testing.T) {
	standIn := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer standIn.Close()
	c := NewClient()
	c.Transport = NewTransport(http.ProxyURL(&url.URL{Scheme: "http", Host: standIn.Listener.Addr().String(), User: url.User("s3cret")}))
	topic := &url.URL{Scheme: "http", Host: "forum.test", Path: "/topic"}
	for range 2 { // the second falls in the pause after the failure
		_, err := c.NewSession(scrape.Board{Delay: new(time.Minute)}, topic).Get(t.Context(), topic, nil)
		if !errors.Is(err, scrape.ErrUnreachable) || !strings.Contains(err.Error(), "proxy "+standIn.URL) {
			t.Errorf("got %v", err)
		}
	}
}
