package desk

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/watch"
	"arbiter/internal/testkit/needs"
	"arbiter/storage"
)

// capture serves an engine's captured pages as they stood in one state.
type capture struct {
	dir      string
	prefix   atomic.Value
	manifest struct {
		BaseURL string `json:"base_url"`
		Files   map[string]struct{ Request string }
	}
}

func readJSON(t *testing.T, path string, into any) {
	data, err := os.ReadFile(path)
	must(t, err)
	must(t, json.Unmarshal(data, into))
}

func (c *capture) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for _, page := range []string{"a-p1", "a-p2", "a-p3", "b-p1", "b-p2"} {
		name := c.prefix.Load().(string) + "topic-" + page + ".html"
		if c.manifest.Files[name].Request == r.URL.RequestURI() {
			data, _ := os.ReadFile(filepath.Join(c.dir, name)) // an empty page fails the test
			_, _ = w.Write(bytes.ReplaceAll(data, []byte(strings.TrimSuffix(c.manifest.BaseURL, "/")), []byte("http://"+r.Host)))
			return
		}
	}
	http.NotFound(w, r)
}

type truth struct {
	Topics []struct {
		Title        string
		Declarations int
		Deleted      []int `json:"deleted_post_ids"`
		Posts        []struct {
			ID           int `json:"post_id"`
			Label        string
			Declarations int
		}
	}
}

func TestReplayOfCapturedForums(t *testing.T) {
	for _, engine := range []string{"phpbb", "mybb", "punbb", "smf"} {
		t.Run(engine, func(t *testing.T) {
			c := &capture{dir: needs.Captured(t, engine)}
			readJSON(t, filepath.Join(c.dir, "manifest.json"), &c.manifest)
			c.prefix.Store("before-")
			d, url := newDesk(t), serve(t, c)
			for _, first := range []string{"topic-a-p1.html", "topic-b-p1.html"} {
				_, err := d.Watch.Add(t.Context(), watch.Request{URL: url + c.manifest.Files[first].Request,
					Campaign: "Мост", GMs: []string{"Мастер"}, Since: storage.SinceStart})
				must(t, err)
			}
			for _, state := range []struct {
				prefix, truth string
				stale         bool
			}{
				{"before-", "truth-before.json", false},
				{"edited-", "truth-edited.json", true},
				{"", "truth.json", true},
				{"", "truth.json", false},
			} {
				c.prefix.Store(state.prefix)
				syncAll(t, d, pass.Options{})
				var want truth
				readJSON(t, filepath.Join(c.dir, state.truth), &want)
				compareWithTruth(t, d, want, state.prefix != "before-")
				for episode := range int64(2) {
					open := openDraft(t, d, episode+1)
					if open.Stale != state.stale {
						t.Errorf("%s: draft %d has stale=%v", state.truth, open.ID, open.Stale)
					}
					_, err := d.Drafts.Edit(t.Context(), draft.Seen{ID: open.ID}, draft.AcceptChanges())
					must(t, err)
				}
			}
		})
	}
}

func compareWithTruth(t *testing.T, d *Desk, want truth, edited bool) {
	for i, got := range statusOf(t, d) {
		topic := want.Topics[i]
		counts := storage.PostCounts{Posts: len(topic.Posts), Deleted: len(topic.Deleted), Declarations: topic.Declarations}
		if got.PostCounts != counts || got.Title != topic.Title {
			t.Errorf("%s %+v, want %s %+v", got.Title, got.PostCounts, topic.Title, counts)
		}
		var position int64
		for _, p := range topic.Posts {
			stored := get(t, d, func(tx *storage.Tx) (storage.Post, error) { return tx.Post(got.ID, strconv.Itoa(p.ID)) })
			version := 1
			if edited && (p.Label == "a12" || p.Label == "b3") {
				version = 2
			}
			if stored.Version != version || stored.Declarations != p.Declarations || !stored.Deleted.IsZero() || stored.Position <= position {
				t.Errorf("%s: version %d, %d declarations, deleted %v", p.Label, stored.Version, stored.Declarations, stored.Deleted)
			}
			position = stored.Position
		}
	}
}
