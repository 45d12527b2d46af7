package poll

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

func (r *rig) confirm() error {
	return r.Store.Write(r.t.Context(), func(tx *storage.Tx) error {
		_, err := ConfirmDeleted(tx, 1, "")
		return err
	})
}

func (r *rig) failsWith(key string) {
	r.t.Helper()
	_, err := r.try(Options{})
	health := get(r.t, r.Store, func(tx *storage.Tx) (TopicHealth, error) { return HealthOf(tx, r.episode()) })
	if !msg.Is(err, key) || r.counts().Deleted != 0 || !health.Vanished {
		r.t.Fatalf("%v, %+v, %+v", err, r.counts(), health)
	}
}

func TestAMassDisappearanceAwaitsTheGM(t *testing.T) {
	r := newRig(t, 95)
	r.expect(News{Added: 95})
	remove := func() (restores []func()) {
		for id := 21; id <= 50; id++ {
			restores = append(restores, r.DeletePost(id))
		}
		return restores
	}
	restores := remove()
	r.failsWith("poll.vanished")
	r.add(1)
	r.failsWith("poll.vanished")
	for _, restore := range restores {
		restore()
	}
	r.expect(News{})
	r.inStep()
	if err := r.confirm(); !msg.Is(err, "poll.none-vanished") {
		t.Errorf("with nothing missing: %v", err)
	}

	remove()
	r.failsWith("poll.vanished")
	must(t, r.confirm())
	r.inStep()
	r.expect(News{})
}

// member sees every post's words as hidden text.
type member struct{ ingest.Reader }

func (m member) Read(ctx context.Context, address string) (*forum.Page, error) {
	page, err := m.Reader.Read(ctx, address)
	page.LoggedIn = true
	page.Posts[0].Body.Children = append(page.Posts[0].Body.Children, post.Node{Kind: post.Hidden, Children: []post.Node{{Text: "тайна"}}})
	return page, err
}

func TestAGuestsReadingRemovesNothing(t *testing.T) {
	r := newRig(t, 5)
	guest := r.Reader
	r.Reader = member{guest}
	r.expect(News{Added: 5})
	r.Reader = guest
	r.failsWith("poll.lost-rights")
	must(t, r.confirm())
	r.expect(News{Edited: 1})
}

func TestAPostMissingFromAnUnclosedPageAwaitsTheGM(t *testing.T) {
	r := newRig(t, 5)
	r.expect(News{Added: 5})
	r.DeletePost(5)
	r.SetFault(func(w http.ResponseWriter, request *http.Request, serve http.Handler) {
		whole := httptest.NewRecorder()
		serve.ServeHTTP(whole, request)
		_, _ = strings.NewReplacer("</head>", "", "</body>", "", "</html>", "").WriteString(w, whole.Body.String())
	})
	r.failsWith("poll.vanished")
}
