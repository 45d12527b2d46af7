package render

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"net/url"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/post"
)

// Folder is where the pictures of a Markdown book go.
type Folder struct {
	// Name is its path from the book.
	Name string
	// Save stores a map in it. The caller puts the book's Pictures there.
	Save func(name string, data []byte) error
}

type markdownBook struct {
	Book
	out    *bufio.Writer
	folder *Folder
	posts  markdownWriter
	maps   int
}

// WriteMarkdown writes the book as CommonMark with tables. With no folder,
// pictures keep their addresses and maps are embedded.
func (b Book) WriteMarkdown(out io.Writer, folder *Folder) error {
	w := &markdownBook{Book: b, out: bufio.NewWriterSize(out, 64<<10), folder: folder}
	w.posts.image = func(address string) string {
		if p, saved := b.Pictures[address]; saved && folder != nil {
			return w.inFolder(p.Name)
		}
		return address
	}
	w.block("# " + markdownLine(b.Title))
	w.notes(b.front())
	leaves := b.leaves()
	w.block("## " + b.t("archive.contents"))
	w.contents(leaves, "")
	fmt.Fprintln(w.out)
	err := eachLeaf(leaves, func(l leaf) error {
		level := "##"
		if len(b.Episodes) > 1 && l.Episode == nil {
			level = "###"
		}
		return w.leaf(l, level)
	})
	return cmp.Or(err, w.out.Flush())
}

func (w *markdownBook) inFolder(name string) string {
	return url.PathEscape(w.folder.Name) + "/" + name
}

func (w *markdownBook) block(markdown string) {
	if markdown != "" {
		fmt.Fprint(w.out, markdown, "\n\n")
	}
}

func (w *markdownBook) notes(notes []string, address string) {
	for _, note := range notes {
		w.block(markdownLine(note))
	}
	if isWebAddress(address) {
		w.block("<" + strictAddress(address) + ">")
	}
}

func (w *markdownBook) contents(leaves []leaf, indent string) {
	for _, l := range leaves {
		fmt.Fprintln(w.out, strings.Join(nonEmpty(indent+"* ["+markdownLine(l.Title)+"](#"+l.ID+")", markdownLine(l.Note)), " — "))
		w.contents(l.Leaves, indent+"  ")
	}
}

func (w *markdownBook) leaf(l leaf, level string) error {
	w.block(`<a id="` + l.ID + `"></a>`)
	w.block(level + " " + markdownLine(l.Title))
	if l.Episode != nil {
		w.notes(l.Episode.Notes, l.Episode.URL)
	}
	if l.Note != "" {
		w.block("*" + markdownLine(l.Note) + "*")
	}
	w.block(w.posts.post(l.Body))
	if l.Posts == nil {
		return w.battle(l.Battle)
	}
	return l.Posts(func(p BookPost) error {
		w.block(level + "# " + markdownLine(p.Name))
		w.block(w.posts.post(wrap(post.Italic, words(strings.Join(nonEmpty(append(append([]string{p.Account}, p.Notes...), p.when(w.Lang))...), " · ")))))
		w.block(w.posts.post(p.Body))
		return w.battle(p.Battle)
	})
}

func (w *markdownBook) battle(b *game.Battle) (err error) {
	if b == nil {
		return nil
	}
	w.maps++
	svg := []byte(Map(b, w.Lang))
	var source string
	if w.folder == nil {
		source = "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
	} else {
		source, err = w.inFolder(mapName(w.maps)), w.folder.Save(mapName(w.maps), svg)
	}
	w.block("![" + w.t("battle.map") + "](" + source + ")")
	return err
}
