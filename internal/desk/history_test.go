package desk

import (
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const roll = "[бросок]1d6[/бросок]"

func (s site) play(posts int) {
	for range posts {
		s.AddPost(1, "Игрок", roll)
	}
}

func TestTheFirstDraftComesBeforeTheHistory(t *testing.T) {
	d, s := newDesk(t), newSite(t, 1)
	s.PostsPerPage = 3
	s.play(590)
	s.AddPost(1, "Мастер", "Ваш ход.")
	s.play(8)
	follow(t, d, s.topic(1))
	var undrafted atomic.Int32
	s.SetFault(func(w http.ResponseWriter, r *http.Request, serve http.Handler) {
		if _, err := storage.Get(t.Context(), d.Store, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(1) }); err != nil {
			undrafted.Add(1)
		}
		serve.ServeHTTP(w, r)
	})
	busy := pass.Options{DraftFirst: true, Overdue: func() bool { return true }}
	syncAll(t, d, busy)
	if n := undrafted.Load() + 1; n > 8 || len(openDraft(t, d, 1).Work.Entries) != 8 { // with robots.txt
		t.Fatalf("%d requests before the draft %+v", n, openDraft(t, d, 1).Work)
	}
	if status := statusOf(t, d)[0]; status.ReadWhole || status.Advice() != msg.T("poll.history") {
		t.Errorf("%+v", status)
	}
	if err := d.Drafts.MoveStart(t.Context(), 1, storage.SinceStart); !msg.Is(err, "poll.start-in-history") {
		t.Errorf("moving the start: %v", err)
	}

	s.play(1)
	if syncAll(t, d, busy); len(openDraft(t, d, 1).Work.Entries) != 9 || statusOf(t, d)[0].ReadWhole {
		t.Error("a new post waited for the history")
	}
	was := openDraft(t, d, 1)
	syncAll(t, d, pass.Options{})
	if now := openDraft(t, d, 1); now.Version != was.Version || !statusOf(t, d)[0].ReadWhole {
		t.Errorf("after the history: %+v, parts %v, were %v", statusOf(t, d)[0].Topic, now.Parts, was.Parts)
	}
	postings := get(t, d, func(tx *storage.Tx) ([]storage.Posting, error) { return tx.Postings(1, 0) })
	if !slices.EqualFunc(postings, s.Posts(1), func(a storage.Posting, b localforum.Post) bool { return a.Post == strconv.Itoa(b.ID) }) {
		t.Errorf("%d posts are stored, or out of order", len(postings))
	}
}

func TestWhatIsRuledFromTheStartIsReadInOrder(t *testing.T) {
	for since, gmsLast := range map[storage.Since]int{storage.SinceGM: 0, storage.SinceStart: 1} {
		d, s := newDesk(t), newSite(t, 1)
		s.PostsPerPage = 2
		s.play(80)
		for range gmsLast {
			s.AddPost(1, "Мастер", "Ваш ход.")
		}
		_, err := d.Watch.Add(t.Context(), watch.Request{URL: s.topic(1), Campaign: "Застава", GMs: []string{"Мастер"}, Since: since})
		must(t, err)
		if syncAll(t, d, pass.Options{DraftFirst: true}); len(openDraft(t, d, 1).Work.Entries) != 80 {
			t.Errorf("since %q: %d entries", since, len(openDraft(t, d, 1).Work.Entries))
		}
	}
}

func TestALookAtTheTopicDoesNotWaitForItsHistory(t *testing.T) {
	d, s := newDesk(t), newSite(t, 1)
	s.PostsPerPage = 1
	s.play(150)
	s.AddPost(1, "Мастер", roll)
	follow(t, d, s.topic(1))
	wasLoading := make(chan bool, 1)
	var started atomic.Bool
	syncAll(t, d, pass.Options{DraftFirst: true, OnPage: func(p *forum.Page) {
		if p.Number == 3 && !started.Swap(true) {
			go func() {
				_, err := d.Pass.Look(t.Context(), 1)
				wasLoading <- err == nil && statusOf(t, d)[0].LoadingHistory
			}()
		}
	}})
	if !<-wasLoading || !statusOf(t, d)[0].ReadWhole {
		t.Error("the look waited, or the history did not go on after it")
	}
}

func TestANameGoesToWhoeverBoreItFirst(t *testing.T) {
	d, s := newDesk(t), newSite(t, 1)
	s.play(30)
	first := s.AddPost(1, "Ирма", "Я здесь.")
	s.play(60)
	s.AddPost(1, "Мастер", "Ваш ход.")
	s.AddPost(1, "ИРМА", roll)
	follow(t, d, s.topic(1))
	syncAll(t, d, pass.Options{DraftFirst: true})
	owner := get(t, d, func(tx *storage.Tx) (string, error) { return tx.AccountID(s.url+"/", "Ирма") })
	if owner != strconv.Itoa(s.Posts(1)[first-1].AuthorID) || openDraft(t, d, 1).Work.Entries[0].Author.Among([]string{"Ирма"}) {
		t.Errorf("the name belongs to %q", owner)
	}
}

func TestAChangeThatTheListHidesIsSeenWithinTheHour(t *testing.T) {
	d, s := newDesk(t), newSite(t, 1)
	follow(t, d, s.url+localforum.SectionPath)
	syncAll(t, d, pass.Options{})
	s.EditPost(1, "Начали. "+roll) // as when a new post is merged into the last
	if syncAll(t, d, pass.Options{}); statusOf(t, d)[0].Declarations != 0 {
		t.Fatal("a quiet topic was opened")
	}
	d.Store.Now = func() time.Time { return time.Now().Add(45 * time.Minute) }
	if syncAll(t, d, pass.Options{}); statusOf(t, d)[0].Declarations != 1 {
		t.Error("the change was not seen")
	}
}
