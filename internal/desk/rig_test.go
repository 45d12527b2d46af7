package desk

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"arbiter/internal/config"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/queue"
	"arbiter/internal/desk/watch"
	"arbiter/internal/testkit/storagetest"
	"arbiter/storage"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func get[T any](t testing.TB, d *Desk, query func(*storage.Tx) (T, error)) T {
	t.Helper()
	value, err := storage.Get(t.Context(), d.Store, query)
	must(t, err)
	return value
}

func newDesk(t testing.TB) *Desk {
	cfg := config.Default()
	cfg.Backup.Dir = t.TempDir()
	d, err := New(storagetest.Open(t), cfg)
	must(t, err)
	return d
}

func serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// site is a local forum and its address.
type site struct {
	*localforum.Forum
	url string
}

// newSite returns a forum with so many topics, each opened by the GM.
func newSite(t testing.TB, topics int) site {
	s := site{Forum: localforum.New()}
	s.url = serve(t, s.Forum)
	for range topics {
		s.AddPost(s.AddTopic("Эпизод"), "Мастер", "Начали.")
	}
	return s
}

func (s site) topic(id int) string { return s.url + localforum.TopicPath(id) }

func follow(t testing.TB, d *Desk, address string) watch.Watched {
	t.Helper()
	w, err := d.Watch.Add(t.Context(), watch.Request{URL: address, Campaign: "Застава", GMs: []string{"Мастер"}})
	must(t, err)
	return w
}

// syncAll makes a pass in which nothing may fail.
func syncAll(t testing.TB, d *Desk, options pass.Options) {
	t.Helper()
	synced, err := d.Pass.Sync(t.Context(), options)
	must(t, err)
	for _, s := range synced {
		must(t, s.Err)
	}
}

func statusOf(t testing.TB, d *Desk) []queue.EpisodeStatus {
	t.Helper()
	statuses, err := d.Queue.Status(t.Context())
	must(t, err)
	return statuses
}

func openDraft(t testing.TB, d *Desk, episode int64) storage.Draft {
	t.Helper()
	return get(t, d, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(episode) })
}
