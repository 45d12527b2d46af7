package archive_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbiter/internal/config"
	"arbiter/internal/demo"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/verify"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

func demoShelf(t testing.TB) (shelf, []storage.Episode) {
	d, err := demo.Start(t.Context(), config.Default())
	must(t, err)
	t.Cleanup(func() { must(t, d.Close()) })
	s := shelf{t, d.Desk}
	return s, get(s, func(tx *storage.Tx) ([]storage.Episode, error) { return tx.Episodes(0) })
}

func same[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s differs:\n%s", what, diff)
	}
}

// roundTrip returns the import of the GM's edition.
func roundTrip(t *testing.T, s shelf, r archive.Request) (copied shelf) {
	t.Helper()
	r.Format = archive.JSON
	for _, r.Edition = range []archive.Edition{archive.Players, archive.GM} {
		first := s.raw(r)
		copied = imported(t, first)
		same(t, "the second export for "+string(r.Edition), first, copied.raw(r))
	}
	return copied
}

func TestGenderAndEpithetsMoveWithAnArchive(t *testing.T) {
	copied := roundTrip(t, newTable(t).shelf, archive.Request{Episode: 1})
	mirra := get(copied, func(tx *storage.Tx) (storage.Campaign, error) { return tx.Campaign(1) }).Sheets.Actor("Мирра")
	same(t, "the gender", game.Female, mirra.Gender)
	same(t, "the epithets", []string{"лоцман"}, mirra.Epithets)
}

func verified(t *testing.T, data string) verify.Report {
	t.Helper()
	f, err := open(data)
	must(t, err)
	report, err := f.Verify(nil)
	must(t, err)
	return report
}

func TestEveryDemoGameSurvivesAnImport(t *testing.T) {
	s, episodes := demoShelf(t)
	for _, e := range episodes {
		r := archive.Request{Episode: e.ID}
		copied := roundTrip(t, s, r)
		copied.sync(true)
		same(t, e.Title+": the open dice", s.openDraft(e.ID).Reply.Verdict.Rolls(), copied.openDraft(e.ID).Reply.Verdict.Rolls())

		s.approve(e.ID, game.Narration{})
		roundTrip(t, s, r)
		must(t, s.Drafts.Close(t.Context(), e.ID, draft.Closing{}))
		r.Format, r.Edition = archive.JSON, archive.GM
		report := verified(t, roundTrip(t, s, r).raw(r))
		if n := report.Count(verify.Verified); !report.OK || n == 0 || n != len(report.Rolls) {
			t.Errorf("%s:\n%s", e.Title, report.Text().EN)
		}
	}
}

func TestImportedEpisodeGoesOnWithFreshKeys(t *testing.T) {
	g := playedTable(t)
	shown := g.openDraft(1).Reply.Verdict.Rolls()
	g.shelf = imported(t, g.text(archive.JSON, archive.GM))
	g.sync(true)
	same(t, "the open dice", shown, g.openDraft(1).Reply.Verdict.Rolls())

	g.forum.EditPost(1, g.forum.Posts(1)[0].BBCode+"\n"+render.Commitment(draft.Commitment(g.episode()), msg.RU))
	g.post("Кремень", "[бросок=Ставр]9d7[/бросок] [hide][бросок=Ставр]8d7[/бросок][/hide]")
	g.post("Смотритель", g.approve(1, game.Narration{}).BBCode)
	g.shelf = roundTrip(t, g.shelf, archive.Request{Episode: 1})
	must(t, g.Drafts.Close(t.Context(), 1, draft.Closing{DropDraft: true}))
	roundTrip(t, g.shelf, archive.Request{Episode: 1})

	report := verified(t, g.text(archive.JSON, archive.GM))
	got := map[string]verify.Status{}
	for _, roll := range report.Rolls {
		source, _, _ := strings.Cut(roll.Label, "/")
		got[source] = roll.Status
	}
	same(t, "the findings", map[string]verify.Status{
		"p2.1": verify.Verified, "p4.1": verify.Verified, "p6.1": verify.Verified, "p8.1": verify.Verified,
		"p2.2": verify.NoKey, "p7.1": verify.NoKey, "p7.2": verify.NoKey, "p8.2": verify.NoKey,
	}, got)
}

func TestPlayersEditionRulesOnlyWhatWasWaiting(t *testing.T) {
	g := playedTable(t)
	copied := imported(t, g.text(archive.JSON, archive.Players))
	must(t, copied.Drafts.Refresh(t.Context(), 1))
	if rulings := copied.openDraft(1).Reply.Verdict.Rulings; len(rulings) != 1 || rulings[0].Source != "p7.1" {
		t.Errorf("ruled %+v", rulings)
	}
}

func TestVerifyFindsWhatWasChanged(t *testing.T) {
	g := playedTable(t)
	data := g.text(archive.JSON, archive.Players)
	if report := verified(t, data); report.Err() != nil || len(report.Rolls) != 3 || report.Count(verify.Verified) != 3 {
		t.Fatal(report.Text().EN)
	}
	other := func(digit string) string { return map[bool]string{true: "2", false: "1"}[digit == "1"] }
	for name, pattern := range map[string]string{
		"a stored die":            `("sides":8,"faces":\[)(\d)`,
		"a die on the forum":      `(2d8: "},\{"k":"b","c":\[\{"t":")(\d)`,
		"a key":                   `("spent":\[\{"round":1,"key":")(.)`,
		"an unposted reply's key": `("proof":\{"round":2,"key":")(.)`,
	} {
		m := regexp.MustCompile(pattern).FindStringSubmatch(data)
		if m == nil {
			t.Fatalf("%s is not in the archive", name)
		}
		if verified(t, strings.Replace(data, m[0], m[1]+other(m[2]), 1)).OK {
			t.Errorf("%s was changed unnoticed", name)
		}
	}
}

func TestArchiveMayBeReformatted(t *testing.T) {
	g := playedTable(t)
	data := g.text(archive.JSON, archive.Players)
	var anything any
	must(t, json.Unmarshal([]byte(data), &anything))
	sorted, err := json.MarshalIndent(anything, "", "\t")
	must(t, err)
	copied := imported(t, "\ufeff"+strings.ReplaceAll(string(sorted), `": `, `" : `))
	same(t, "the book", g.text(archive.Markdown, archive.Story), copied.text(archive.Markdown, archive.Story))
}

func TestBadArchivesImportNothing(t *testing.T) {
	g := playedTable(t)
	data := g.text(archive.JSON, archive.GM)
	with := func(old, changed string) string {
		if !strings.Contains(data, old) {
			t.Fatalf("the archive has no %s", old)
		}
		return strings.Replace(data, old, changed, 1)
	}
	s := emptyShelf(t)
	for i, c := range []struct{ data, key string }{
		{"", "not-archive"}, {"<html>", "not-archive"}, {`{"posts":[]}`, "not-archive"}, {"[1]", "not-archive"},
		{with(`"version":1`, `"version":2`), "newer"},
		{data[:len(data)/2], "cut-short"},
		{data + "{}", "damaged"},
		{with(`"kind":"approval"`, `"kind":"gift"`), "damaged"},
		{with(`"kind":"approval"`, `"kind":"approval","effects":[{"kind":"join","actor":"Икс","delta":1}]`), "damaged"},
		{with(`"kind":"approval"`, `"kind":"approval","novelty":1`), "damaged"},
		{with(`"sides":8`, `"sides":0`), "damaged"},
		{with(`{"id":"2"`, `{"id":"1"`), "damaged"},
		{with(`"status":"rejected"`, `"status":"open"`), "damaged"},
		{with(`"part":1,"post":"5"`, `"part":1,"post":"99"`), "damaged"},
		{with(`"name":"percent"`, `"name":"chess"`), "damaged"},
		{with(`"ledger":`, `"leger":`), "damaged"},
	} {
		if err := s.take(c.data); !msg.Is(err, "archive."+c.key) {
			t.Errorf("case %d: got %v, want %s", i, err, c.key)
		}
	}
	if campaigns := get(s, (*storage.Tx).Campaigns); len(campaigns) > 0 {
		t.Errorf("imported %v", campaigns)
	}
	if err := g.take(data); !msg.Is(err, "archive.already-here") {
		t.Errorf("a second copy gave %v", err)
	}
}

func TestImportBesideOtherGames(t *testing.T) {
	g, other := playedTable(t), playedTable(t)
	must(t, other.take(g.text(archive.JSON, archive.GM)))
	r := archive.Request{Episode: 2, Format: archive.Markdown, Edition: archive.GM}
	same(t, "the book", g.text(archive.Markdown, archive.GM), other.raw(r))
}

func FuzzOpen(f *testing.F) {
	f.Add(playedTable(f).text(archive.JSON, archive.Players))
	f.Add(`{"format":"arbiter-archive","version":1,"edition":"gm","campaign":{"name":"x"},"episodes":[{"episode":{}}]}`)
	f.Fuzz(func(t *testing.T, data string) {
		file, err := open(data)
		if err == nil {
			_, err = file.Verify(nil)
		}
		if err != nil && msg.Explain(err).RU == msg.Explain(err).EN {
			t.Errorf("unexplained: %v", err)
		}
	})
}
