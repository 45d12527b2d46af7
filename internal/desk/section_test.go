package desk

import (
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/watch"
	"arbiter/storage"
)

func (s site) cost(t *testing.T, d *Desk) int {
	t.Helper()
	s.Requests()
	syncAll(t, d, pass.Options{})
	return len(s.Requests())
}

func TestAQuietSectionCostsOnlyItsListPages(t *testing.T) {
	const topics, listPages = 200, 8
	d, s := newDesk(t), newSite(t, topics)
	follow(t, d, s.url+localforum.SectionPath)
	if got := s.cost(t, d); got != listPages+topics || len(statusOf(t, d)) != topics {
		t.Fatalf("the first pass took %d requests", got)
	}
	if got := s.cost(t, d); got != listPages {
		t.Errorf("a quiet pass took %d requests", got)
	}
	id := s.AddPost(70, "Игрок", "[бросок]1d6[/бросок]")
	if got := s.cost(t, d); got != listPages+1 {
		t.Errorf("a new post took %d requests", got)
	}
	s.EditPost(id, "[бросок]1d20[/бросок]")
	if got := s.cost(t, d); got != listPages+1 || !openDraft(t, d, 70).Stale {
		t.Errorf("the open draft's post was not reread (%d requests)", got)
	}
}

func TestTheGMTicksTopics(t *testing.T) {
	d, s := newDesk(t), newSite(t, 3)
	w, err := d.Watch.Add(t.Context(), watch.Request{URL: s.url + localforum.SectionPath, Campaign: "Застава", Pick: true})
	must(t, err)
	episodes := func(want int) {
		t.Helper()
		if syncAll(t, d, pass.Options{}); len(statusOf(t, d)) != want {
			t.Fatalf("%d episodes, want %d", len(statusOf(t, d)), want)
		}
	}
	episodes(0)
	must(t, d.Watch.FollowTopics(t.Context(), w.Section.ID, []string{"2"}, true))
	episodes(1)
	s.AddPost(s.AddTopic("Новая"), "Игрок", "Начали.")
	episodes(2)
	must(t, d.Watch.FollowNew(t.Context(), w.Section.ID, false))
	s.AddPost(s.AddTopic("Флуд"), "Игрок", "Привет.")
	episodes(2)

	must(t, d.Watch.FollowTopics(t.Context(), w.Section.ID, []string{"2"}, false))
	s.AddPost(2, "Игрок", "Не прочтут.")
	if episodes(2); !statusOf(t, d)[0].Paused || statusOf(t, d)[0].Posts != 1 {
		t.Errorf("unticked: %+v", statusOf(t, d)[0])
	}
	follow(t, d, s.topic(2))
	if episodes(2); statusOf(t, d)[0].Posts != 2 {
		t.Error("watching an unticked topic did not bring it back")
	}
	if err := d.Watch.FollowTopics(t.Context(), w.Section.ID, []string{"99"}, true); err == nil {
		t.Error("a topic that is not listed was ticked")
	}
}

func TestLockedAndMovedTopicsPromptClosing(t *testing.T) {
	d, s := newDesk(t), newSite(t, 4)
	s.Lock(4)
	follow(t, d, s.url+localforum.SectionPath)
	syncAll(t, d, pass.Options{})
	s.Lock(1)
	s.MoveAway(2)
	syncAll(t, d, pass.Options{})
	got := statusOf(t, d)
	if len(got) != 3 || !got[0].Locked || !got[1].Moved || got[0].Advice().IsZero() || got[1].Advice().IsZero() || !got[2].Advice().IsZero() {
		t.Errorf("%+v", got)
	}
}

func TestAFailedListIsTheSectionsErrorAndMovesNothing(t *testing.T) {
	d, s := newDesk(t), newSite(t, 5)
	s.TopicsPerPage = 2
	s.SetFault(localforum.LoginWall)
	if w := follow(t, d, s.url+localforum.SectionPath); w.Unread == nil {
		t.Fatal("the wall went unnoticed")
	}
	s.SetFault(nil)
	syncAll(t, d, pass.Options{})

	s.SetFault(localforum.Fault(localforum.LoginWall).On("start=2"))
	synced, err := d.Pass.Sync(t.Context(), pass.Options{})
	if err != nil || synced[0].Err == nil || get(t, d, (*storage.Tx).Sections)[0].Error.IsZero() || len(synced) != 6 {
		t.Fatalf("%+v, %v", synced, err)
	}
	for _, status := range statusOf(t, d) {
		if status.Moved || status.Posts != 1 {
			t.Errorf("%+v", status)
		}
	}
}

func TestAFullSyncRereadsQuietTopics(t *testing.T) {
	d, s := newDesk(t), newSite(t, 2)
	follow(t, d, s.url+localforum.SectionPath)
	syncAll(t, d, pass.Options{})
	s.EditPost(1, "[бросок]1d6[/бросок]")
	if syncAll(t, d, pass.Options{Full: true}); statusOf(t, d)[0].Declarations != 1 {
		t.Error("the edit was not seen")
	}
}
