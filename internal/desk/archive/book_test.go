package archive_test

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/watch"
	"arbiter/internal/dice"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// keysAndIDs may spell a die by chance.
var keysAndIDs = regexp.MustCompile(`[0-9a-f-]{32,}|Arbiter \w{8}|"mark":"\w{8}"`)

func TestEachEditionKeepsItsSecrets(t *testing.T) {
	g := playedTable(t)
	seed := g.episode().Seed
	never := []string{string(seed), base64.StdEncoding.EncodeToString(seed), hex.EncodeToString(seed),
		string(dice.RoundKey(seed, 3)), string(dice.RoundKey(seed, 4)), string(dice.PrivateKey(seed))}
	for _, format := range archive.Formats() {
		players, gm := g.text(format, archive.Players), g.text(format, archive.GM)
		lacks(t, "the players' "+string(format), players, never...)
		lacks(t, "the players' "+string(format), keysAndIDs.ReplaceAllString(players, ""), "ТАЙНА", "7d19", "6d17", "p2.2", "p7.1")
		holds(t, "the players' "+string(format), players, "Мирра крадётся", "Ветер гасит её.", "Стекло осыпается.", "5d12", "1d4", string(dice.RoundKey(seed, 2)))
		lacks(t, "the GM's "+string(format), gm, never...)
		holds(t, "the GM's "+string(format), gm, "ТАЙНА-правка", "ТАЙНА-удалено", "ТАЙНА-шёпот", "ТАЙНА-отклонено", "ТАЙНА-лично", "ТАЙНА-мастера",
			"ТАЙНА-черновик", "ТАЙНА-соглядатай", "7d19", "6d17")
		if format == archive.JSON {
			holds(t, "the GM's json", gm, "ТАЙНА-разрешение", "ТАЙНА-вычеркнуто")
			continue
		}
		story := keysAndIDs.ReplaceAllString(g.text(format, archive.Story), "")
		lacks(t, "the story in "+string(format), story, "ТАЙНА", "3d6", "2d8", "4d10", "5d12", "Бросок", "бросок]", "‹", "Итог")
		holds(t, "the story in "+string(format), story, "Мирра крадётся", "Стартер кашляет.", "И глохнет.", "Ветер гасит её.", "Стекло осыпается.")
	}
}

func TestBookSetsRulingsBesideTheirActions(t *testing.T) {
	g := playedTable(t)
	first := get(g.shelf, func(tx *storage.Tx) (storage.Draft, error) { return tx.Draft(2) })
	faces := first.Reply.Verdict.Rulings[2].Faces()
	inOrder := []string{"Действующие лица", "Мирра", "Сойка", `id="e1-c1"`, "раунд 1",
		"<h3>Мирра</h3>", "<s>1d4</s> 3d6",
		"<h3>Ильза</h3>", "Кремень", "Стартер кашляет.", fmt.Sprintf(`<span class="die">%d</span> <span class="die">%d</span>`, faces[0], faces[1]), "И глохнет.",
		"Вспыхивает спичка.", `<span class="working">Бросок 2d8: </span>`, `id="e1-c2"`, "раунд 2", "Мирра стреляет.", "Стекло осыпается.", `id="e1-c3"`, "Мирра бежит.", `id="e1-final"`, "<td>d10</td><td>4</td>"}
	page := g.text(archive.HTML, archive.Players)
	lacks(t, "the page", page, "[бросок", "[/бросок]")
	for _, part := range inOrder {
		var found bool
		if _, page, found = strings.Cut(page, part); !found {
			t.Fatalf("%q is missing, or out of order", part)
		}
	}
}

func TestMaskHeadsItsPost(t *testing.T) {
	g := newTable(t)
	masked := func(kind post.Kind, name string) post.Node {
		return post.Node{Kind: post.Root, Children: []post.Node{{Kind: kind, Children: []post.Node{{Kind: post.Mask, Attr: name}}}, {Text: "Слова."}}}
	}
	g.store("Маски", g.url+"/masks", []post.Post{
		{ID: "1", Author: "Сойка", Body: masked(post.Bold, "Старый лоцман")},
		{ID: "2", Author: "Кремень", Body: masked(post.Hidden, "ТАЙНА")},
	})
	book := g.raw(archive.Request{Episode: 2, Format: archive.Markdown, Edition: archive.Players})
	holds(t, "the book", book, "### Старый лоцман\n\n*Сойка*", "### Кремень")
	lacks(t, "the book", book, "ТАЙНА")
}

func TestTopicWithNoRulesOrGMIsCutByLength(t *testing.T) {
	g := newTable(t)
	topic := g.forum.AddTopic(`Флуд <b> & "прочее"`)
	for i := range 120 {
		g.forum.AddPost(topic, fmt.Sprint("Гость ", i%3), fmt.Sprintf("Реплика №%d.", i))
	}
	_, err := g.Watch.Add(t.Context(), watch.Request{URL: g.url + localforum.TopicPath(topic), Campaign: "Без правил"})
	must(t, err)
	g.sync(false)
	page := g.raw(archive.Request{Episode: 2, Format: archive.HTML, Edition: archive.Players})
	holds(t, "the page", page, "<h1>Флуд &lt;b&gt; &amp; &#34;прочее&#34;</h1>", "Глава 3")
	lacks(t, "the page", page, "Глава 4", `id="e1-dice"`, `id="e1-final"`)
	for i, said := range regexp.MustCompile(`№(\d+)`).FindAllStringSubmatch(page, -1) {
		if said[1] != fmt.Sprint(i) {
			t.Fatalf("post %d is %s", i, said[1])
		}
	}
	holds(t, "the page", page, "№119.")
}

func TestTheChronologysCastIsWhomThePostsShow(t *testing.T) {
	g := newTable(t)
	want := func(cast ...string) {
		t.Helper()
		list, err := g.Archives.Chronology(t.Context(), 1)
		must(t, err)
		same(t, "the cast", cast, list.Entries[0].Cast)
	}
	g.post("Кремень", "Кто-то идёт. [hide][бросок=Ставр]1d6[/бросок][/hide]")
	want("Ставр", "Ильза")
	g.post("Кремень", "[бросок=Ильзы]2d8[/бросок]")
	g.post("Сойка", "Мирра ждёт.")
	g.post("Прохожий", "Мимо.")
	want("Ильза", "Мирра", "Прохожий")
	for _, mask := range []string{"Ставр Годинович", "Мать Ильзы"} {
		id := g.post("Кремень", "Входит "+mask)
		p := get(g.shelf, func(tx *storage.Tx) (storage.Post, error) { return tx.Post(1, fmt.Sprint(id)) })
		p.Body.Children = append(p.Body.Children, post.Node{Kind: post.Mask, Attr: mask}) // the local forum has no masks
		must(t, g.Store.Write(t.Context(), func(tx *storage.Tx) error { return tx.SavePosts(&p) }))
	}
	want("Мирра", "Прохожий", "Ильза", "Ставр", "Мать Ильзы")
}

func TestCampaignFollowsTheStory(t *testing.T) {
	g := playedTable(t)
	g.forum.AddPost(g.forum.AddTopic("За год [до]"), "Сойка", "Воспоминание.")
	_, err := g.Watch.Add(t.Context(), watch.Request{URL: g.url + localforum.TopicPath(2), Campaign: "Паром"})
	must(t, err)
	g.sync(false)
	for id, date := range map[int64]string{1: "3 января 1205", 2: "12 мая 1204"} {
		must(t, g.Drafts.ChangeEpisode(t.Context(), id, func(s *storage.EpisodeSettings) error {
			s.StoryDate = date
			return nil
		}))
	}
	list, err := g.Archives.Chronology(t.Context(), 1)
	must(t, err)
	var page strings.Builder
	must(t, list.WriteHTML(&page))
	book := g.raw(archive.Request{Campaign: 1, Format: archive.Markdown, Edition: archive.Players})
	for name, text := range map[string]string{"the book": book, "the page": page.String(), "the BBCode": list.BBCode()} {
		if before, after := strings.Index(text, "12 мая 1204"), strings.Index(text, "3 января 1205"); before < 0 || after < before {
			t.Errorf("%s is out of order:\n%s", name, text)
		}
		lacks(t, name, text, "ТАЙНА")
	}
	holds(t, "the BBCode", list.BBCode(), "[url="+g.url+localforum.TopicPath(1)+"]Маяк[/url]", "идёт", "Ильза")

	must(t, g.Drafts.ChangeEpisode(t.Context(), 2, func(s *storage.EpisodeSettings) error {
		s.Unlisted = true
		return nil
	}))
	lacks(t, "the players' book", g.raw(archive.Request{Campaign: 1, Format: archive.JSON, Edition: archive.Players}), "Воспоминание")
	holds(t, "the GM's book", g.raw(archive.Request{Campaign: 1, Format: archive.JSON, Edition: archive.GM}), "Воспоминание")
}

func TestClosingWritesTheArchiveAndRevealsTheKeys(t *testing.T) {
	g := playedTable(t)
	closed, err := g.Episodes.Close(t.Context(), 1, draft.Closing{DropDraft: true})
	must(t, err)
	must(t, closed.Unarchived)
	private := string(dice.PrivateKey(g.episode().Seed))
	holds(t, "the line", closed.Reveal, private)
	entries, err := os.ReadDir(g.Config.ArchiveDir)
	must(t, err)
	if len(entries) != 4 || len(closed.Files) != 4 {
		t.Fatalf("wrote %v, and named %v", entries, closed.Files)
	}
	for _, name := range []string{"001-Маяк.json", "001-Маяк.html"} {
		data, err := os.ReadFile(filepath.Join(g.Config.ArchiveDir, name))
		must(t, err)
		holds(t, name, string(data), private)
		lacks(t, name, string(data), "ТАЙНА")
	}
}

func TestClosingStandsWhenTheArchiveCannotBeWritten(t *testing.T) {
	g := newTable(t)
	g.Config.ArchiveDir = filepath.Join(g.Store.Path(), "not a folder")
	closed, err := g.Episodes.Close(t.Context(), 1, draft.Closing{})
	if err != nil || !msg.Is(closed.Unarchived, "archive.unarchived") || closed.Reveal == "" || g.episode().Closed.IsZero() {
		t.Errorf("got %+v, %v", closed, err)
	}
}

func TestFailedSaveLeavesTheOldFile(t *testing.T) {
	g, dir := newTable(t), t.TempDir()
	path := filepath.Join(dir, "book.html")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	for target, episode := range map[string]int64{path: 9, g.Store.Path(): 1} {
		_, err := g.Archives.With(t.Context(), func(a *archive.Archiver) error {
			return a.Save(t.Context(), archive.Request{Episode: episode, Format: archive.HTML, Edition: archive.Players}, target)
		})
		if err == nil {
			t.Errorf("episode %d was saved as %s", episode, target)
		}
	}
	data, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); string(data) != "old" || len(entries) != 1 {
		t.Errorf("left %q among %v", data, entries)
	}
}
