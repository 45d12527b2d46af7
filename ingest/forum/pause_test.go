package forum

import (
	"net/http"
	"testing"
	"time"

	"arbiter/internal/msg"
)

func TestPausesOutliveARun(t *testing.T) {
	folder, busy := t.TempDir(), false
	serve := func(w http.ResponseWriter, r *http.Request) {
		if busy {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		servePage(w, r)
	}
	onWeb(t, nil, serve, func(t *testing.T, _ *Client, w *web) {
		run := func() error {
			c := NewClient(Board{URL: "http://a.test/", Delay: new(5 * time.Second)}).KeepPauses(folder)
			c.web.Transport = w
			_, err := c.Read(t.Context(), "http://a.test/viewtopic.php?id=1")
			return err
		}
		first := run()
		busy = true
		second := run()
		busy = false
		third := run()
		time.Sleep(time.Hour)
		if last := run(); first != nil || !msg.Is(second, "forum.throttled") || !msg.Is(third, "forum.throttled") || last != nil {
			t.Error(first, second, third, last)
		}
		w.check(t, "0s a.test/robots.txt", "5s a.test/viewtopic.php?id=1", "10s a.test/robots.txt",
			"1h0m10s a.test/robots.txt", "1h0m15s a.test/viewtopic.php?id=1")
	})
}
