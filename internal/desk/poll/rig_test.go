package poll

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"testing"

	"arbiter/ingest/forum"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/post"
	"arbiter/internal/testkit/storagetest"
	"arbiter/storage"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rig is a forum with topic 1, and a database that watches it as episode 1.
type rig struct {
	*localforum.Forum
	Poller
	t   testing.TB
	url string
}

func serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func watching(t testing.TB, address string) Poller {
	p := Poller{Store: storagetest.Open(t), Reader: forum.NewClient()}
	must(t, p.Store.Write(t.Context(), func(tx *storage.Tx) error {
		campaign := storage.Campaign{Name: "Застава"}
		must(t, tx.SaveCampaign(&campaign))
		return tx.AddEpisode(&storage.Episode{Campaign: campaign.ID, URL: address})
	}))
	return p
}

func newRig(t testing.TB, posts int) *rig {
	r := &rig{Forum: localforum.New(), t: t}
	r.url = serve(t, r.Forum)
	r.Poller = watching(t, r.url+localforum.TopicPath(r.AddTopic("Мост")))
	r.add(posts)
	return r
}

func (r *rig) add(posts int) {
	for i := range posts {
		r.AddPost(1, "Игрок "+strconv.Itoa(i%3), fmt.Sprintf("Пост %d. [действие]Бег[/действие]", i%50))
	}
}

func (r *rig) try(options Options) (News, error) { return r.Topic(r.t.Context(), 1, options) }

// poll returns the news and how many requests they cost.
func (r *rig) poll(options Options) (News, int) {
	r.t.Helper()
	r.Requests()
	news, err := r.try(options)
	must(r.t, err)
	return news, len(r.Requests())
}

func (r *rig) expect(want News) (requests int) {
	r.t.Helper()
	got, requests := r.poll(Options{})
	if got != want {
		r.t.Fatalf("news %+v, want %+v", got, want)
	}
	return requests
}

func get[T any](t testing.TB, store *storage.Store, query func(*storage.Tx) (T, error)) T {
	t.Helper()
	value, err := storage.Get(t.Context(), store, query)
	must(t, err)
	return value
}

func (r *rig) episode() storage.Episode {
	return get(r.t, r.Store, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(1) })
}

func (r *rig) counts() storage.PostCounts {
	return get(r.t, r.Store, func(tx *storage.Tx) (storage.PostCounts, error) { return tx.PostCounts(1) })
}

func (r *rig) stored(id int) storage.Post {
	return get(r.t, r.Store, func(tx *storage.Tx) (storage.Post, error) { return tx.Post(1, strconv.Itoa(id)) })
}

func liveIDs(t testing.TB, store *storage.Store) (ids []string) {
	for _, mark := range get(t, store, func(tx *storage.Tx) ([]storage.PostMark, error) {
		return tx.PostMarksBetween(1, 0, math.MaxInt64, math.MaxInt32)
	}) {
		ids = append(ids, mark.ID)
	}
	return ids
}

func (r *rig) forumIDs() (ids []string) {
	for _, p := range r.Posts(1) {
		ids = append(ids, strconv.Itoa(p.ID))
	}
	return ids
}

// inStep checks that the same posts are stored as stand on the forum, in the same order.
func (r *rig) inStep() {
	r.t.Helper()
	if got, want := liveIDs(r.t, r.Store), r.forumIDs(); !slices.Equal(got, want) {
		r.t.Fatalf("stored %v\nforum  %v", got, want)
	}
}

func (r *rig) sameWords() {
	r.t.Helper()
	for _, p := range r.Posts(1) {
		if got, want := r.stored(p.ID).Body.PlainText(), post.FromBBCode(p.BBCode).PlainText(); got != want {
			r.t.Fatalf("post %d says %q, want %q", p.ID, got, want)
		}
	}
}

// openDraft gives the episode an open draft that answers these posts.
func (r *rig) openDraft(ids ...int) {
	draft := storage.Draft{DraftHead: storage.DraftHead{Episode: 1, Status: storage.DraftOpen}}
	for _, id := range ids {
		draft.Work.Posts = append(draft.Work.Posts, storage.RoundPost{ID: strconv.Itoa(id)})
	}
	must(r.t, r.Store.Write(r.t.Context(), func(tx *storage.Tx) error { return tx.SaveDraft(&draft) }))
}
