package book

import (
	"bufio"
	"fmt"
	"hash/fnv"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render/internal/battlemap"
	"arbiter/render/internal/markup"
	"arbiter/templates"
)

// pageWriter writes the XHTML that a book's page and its EPUB share. Its
// writer keeps the first failure for Flush.
type pageWriter struct {
	Book
	out   *bufio.Writer
	posts markup.HTMLOptions
	// drawn returns the markup that shows a map.
	drawn func(svg string) string
	// offer writes what gives the reader an attached file.
	offer func(savedFile)
	// anchor starts the ids of the present episode's posts.
	anchor string
}

// printf escapes every string that it is given.
func (w *pageWriter) printf(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = markup.XMLText(text)
		}
	}
	fmt.Fprintf(w.out, format, args...)
}

func (w *pageWriter) raw(markup string) { _, _ = w.out.WriteString(markup) }

func archiveFile(name string) string {
	data, err := templates.FS.ReadFile("archive/" + name)
	if err != nil {
		panic(err) // the files are embedded
	}
	return string(data)
}

func (w *pageWriter) titlePage() {
	notes, address := w.titleNotes()
	w.printf("<header class=\"title\">\n<h1>%s</h1>\n", w.Title)
	w.notes(notes, address)
	w.raw("</header>\n")
}

func (w *pageWriter) notes(notes []string, address string) {
	for _, note := range notes {
		w.printf("<p>%s</p>\n", note)
	}
	if markup.IsWebAddress(address) {
		w.printf("<p class=\"source\"><a href=\"%s\" rel=\"noreferrer\">%s</a></p>\n", markup.StrictAddress(address), address)
	}
}

// contents links to each section by a pattern with its id.
func (w *pageWriter) contents(sections []section, link string) {
	w.raw("<ol>\n")
	for _, s := range sections {
		w.printf(`<li><a href="%s">%s`, fmt.Sprintf(link, s.ID), s.Title)
		if s.Note != "" {
			w.printf(` <span class="muted">%s</span>`, s.Note)
		}
		w.raw("</a>")
		if s.Sections != nil {
			w.contents(s.Sections, link)
		}
		w.raw("</li>\n")
	}
	w.raw("</ol>\n")
}

// section writes a section, without those under it.
func (w *pageWriter) section(s section) (err error) {
	w.anchor, _, _ = strings.Cut(s.ID, "-")
	if s.Episode != nil {
		w.printf("<section class=\"title episode\" id=\"%s\">\n<h2>%s</h2>\n", s.ID, s.Title)
		w.notes(s.Episode.Notes, s.Episode.URL)
	} else {
		w.printf("<section class=\"chapter\" id=\"%s\">\n<h2>%s</h2>\n", s.ID, s.Title)
	}
	if s.Note != "" {
		w.printf("<p class=\"note\">%s</p>\n", s.Note)
	}
	w.battle(s.Battle)
	if s.Posts != nil {
		err = s.Posts(w.post)
	}
	w.raw(w.posts.Post(s.Body))
	w.raw("</section>\n")
	return err
}

// voices is how many colours the stylesheet has for names.
const voices = 8

func (w *pageWriter) post(p BookPost) error {
	class := "gm"
	if !p.GM {
		hash := fnv.New32a()
		hash.Write([]byte(p.Name))
		class = fmt.Sprint("voice-", hash.Sum32()>>8%voices)
	}
	w.printf(`<article class="post %s"`, class)
	if p.ID != "" {
		w.printf(` id="%s-p%s"`, w.anchor, strings.Join(strings.Fields(p.ID), "_"))
	}
	w.printf(">\n<header><h3>%s</h3> <p>", p.Name)
	for _, note := range msg.NonEmpty(append([]string{p.Account}, p.Notes...)...) {
		w.printf("<span>%s</span> ", note)
	}
	if when := p.when(w.Lang); when != "" && markup.IsWebAddress(p.URL) {
		w.printf(`<span><a href="%s" rel="noreferrer">%s</a></span>`, markup.StrictAddress(p.URL), when)
	} else if when != "" {
		w.printf("<span>%s</span>", when)
	}
	w.raw("</p></header>\n<div class=\"text\">")
	body, files := w.withAttachments(p.Body)
	w.raw(w.posts.Post(body))
	for _, file := range files {
		w.printf("<p>%s ", w.t("attachment.label"))
		w.offer(file)
		w.raw("</p>")
	}
	w.raw("</div>\n")
	w.battle(p.Battle)
	_, err := w.out.WriteString("</article>\n")
	return err
}

func (w *pageWriter) battle(b *game.Battle) {
	if b != nil {
		w.raw(`<figure class="map">` + w.drawn(battlemap.Map(b, w.Lang)) + "</figure>\n")
	}
}
