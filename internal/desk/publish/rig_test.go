package publish

import (
	"context"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/storagetest"
	"arbiter/storage"
)

const (
	gm       = "Мастер"
	password = "тайное слово"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rig is a members-only forum with one topic, watched as episode 1, on a clock that only the test moves.
type rig struct {
	*localforum.Forum
	t       *testing.T
	store   *storage.Store
	board   Board
	logins  string
	elapsed atomic.Int64
	forms   atomic.Int64
}

func newRig(t *testing.T, rules localforum.Rules) *rig {
	t.Parallel()
	r := &rig{Forum: localforum.New(), t: t, store: storagetest.Open(t), logins: t.TempDir()}
	// In the past, so that no form is too fresh to send.
	r.Now = func() time.Time { return time.Unix(1_700_000_000, r.elapsed.Load()) }
	r.store.Now = r.Now
	r.obey(rules)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if isReply(req) {
			r.forms.Add(1)
		}
		r.ServeHTTP(w, req)
	}))
	t.Cleanup(server.Close)
	r.board.Board = forum.Board{URL: server.URL, Username: gm, Password: password, Publish: true}
	r.AddPost(r.AddTopic("Мост"), gm, "Начали.")

	must(t, r.store.Write(t.Context(), func(tx *storage.Tx) error {
		campaign := storage.Campaign{Name: "Застава", Rules: storage.Rules{Name: "percent"}}
		campaign.Settings.GMs, campaign.Settings.Language = []string{gm}, msg.EN
		must(t, tx.SaveCampaign(&campaign))
		return tx.AddEpisode(&storage.Episode{Campaign: campaign.ID, URL: server.URL + localforum.TopicPath(1)})
	}))
	return r
}

func (r *rig) obey(rules localforum.Rules) {
	rules.Password = password
	r.SetRules(rules)
}

func (r *rig) wait(d time.Duration) { r.elapsed.Add(int64(d)) }

// start builds everything anew, as after a restart.
func (r *rig) start() Publisher {
	client, drafts := forum.NewClient(r.board.Board).KeepLogins(r.logins), draft.New(r.store)
	p := Publisher{Store: r.store, Drafts: drafts, Client: client, Board: r.board}
	p.Look = func(ctx context.Context) error {
		if _, err := (poll.Poller{Store: r.store, Reader: client}).Topic(ctx, 1, poll.Options{}); err != nil {
			return err
		}
		if err := p.Enrol(ctx, 1); err != nil {
			return err
		}
		return drafts.Refresh(ctx, 1)
	}
	p.Pause = func(_ context.Context, d time.Duration) error {
		r.wait(d)
		return nil
	}
	return p
}

// draft has a player roll, and returns the open draft with the GM's story.
func (r *rig) draft(story string) draft.Seen {
	r.t.Helper()
	r.AddPost(1, "Игрок", "[бросок]2d6[/бросок] [бросок]1d20[/бросок]")
	p := r.start()
	must(r.t, p.Look(r.t.Context()))
	open := get(r, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(1) })
	open.Story.Opening = story
	must(r.t, r.store.Write(r.t.Context(), func(tx *storage.Tx) error { return tx.SaveDraft(&open) }))
	must(r.t, p.Drafts.Refresh(r.t.Context(), 1))
	return draft.Seen{ID: open.ID}
}

func (r *rig) approve(story string) storage.Draft {
	r.t.Helper()
	approved, err := draft.New(r.store).Approve(r.t.Context(), r.draft(story), false)
	must(r.t, err)
	return approved
}

var longStory = strings.Repeat(strings.Repeat("Дым стелется над рекой. ", 20)+"\n\n", 6)

func get[T any](r *rig, query func(*storage.Tx) (T, error)) T {
	r.t.Helper()
	value, err := storage.Get(r.t.Context(), r.store, query)
	must(r.t, err)
	return value
}

func (r *rig) standing(id int64) Progress {
	r.t.Helper()
	return get(r, func(tx *storage.Tx) (Progress, error) { return ProgressOf(tx, id, r.board) })
}

func (r *rig) answer(id int64, answer func(*storage.Tx, int64, Board) error) error {
	return r.store.Write(r.t.Context(), func(tx *storage.Tx) error { return answer(tx, id, r.board) })
}

// pass publishes, and checks how the reply then stands and how many posts hold its mark.
func (r *rig) pass(d storage.Draft, want State, posts int) error {
	r.t.Helper()
	_, err := r.start().Episode(r.t.Context(), 1)
	if s := r.standing(d.ID); s.State != want || len(r.holding(d)) != posts {
		r.t.Fatalf("%s in %d posts, want %s in %d: %s (%v)", s.State, len(r.holding(d)), want, posts, s.Text.EN, err)
	}
	return err
}

func (r *rig) holding(d storage.Draft) (posts []localforum.Post) {
	for _, p := range r.Posts(1) {
		if strings.Contains(p.BBCode, d.Mark) {
			posts = append(posts, p)
		}
	}
	return posts
}

func isReply(r *http.Request) bool {
	return r.Method == http.MethodPost && r.URL.Path == "/posting.php"
}

// onReplies applies a fault to the next so many replies.
func (r *rig) onReplies(times int64, fault localforum.Fault) {
	var seen atomic.Int64
	r.SetFault(func(w http.ResponseWriter, req *http.Request, serve http.Handler) {
		if isReply(req) && seen.Add(1) <= times {
			fault(w, req, serve)
		} else {
			serve.ServeHTTP(w, req)
		}
	})
}

// after is a fault that lets something happen before the forum answers.
func after(event func()) localforum.Fault {
	return func(w http.ResponseWriter, req *http.Request, serve http.Handler) {
		event()
		serve.ServeHTTP(w, req)
	}
}

// backUp returns the way to go back to the database as it is now.
func (r *rig) backUp() (restore func()) {
	path := filepath.Join(r.t.TempDir(), "backup.db")
	must(r.t, r.store.Backup(r.t.Context(), path))
	return func() {
		store, err := storage.Open(r.t.Context(), path)
		must(r.t, err)
		r.t.Cleanup(func() { must(r.t, store.Close()) })
		r.store, store.Now = store, r.Now
	}
}
