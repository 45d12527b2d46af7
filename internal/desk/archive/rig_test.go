package archive_test

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http/httptest"
	"strings"
	"testing"

	"arbiter/internal/castfile"
	"arbiter/internal/config"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/watch"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/storagetest"
	"arbiter/render"
	"arbiter/storage"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shelf is a desk to archive from.
type shelf struct {
	t testing.TB
	*desk.Desk
}

func emptyShelf(t testing.TB) shelf {
	cfg := config.Default()
	cfg.ArchiveDir = t.TempDir()
	d, err := desk.New(storagetest.Open(t), cfg)
	must(t, err)
	return shelf{t, d}
}

func (s shelf) fetching(r archive.Request) (string, []msg.Text) {
	s.t.Helper()
	var out strings.Builder
	warnings, err := s.Archives.With(s.t.Context(), func(a *archive.Archiver) error { return a.Write(s.t.Context(), r, &out) })
	must(s.t, err)
	return out.String(), warnings
}

// raw never fetches pictures.
func (s shelf) raw(r archive.Request) string {
	s.t.Helper()
	r.NoPictures = true
	data, _ := s.fetching(r)
	return data
}

// text is the first episode's archive, unpacked if it is an EPUB.
func (s shelf) text(format archive.Format, edition archive.Edition) string {
	s.t.Helper()
	data := s.raw(archive.Request{Episode: 1, Format: format, Edition: edition})
	if format == archive.EPUB {
		return unpacked(s.t, data)
	}
	return data
}

func unpacked(t testing.TB, epub string) string {
	book, err := zip.NewReader(strings.NewReader(epub), int64(len(epub)))
	must(t, err)
	var all bytes.Buffer
	for _, entry := range book.File {
		file, err := entry.Open()
		must(t, err)
		_, err = io.Copy(&all, file)
		must(t, err)
	}
	return all.String()
}

func open(data string) (*archive.File, error) {
	return archive.Open("a.json", strings.NewReader(data), int64(len(data)))
}

func (s shelf) take(data string) error {
	f, err := open(data)
	if err == nil {
		_, err = s.Archives.Import(s.t.Context(), f)
	}
	return err
}

func imported(t testing.TB, data string) shelf {
	t.Helper()
	s := emptyShelf(t)
	must(t, s.take(data))
	return s
}

func (s shelf) sync(full bool) {
	s.t.Helper()
	synced, err := s.Pass.Sync(s.t.Context(), pass.Options{Full: full})
	must(s.t, err)
	for _, one := range synced {
		must(s.t, one.Err)
	}
}

func get[T any](s shelf, query func(*storage.Tx) (T, error)) T {
	s.t.Helper()
	value, err := storage.Get(s.t.Context(), s.Store, query)
	must(s.t, err)
	return value
}

func (s shelf) episode() storage.Episode {
	return get(s, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(1) })
}

func (s shelf) openDraft(episode int64) storage.Draft {
	s.t.Helper()
	return get(s, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(episode) })
}

func (s shelf) approve(episode int64, story game.Narration) storage.Draft {
	s.t.Helper()
	d, err := s.Drafts.EditEpisode(s.t.Context(), episode, draft.Narrate(draft.AnyStory, func(n *game.Narration) { *n = story }))
	must(s.t, err)
	d, err = s.Drafts.Approve(s.t.Context(), draft.Seen{ID: d.ID}, true)
	must(s.t, err)
	return d
}

// table is a game in one topic of a local forum.
type table struct {
	shelf
	forum *localforum.Forum
	url   string
}

const cast = `
[[actor]]
name = "Мирра"
kind = "character"
player = "Сойка"
gender = "ж"
epithets = ["лоцман"]

[[actor]]
name = "Ставр"
kind = "character"
player = "Кремень"

[[actor]]
name = "Ильза"
kind = "character"
player = "Кремень"

[[actor]]
name = "ТАЙНА-соглядатай"
kind = "npc"
tags = ["hidden"]
items = ["ТАЙНА-стилет"]

[[item]]
name = "ТАЙНА-стилет"
`

func newTable(t testing.TB) table {
	g := table{shelf: emptyShelf(t), forum: localforum.New()}
	server := httptest.NewServer(g.forum)
	t.Cleanup(server.Close)
	g.url = server.URL
	sheets, err := castfile.Parse("cast.toml", []byte(cast))
	must(t, err)
	opening := g.forum.AddPost(g.forum.AddTopic("Маяк"), "Смотритель", "Начали.")
	watched, err := g.Watch.Add(t.Context(), watch.Request{URL: g.url + localforum.TopicPath(1), Campaign: "Паром", Cast: sheets, GMs: []string{"Смотритель"}})
	must(t, err)
	g.forum.EditPost(opening, "Начали.\n"+render.Commitment(draft.Commitment(watched.Episode), msg.RU))
	return g
}

func (g table) post(author, text string) int {
	id := g.forum.AddPost(1, author, text)
	g.sync(false)
	return id
}

// playedTable has a round posted, one approved and one open. Every secret in it starts with ТАЙНА.
func playedTable(t testing.TB) table {
	g := newTable(t)
	edited := g.post("Сойка", "ТАЙНА-правка")
	deleted := g.post("Кремень", "ТАЙНА-удалено")
	g.forum.EditPost(edited, "Мирра крадётся по песку.\n[бросок][s]1d4[/s] 3d6[/бросок]\n[hide]ТАЙНА-шёпот [бросок]7d19[/бросок][/hide]")
	g.forum.DeletePost(deleted)
	g.sync(true)
	g.post("Кремень", "Стартер кашляет. [бросок=Ильза]2d8[/бросок] И глохнет.")

	rejected, err := g.Drafts.EditEpisode(t.Context(), 1, draft.Narrate(draft.AnyStory, func(n *game.Narration) { n.Opening = "ТАЙНА-отклонено" }))
	must(t, err)
	_, err = g.Drafts.Reject(t.Context(), draft.Seen{ID: rejected.ID})
	must(t, err)
	first := g.approve(1, game.Narration{Opening: "Вспыхивает спичка. ТАЙНА-вычеркнуто", After: map[string]string{"p2.2": "ТАЙНА-лично"}})
	g.post("Смотритель", strings.Replace(first.BBCode, "ТАЙНА-вычеркнуто", "Ветер гасит её.", 1))

	g.post("Сойка", "Мирра стреляет. [бросок]4d10[/бросок]")
	g.approve(1, game.Narration{Closing: "Стекло осыпается.\n\n[hide]ТАЙНА-мастера[/hide]"})
	must(t, g.Moderation.Permit(t.Context(), 1, "Смотритель", "Сойка", "", "ТАЙНА-разрешение"))

	g.post("Сойка", "Мирра бежит. [бросок]5d12[/бросок] [hide][бросок]6d17[/бросок][/hide]")
	_, err = g.Drafts.EditEpisode(t.Context(), 1, draft.Narrate(draft.AnyStory, func(n *game.Narration) { n.Opening = "ТАЙНА-черновик" }))
	must(t, err)
	return g
}

func holds(t testing.TB, what, text string, wanted ...string) {
	t.Helper()
	for _, w := range wanted {
		if !strings.Contains(text, w) {
			t.Errorf("%s lacks %q", what, w)
		}
	}
}

func lacks(t testing.TB, what, text string, unwanted ...string) {
	t.Helper()
	for _, u := range unwanted {
		if at := strings.Index(text, u); at >= 0 {
			t.Errorf("%s holds %q: %s", what, u, strings.ToValidUTF8(text[max(at-150, 0):min(at+150, len(text))], ""))
		}
	}
}
