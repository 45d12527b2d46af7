package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

func TestWebhookIsSetUpAtTheDesk(t *testing.T) {
	var calls atomic.Int32
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1); r.URL.Path != "/s3cret" {
			http.NotFound(w, r)
		}
	}))
	defer standIn.Close()
	s := begun(t, "percent")
	page := s.get("/settings")
	refused := page.press("#save-webhook", "webhook-key", standIn.URL+"/s3cret-typo").want(422, "404")
	saved := page.press("#save-webhook", "webhook-key", standIn.URL+"/s3cret").want(200, "was sent", "json")
	if strings.Contains(refused.body+saved.body, "s3cret") {
		t.Error("the address was shown back")
	}
	s.sync()
	saved.press("[value=remove]").want(200, "Set them up")
	if calls.Load() != 3 {
		t.Errorf("%d calls, want two greetings and a draft", calls.Load())
	}
}
