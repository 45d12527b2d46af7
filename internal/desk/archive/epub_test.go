package archive_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/testkit/needs"
	"arbiter/storage"
)

const epubcheckJar = "/usr/share/java/epubcheck.jar"

func epubcheck(t *testing.T, epub string) {
	t.Helper()
	if _, err := os.Stat(epubcheckJar); err != nil {
		needs.Missing(t, epubcheckJar)
	}
	if _, err := exec.LookPath("java"); err != nil {
		needs.Missing(t, "java")
	}
	path := filepath.Join(t.TempDir(), "book.epub")
	must(t, os.WriteFile(path, []byte(epub), 0o600))
	// The schemas need a deep stack, and one run is over before the full compiler would pay.
	if out, err := exec.CommandContext(t.Context(), "java", "-Xss8m", "-XX:TieredStopAtLevel=1", "-jar", epubcheckJar, "--failonwarnings", path).CombinedOutput(); err != nil {
		t.Errorf("epubcheck: %v\n%s", err, out)
	}
}

// store adds an episode to the first campaign, with no forum behind it.
func (s shelf) store(title, address string, posts []post.Post) {
	must(s.t, s.Store.Write(s.t.Context(), func(tx *storage.Tx) error {
		e := storage.Episode{Campaign: 1, URL: address, Topic: storage.Topic{Title: title, ReadWhole: true}}
		must(s.t, tx.AddEpisode(&e))
		for i, p := range posts {
			must(s.t, tx.SavePosts(&storage.Post{Post: p, Episode: e.ID, Position: int64(i + 1), Declarations: 1}))
		}
		return nil
	}))
}

func TestDemoPassesEpubcheck(t *testing.T) {
	t.Parallel()
	s, episodes := demoShelf(t)
	// One campaign takes every game, since each run of the checker is slow.
	all := emptyShelf(t)
	for _, e := range episodes {
		s.approve(e.ID, game.Narration{Opening: "Так и *было*."})
		must(t, s.Drafts.Close(t.Context(), e.ID, closing))
		data := s.raw(archive.Request{Episode: e.ID, Format: archive.JSON, Edition: archive.GM})
		must(t, all.take(campaignHead.ReplaceAllString(data, `"campaign":{"name":"Все",$1"rules":{"name":"percent"}`)))
	}
	epub := all.raw(archive.Request{Campaign: 1, Format: archive.EPUB, Edition: archive.GM})
	holds(t, "the book", unpacked(t, epub), "<svg", `src="map-001.svg"`, episodes[len(episodes)-1].Title)
	epubcheck(t, epub)
}

func TestCapturedTopicsPassEpubcheck(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	for _, engine := range []string{"phpbb", "mybb", "punbb", "smf"} {
		var posts []post.Post
		address := "http://" + engine + ".example/topic"
		for _, name := range []string{"topic-a-p1", "topic-a-p2", "topic-a-p3", "topic-b-p1", "topic-b-p2", "gm-bbcode-sampler"} {
			data, err := os.ReadFile(needs.Captured(t, engine, name+".html"))
			must(t, err)
			page, err := forum.Parse(data, forum.Source{URL: address})
			must(t, err)
			posts = append(posts, page.Posts...)
		}
		g.store(engine, address, posts)
	}
	epubcheck(t, g.raw(archive.Request{Campaign: 1, Format: archive.EPUB, Edition: archive.Players}))
}

func TestUntidyMarkupMakesAValidBook(t *testing.T) {
	t.Parallel()
	pictures := pictureServer(t)
	g := newTable(t)
	var posts []post.Post
	for i, text := range []string{
		"[b][quote=\"<a>\"]в [url=http://a.example/x y|{z}%#a#b]ссылке [list][*]список[/list][/url][/quote][/b]\x01&nbsp;",
		"[spoiler][table][tr][td][бросок]1d6[/бросок][/td][/tr][/table][hr][/spoiler][list][/list][table][/table]",
		"[h][center]заголовок[/center][/h][url=mailto:a@b.example]почта[/url][url=http://пример.example/путь]туда[/url]",
		fmt.Sprintf("[img]%[1]s/dot.png[/img][img]%[1]s/dot.webp[/img][img]%[1]s/gone[/img]", pictures.URL),
	} {
		posts = append(posts, post.Post{ID: fmt.Sprint("m ", i), Author: "<&>", Body: post.FromBBCode(text)})
	}
	page, err := html.Parse(strings.NewReader("<center><font color=red>Salt & smoke<strike>gone"))
	must(t, err)
	unclosed, _ := post.FromHTML(page.FirstChild.LastChild, post.Markup{})
	posts = append(posts, post.Post{ID: "salt", Body: unclosed})
	g.store("Соль & дым", pictures.URL+"/topic", posts)
	epub, _ := g.fetching(archive.Request{Episode: 2, Format: archive.EPUB, Edition: archive.Players})
	holds(t, "the book", unpacked(t, epub), `text-align:center`, `<span style="color:red">Salt &amp; smoke<s>gone</s></span>`, `media-type="image/png"`, `media-type="image/webp"`)
	if !strings.HasPrefix(epub[30:], "mimetypeapplication/epub+zip") {
		t.Error("the book does not open with its type")
	}
	epubcheck(t, epub)
}

var (
	closing      = draft.Closing{DropDraft: true}
	campaignHead = regexp.MustCompile(`"campaign":\{"name":"[^"]*",("created":"[^"]*",)"rules":\{[^}]*\}`)
)
