package archive_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// attachingTable has a second episode, on a board that shows its files to members only.
func attachingTable(t *testing.T, picture []byte) table {
	neighbour := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("reached %s", r.URL) }))
	t.Cleanup(neighbour.Close)
	files := map[string][]byte{"ford.png": picture, "rules.txt": []byte("Roll high."), "film.mp4": make([]byte, 26<<20)}
	board := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, isMember := r.FormValue("id"), r.Header.Get("Cookie") == "s=member"
		switch {
		case name == "secret.txt", name == "typed.png" && isMember:
			t.Errorf("asked for %s with %v", r.URL, r.Header)
		case name == "thumb", name == "typed.png":
			_, _ = w.Write(dot(t))
		case name == "moved.zip":
			http.Redirect(w, r, neighbour.URL, http.StatusFound)
		case isMember && files[name] != nil:
			_, _ = w.Write(files[name])
		default:
			fmt.Fprint(w, "<html><body>Log in</body></html>")
		}
	}))
	t.Cleanup(board.Close)
	at := func(name string) string { return board.URL + "/download/file.php?id=" + name }
	file := func(name string) post.Node {
		label := post.Node{Text: name}
		if filepath.Ext(name) == ".png" {
			label.Kind, label.Attr = post.Image, at("thumb")
		}
		return post.Node{Kind: post.Link, Attr: at(name), File: at(name), Children: []post.Node{label}}
	}
	holding := func(kind post.Kind, children ...post.Node) post.Node {
		return post.Node{Kind: kind, Children: children}
	}
	g := newTable(t)
	must(t, g.Boards.Save(t.Context(), storage.Board{URL: board.URL + "/"}, &storage.Secret{Cookie: "s=member"}))
	g.store("Вложения", board.URL+"/topic", []post.Post{
		{ID: "1", Body: holding(post.Root, file("ford.png"), post.Node{Kind: post.Image, Attr: at("typed.png")},
			holding(post.Hidden, file("secret.txt")), holding(post.Files, file("gone.png")))},
		{ID: "2", Body: holding(post.Root, holding(post.Files, file("rules.txt"), file("film.mp4"), file("moved.zip")))},
	})
	return g
}

func TestAttachmentsAreKeptInFullOrNamed(t *testing.T) {
	picture := append(dot(t), "the full size"...)
	g, encoded := attachingTable(t, picture), base64.StdEncoding.EncodeToString
	request := func(format archive.Format) archive.Request {
		return archive.Request{Episode: 2, Format: format, Edition: archive.Players}
	}
	page, warnings := g.fetching(request(archive.HTML))
	holds(t, "the page", page, encoded(picture), `download="rules.txt"`, encoded([]byte("Roll high.")),
		"«gone.png» не сохранено", "«film.mp4» не сохранено", "«moved.zip» не сохранено", encoded(dot(t))+`" alt="gone.png"`)
	lacks(t, "the page", page, "secret.txt")
	holds(t, "the warnings", msg.Join(warnings, "\n").EN, "gone.png", "may need a login", "film.mp4", "25 MB", "moved.zip", "private")

	book, _ := g.fetching(request(archive.EPUB))
	holds(t, "the EPUB", unpacked(t, book), string(picture), "Roll high.", "rules.txt")
	holds(t, "the JSON", g.raw(request(archive.JSON)), `file.php?id=rules.txt"`, `"f":`)
	imported(t, g.raw(request(archive.JSON)))

	dir := t.TempDir()
	_, err := g.Archives.With(t.Context(), func(a *archive.Archiver) error {
		return a.Save(t.Context(), request(archive.Markdown), filepath.Join(dir, "book.md"))
	})
	must(t, err)
	texts, _ := filepath.Glob(filepath.Join(dir, "book_files", "*.txt"))
	markdown, err := os.ReadFile(filepath.Join(dir, "book.md"))
	if err != nil || len(texts) != 1 {
		t.Fatal(texts, err)
	}
	holds(t, "the Markdown", string(markdown), "[rules.txt](<book_files/"+filepath.Base(texts[0]), "![ford.png](<book_files/", "film.mp4")
}

func TestAttachmentsPassEpubcheck(t *testing.T) {
	book, _ := attachingTable(t, dot(t)).fetching(archive.Request{Episode: 2, Format: archive.EPUB, Edition: archive.Players})
	epubcheck(t, book)
}

func TestAFileAddedUnderAPostIsKeptAndIsNoEdit(t *testing.T) {
	const link = `<dl class="file"><dt><a class="postlink" href="./download/file.php?id=%d">[roll]1d6[/roll].txt</a></dt></dl>`
	var listed atomic.Bool
	board := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/viewtopic.php" {
			fmt.Fprint(w, "file ", r.FormValue("id"))
			return
		}
		fmt.Fprintf(w, `<html><body id="phpbb"><div id="p1" class="post"><dl class="postprofile"><dt><a class="username">Alder</a></dt></dl>
<div class="postbody"><div class="content">[roll]2d6[/roll]<div class="inline-attachment">`+link+`</div></div>`, 1)
		if listed.Load() {
			fmt.Fprintf(w, `<dl class="attachbox"><dd>`+link+`</dd></dl>`, 2)
		}
		fmt.Fprint(w, `</div></div></body></html>`)
	}))
	defer board.Close()
	s := emptyShelf(t)
	_, err := s.Watch.Add(t.Context(), watch.Request{URL: board.URL + "/viewtopic.php?t=1", Campaign: "Брод"})
	must(t, err)
	s.sync(true)
	listed.Store(true)
	s.sync(true)

	page, warnings := s.fetching(archive.Request{Episode: 1, Format: archive.HTML, Edition: archive.GM})
	holds(t, "the page", page, base64.StdEncoding.EncodeToString([]byte("file 1")), base64.StdEncoding.EncodeToString([]byte("file 2")))
	counts := get(s, func(tx *storage.Tx) (storage.PostCounts, error) { return tx.PostCounts(1) })
	versions := strings.Count(s.text(archive.JSON, archive.GM), `"seen":`)
	if len(warnings) != 0 || counts.Declarations != 1 || versions != 1 {
		t.Errorf("%d declarations, %d versions, and warnings: %v", counts.Declarations, versions, warnings)
	}
}
