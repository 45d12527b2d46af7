package archive_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"arbiter/internal/desk/archive"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

func dot(t testing.TB) []byte {
	var data bytes.Buffer
	must(t, png.Encode(&data, image.NewGray(image.Rect(0, 0, 2, 2))))
	return data.Bytes()
}

func pictureServer(t *testing.T) *httptest.Server {
	webp, _ := base64.StdEncoding.DecodeString("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==")
	files := map[string][]byte{
		"/dot.png": dot(t), "/dot.webp": webp, "/page.png": []byte("<html>"), "/drawing.svg": []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`),
		"/large.png": append(dot(t), make([]byte, 200<<10)...), "/huge.png": append(dot(t), make([]byte, 6<<20)...),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Cookie") != "" || r.URL.Path == "/secret.png" {
			t.Errorf("asked for %s with %v", r.URL, r.Header)
		}
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "1"})
		w.Header().Set("Content-Type", "image/png")
		if to := r.FormValue("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		} else if r.URL.Path == "/loop" {
			http.Redirect(w, r, "/loop", http.StatusFound)
		} else if data, ok := files[r.URL.Path]; ok {
			_, _ = w.Write(data)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func TestOnlyRealPicturesFromAllowedAddressesAreSaved(t *testing.T) {
	board := pictureServer(t)
	var reached atomic.Int32
	neighbour := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer neighbour.Close()
	refused := map[string]string{
		board.URL + "/gone": "404", board.URL + "/page.png": "PNG", board.URL + "/drawing.svg": "PNG", board.URL + "/huge.png": "5 MB", board.URL + "/loop": "redirects",
		neighbour.URL + "/a.png": "private", board.URL + "/?to=" + neighbour.URL + "/b.png": "private",
		strings.Replace(neighbour.URL, "127.0.0.1", "localhost", 1) + "/c.png": "private",
	}
	text := fmt.Sprintf("[img]%[1]s/?to=/dot.png[/img] [hide][img]%[1]s/secret.png[/img][/hide]", board.URL) + strings.Repeat("[img]"+board.URL+"/large.png[/img]", 20)
	for address := range refused {
		text += "[img]" + address + "[/img]"
	}
	g := newTable(t)
	g.store("Картинки", board.URL+"/topic", []post.Post{{ID: "1", Body: post.FromBBCode(text)}})

	page, warnings := g.fetching(archive.Request{Episode: 2, Format: archive.HTML, Edition: archive.Players})
	holds(t, "the page", page, `<img src="data:image/png;base64,`+base64.StdEncoding.EncodeToString(dot(t))+`"`)
	lacks(t, "the page", page, `src="http`)
	if len(page) > 400<<10 || len(warnings) != len(refused) || reached.Load() != 0 {
		t.Errorf("%d bytes, %d private requests, and warnings:\n%s", len(page), reached.Load(), msg.Join(warnings, "\n").EN)
	}
	for address, cause := range refused {
		holds(t, "the page", page, `<a href="`+address+`"`)
		_, warning, _ := strings.Cut(msg.Join(warnings, "\n").EN, "picture "+address+" ")
		warning, _, _ = strings.Cut(warning, "\n")
		holds(t, "the warning on "+address, warning, cause)
	}
}

func TestMarkdownKeepsPicturesBesideIt(t *testing.T) {
	board, g, dir := pictureServer(t), newTable(t), t.TempDir()
	g.store("Картинки", board.URL+"/topic", []post.Post{{ID: "1", Body: post.FromBBCode("[img]" + board.URL + "/dot.png[/img]")}})
	_, err := g.Archives.With(t.Context(), func(a *archive.Archiver) error {
		return a.Save(t.Context(), archive.Request{Episode: 2, Format: archive.Markdown, Edition: archive.Players}, filepath.Join(dir, "my book.md"))
	})
	must(t, err)
	saved, err := os.ReadDir(filepath.Join(dir, "my book_files"))
	must(t, err)
	book, err := os.ReadFile(filepath.Join(dir, "my book.md"))
	must(t, err)
	holds(t, "the book", string(book), "![](<my%20book_files/"+saved[0].Name()+">)")
}
