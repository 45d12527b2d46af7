package notify_test

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"arbiter/internal/config"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/storagetest"
	"arbiter/storage"
)

const title = "@everyone <!here> **Raid** [x](http://a.example) /start"

// rig is a watched topic, and a stand-in for the webhook.
type rig struct {
	storagetest.Helper
	t       *testing.T
	store   *storage.Store
	config  config.Config
	forum   *localforum.Forum
	standIn *httptest.Server
	log     bytes.Buffer

	mu     sync.Mutex
	status int
	bodies []string
}

func newRig(t *testing.T, kind string) *rig {
	r := &rig{t: t, store: storagetest.Open(t), config: config.Default(), forum: localforum.New(), status: http.StatusNoContent}
	r.Helper = storagetest.On(t, r.store)
	r.standIn = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.bodies = append(r.bodies, string(body))
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(r.status)
	}))
	board := httptest.NewServer(r.forum)
	t.Cleanup(func() { board.Close(); r.standIn.Close() })
	r.config.Language, r.config.Hosts = msg.EN, []string{"desk.example"}
	r.config.Webhook = config.Webhook{Kind: kind, URL: r.standIn.URL + "/bot123:TOKEN", ChatID: "42"}
	r.forum.AddPost(r.forum.AddTopic(title), "Keeper", "It begins.")
	_, err := r.desk().Watch.Add(t.Context(), watch.Request{URL: board.URL + localforum.TopicPath(1), Campaign: "Game", GMs: []string{"Keeper"}})
	r.Must(err)
	return r
}

// desk is a new one each time, as after a restart.
func (r *rig) desk() *desk.Desk {
	d, err := desk.New(r.store, r.config)
	r.Must(err)
	d.LogTo(slog.NewTextHandler(&r.log, nil))
	return d
}

// sync makes a pass, with the stand-in answering status, and returns the one message that is wanted, if any.
func (r *rig) sync(when string, status, want int) string {
	r.t.Helper()
	r.mu.Lock()
	r.status, r.bodies = status, nil
	r.mu.Unlock()
	_, err := r.desk().Pass.Sync(r.t.Context(), pass.Options{})
	r.Must(err)
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.bodies) != want {
		r.t.Fatalf("%s: sent %q, want %d", when, r.bodies, want)
	}
	return strings.Join(r.bodies, "")
}

func TestADraftIsToldOnce(t *testing.T) {
	r := newRig(t, config.PlainJSON)
	r.sync("with nothing to answer", 200, 0)
	r.forum.AddPost(1, "Jay", "[hide][roll]1d20[/roll] poison[/hide]")
	if sent := r.sync("after a post", 200, 1); !strings.Contains(sent, `"draft-ready"`) || !strings.Contains(sent, "https://desk.example/drafts/1") || strings.Contains(sent, "poison") {
		t.Errorf("sent %s", sent)
	}
	r.forum.AddPost(1, "Flint", "Me too.")
	r.sync("as the draft grows", 200, 0)
	next, err := r.desk().Drafts.Reject(t.Context(), draft.Seen{ID: 1})
	r.Must(err)
	r.sync("after a reject", 200, 0)
	_, err = r.desk().Drafts.Approve(t.Context(), draft.Seen{ID: max(next.ID, 2)}, false)
	r.Must(err)
	r.forum.AddPost(1, "Jay", "Onward.")
	r.sync("in the next round", 200, 1)
}

func TestAnEpisodeInWhichAGMPlaysIsNotNamed(t *testing.T) {
	r := newRig(t, config.PlainJSON)
	r.Write(func(tx *storage.Tx) error {
		return tx.SaveEpisodeSettings(1, storage.EpisodeSettings{Playing: []string{"Jay"}})
	})
	r.forum.AddPost(1, "Flint", "[hide][roll]1d20[/roll][/hide]")
	if sent := r.sync("after a post", 200, 1); sent != `{"event":"draft-ready","text":"A draft is ready.","url":"https://desk.example/"}` {
		t.Errorf("sent %s", sent)
	}
}

func TestAFailingForumIsToldOnceEachTime(t *testing.T) {
	r := newRig(t, config.PlainJSON)
	for range 2 {
		r.forum.SetFault(localforum.LoginWall)
		if sent := r.sync("when it fails", 200, 1); !strings.Contains(sent, `"forum-failing"`) {
			t.Errorf("sent %s", sent)
		}
		r.sync("while it fails", 200, 0)
		r.forum.SetFault(nil)
		r.sync("when it is back", 200, 0)
	}
}

func TestAnUnsentMessageWaitsAndTheTokenIsNotLogged(t *testing.T) {
	r := newRig(t, config.Discord)
	r.forum.AddPost(1, "Jay", "Hello.")
	r.sync("refused", 429, 1)
	r.sync("redirected", 307, 1)
	r.sync("taken", 204, 1)
	r.sync("afterwards", 204, 0)
	r.standIn.Config.SetKeepAlivesEnabled(false)
	r.config.Webhook.URL = strings.Replace(r.config.Webhook.URL, "http:", "https:", 1) // the stand-in speaks no TLS
	r.forum.SetFault(localforum.LoginWall)
	r.sync("unreachable", 204, 0)
	if log := r.log.String(); strings.Count(log, "webhook failed") != 3 || strings.Contains(log, "TOKEN") {
		t.Errorf("logged:\n%s", log)
	}
}

func TestATitleCannotMentionOrFormat(t *testing.T) {
	for kind, wanted := range map[string]string{config.Telegram: `"chat_id":"42"`, config.Discord: `"allowed_mentions":{"parse":[]}`, config.PlainJSON: `"episode":"1"`} {
		r := newRig(t, kind)
		r.forum.AddPost(1, "Jay", "Hello.")
		sent := r.sync(kind, 200, 1)
		var body struct{ Text, Content string }
		r.Must(json.Unmarshal([]byte(sent), &body))
		words, _, _ := strings.Cut(body.Text+body.Content, "\n")
		if !strings.Contains(sent, wanted) || !strings.Contains(words, "Raid") || strings.ContainsAny(words, "@<*[/.") {
			t.Errorf("%s got %s", kind, sent)
		}
	}
}
