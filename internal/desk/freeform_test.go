package desk

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/watch"
	"arbiter/storage"
)

func TestAGameWithNoSheetsHasTurnOrderConductAndArchives(t *testing.T) {
	d, s := newDesk(t), newSite(t, 1)
	d.Config.ArchiveDir = t.TempDir()
	watched, err := d.Watch.Add(t.Context(), watch.Request{
		URL: s.topic(1), Campaign: "Словеска", GMs: []string{"Мастер"}, Rules: storage.Rules{Name: "freeform"},
	})
	must(t, err)
	syncAll(t, d, pass.Options{})
	s.AddPost(1, "Мира", "[действие]Прыгаю на паром[/действие]")
	s.AddPost(1, "Олег", "[действие]Рублю канат[/действие]")
	syncAll(t, d, pass.Options{})
	_, err = d.Drafts.Approve(t.Context(), draft.Seen{ID: openDraft(t, d, 1).ID}, false)
	must(t, err)

	s.AddPost(1, "Мира", "Мира толкнула Олега. Олег упал и потерял сознание. [действие]Бегу к рубке[/действие]")
	s.AddPost(1, "Олег", "[действие]Гребу к берегу[/действие]")
	syncAll(t, d, pass.Options{})
	second, err := d.Drafts.Edit(t.Context(), draft.Seen{ID: openDraft(t, d, 1).ID}, draft.SetInitiative("d20"))
	must(t, err)
	verdict := second.Reply.Verdict
	if order := slices.Sorted(slices.Values(verdict.Initiative)); !slices.Equal(order, []string{"Мира", "Олег"}) {
		t.Errorf("the turn order has %v", order)
	}
	docket, err := d.Moderation.DocketOf(t.Context(), watched.Episode.ID)
	must(t, err)
	if len(docket.Findings) == 0 || docket.Findings[0].Code != "controls-other" {
		t.Errorf("a post that decides for another's character gives %+v", docket.Findings)
	}
	_, err = d.Drafts.Approve(t.Context(), draft.Seen{ID: second.ID}, false)
	must(t, err)

	files, _, err := d.Archives.SaveClosed(t.Context(), 1)
	must(t, err)
	data, err := os.ReadFile(files[0])
	must(t, err)
	file, err := archive.Open(files[0], bytes.NewReader(data), int64(len(data)))
	must(t, err)
	other := newDesk(t)
	_, err = other.Archives.Import(t.Context(), file)
	must(t, err)
	state, err := other.Drafts.State(t.Context(), 1, draft.Whole)
	must(t, err)
	if state.Actor("Мира") == nil || state.Actor("Олег") == nil {
		t.Errorf("the imported episode has %+v", state.Actors)
	}
}
