package book

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/render/internal/battlemap"
	"arbiter/render/internal/markup"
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

	maps int
}

// WriteMarkdown writes the book as CommonMark with tables. With no folder,
// pictures keep their addresses and maps are embedded.
func (b Book) WriteMarkdown(out io.Writer, folder *Folder) error {
	w := &markdownBook{Book: b, out: bufio.NewWriterSize(out, 64<<10), folder: folder}
	w.block("# " + markup.MarkdownLine(b.Title))
	w.notes(b.titleNotes())
	sections := b.sections()
	w.block("## " + b.t("archive.contents"))
	w.contents(sections, "")
	fmt.Fprintln(w.out)
	err := eachSection(sections, func(s section) error {
		level := "##"
		if len(b.Episodes) > 1 && s.Episode == nil {
			level = "###"
		}
		return w.section(s, level)
	})
	return cmp.Or(err, w.out.Flush())
}

func (w *markdownBook) post(body post.Node) {
	w.block(markup.ToMarkdown(body, func(address string) string {
		if p, saved := w.Pictures[address]; saved && w.folder != nil {
			return w.inFolder(p.Name)
		}
		return address
	}))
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
		w.block(markup.MarkdownLine(note))
	}
	if markup.IsWebAddress(address) {
		w.block("<" + markup.StrictAddress(address) + ">")
	}
}

func (w *markdownBook) contents(sections []section, indent string) {
	for _, s := range sections {
		fmt.Fprintln(w.out,
			strings.Join(msg.NonEmpty(indent+"* ["+markup.MarkdownLine(s.Title)+"](#"+s.ID+")", markup.MarkdownLine(s.Note)), " — "))
		w.contents(s.Sections, indent+"  ")
	}
}

func (w *markdownBook) section(s section, level string) error {
	w.block(`<a id="` + s.ID + `"></a>`)
	w.block(level + " " + markup.MarkdownLine(s.Title))
	if s.Episode != nil {
		w.notes(s.Episode.Notes, s.Episode.URL)
	}
	if s.Note != "" {
		w.block("*" + markup.MarkdownLine(s.Note) + "*")
	}
	w.post(s.Body)
	if s.Posts == nil {
		return w.battle(s.Battle)
	}
	return s.Posts(func(p BookPost) error {
		w.block(level + "# " + markup.MarkdownLine(p.Name))
		byline := slices.Concat([]string{p.Account}, p.Notes, []string{p.when(w.Lang)})
		w.post(wrap(post.Italic, textNode(strings.Join(msg.NonEmpty(byline...), " · "))))
		body, files := w.withAttachments(p.Body)
		w.post(body)
		for i := 0; i < len(files) && w.folder != nil; i++ {
			w.block(w.t("attachment.label") + " [" + markup.MarkdownLine(files[i].title) + "](<" + w.inFolder(files[i].Name) + ">)")
		}
		return w.battle(p.Battle)
	})
}

func (w *markdownBook) battle(b *game.Battle) (err error) {
	if b == nil {
		return nil
	}
	w.maps++
	svg := []byte(battlemap.Map(b, w.Lang))
	var source string
	if w.folder == nil {
		source = "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
	} else {
		source, err = w.inFolder(mapName(w.maps)), w.folder.Save(mapName(w.maps), svg)
	}
	w.block("![" + w.t("battle.map") + "](" + source + ")")
	return err
}
