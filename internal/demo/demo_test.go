package demo

import (
	"net/http"
	"net/url"
	"os"
	"slices"
	"testing"

	"arbiter/internal/config"
	"arbiter/internal/msg"
	"arbiter/storage"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, lang msg.Lang) *Demo {
	cfg := config.Default()
	cfg.Language = lang
	d, err := Start(t.Context(), cfg)
	must(t, err)
	t.Cleanup(func() {
		must(t, d.Close())
		if _, err := os.Stat(d.Desk.Config.Database); err == nil {
			t.Error("the database is left behind")
		}
	})
	return d
}

func openDraft(t *testing.T, d *Demo, episode int64) storage.Draft {
	t.Helper()
	draft, err := storage.Get(t.Context(), d.Desk.Store, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(episode) })
	must(t, err)
	return draft
}

func TestEveryEpisodeIsRuledButForOneMisspeltTag(t *testing.T) {
	for _, lang := range []msg.Lang{msg.RU, msg.EN} {
		d := start(t, lang)
		var problems []string
		for episode := range int64(5) {
			verdict := openDraft(t, d, episode+1).Reply.Verdict
			if len(verdict.Rulings) < 2 && verdict.Battle == nil {
				t.Errorf("%s: episode %d has %d rulings", lang, episode+1, len(verdict.Rulings))
			}
			for _, p := range verdict.Problems {
				problems = append(problems, p.Code)
				t.Log(lang, p.Source, p.Message.EN)
			}
		}
		if !slices.Equal(problems, []string{"misspelt-tag"}) {
			t.Errorf("%s: problems %v", lang, problems)
		}
		if first, err := d.Desk.Drafts.Draft(t.Context(), 1); err != nil || first.Status != storage.DraftPosted {
			t.Errorf("%s: the first round's reply is %s (%v)", lang, first.Status, err)
		}
	}
}

func TestAVisitorsReplyReachesTheDraft(t *testing.T) {
	d := start(t, msg.RU)
	before := len(openDraft(t, d, 3).Reply.Verdict.Rulings)
	response, err := http.PostForm(d.URL+"/posting.php?mode=reply&t=3", url.Values{"username": {"Сойка"}, "message": {"[бросок]1d6[/бросок]"}})
	must(t, err)
	must(t, response.Body.Close())
	must(t, d.sync(t.Context()))
	if got := len(openDraft(t, d, 3).Reply.Verdict.Rulings); got != before+1 {
		t.Errorf("%d rulings, and %d before", got, before)
	}
}
