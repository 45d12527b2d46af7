package book

import (
	"bufio"
	"encoding/base64"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"arbiter/render/internal/markup"
)

// pagePolicy lets the page load nothing and run nothing.
const pagePolicy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"

// standIn is a clear pixel, in place of which the stylesheet shows a picture that is used often.
const standIn = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7#"

// WriteHTML writes the book as one page that needs nothing else.
func (b Book) WriteHTML(out io.Writer) error {
	var unread error
	embedded := func(p Picture) string {
		data, err := os.ReadFile(p.File)
		unread = errors.Join(unread, err)
		return "data:" + p.MediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
	}
	w := &pageWriter{Book: b, out: bufio.NewWriterSize(out, 64<<10), drawn: func(svg string) string { return svg }}
	w.posts = markup.HTMLOptions{InlineStyles: true, Image: func(address string) string {
		switch p, saved := b.Pictures[address]; {
		case !saved || !p.isPicture():
			return ""
		case p.isUsedOften():
			return standIn + p.Name
		default:
			return embedded(p)
		}
	}}
	offered := map[string]bool{}
	w.offer = func(f savedFile) {
		if offered[f.Name] {
			w.printf(`<a href="#file-%s">%s</a>`, f.Name, f.title)
			return
		}
		offered[f.Name] = true
		w.printf(`<a id="file-%s" download="%s" href="%s">%[2]s</a>`, f.Name, f.title, embedded(f.Picture))
	}
	w.openPage()
	for _, p := range b.pictures() {
		if p.isUsedOften() {
			w.raw(`<style>img[src$="#` + p.Name + `"]{content:url(` + embedded(p) + ")}</style>\n")
		}
	}
	w.raw("</head>\n<body>\n")
	w.titlePage()
	sections := b.sections()
	w.printf("<nav id=\"contents\" class=\"chapter\">\n<h2>%s</h2>\n", b.t("archive.contents"))
	w.contents(sections, "#%s")
	w.raw("</nav>\n<main>\n")
	if err := eachSection(sections, w.section); err != nil {
		return err
	}
	w.printf("</main>\n<a class=\"up\" href=\"#contents\" title=\"%[1]s\" aria-label=\"%[1]s\">☰</a>\n</body>\n</html>\n",
		b.t("archive.contents"))
	return errors.Join(unread, w.out.Flush())
}

// openPage starts a page, and leaves its head element open for the caller to add to.
func (w *pageWriter) openPage() {
	w.printf(`<!DOCTYPE html>
<html lang="%s">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta http-equiv="Content-Security-Policy" content="`+pagePolicy+`"/>
<title>%s</title>
`, string(w.Lang), w.Title)
	w.raw("<style>\n" + archiveFile("book.css") + archiveFile("screen.css") + "</style>\n")
}

// isUsedOften reports that a copy for each use would swell the page.
func (p Picture) isUsedOften() bool { return p.isPicture() && int64(p.Uses-1)*p.Size > 256<<10 }

// pictures lists the pictures in order of name.
func (b Book) pictures() []Picture {
	return slices.SortedFunc(maps.Values(b.Pictures), func(a, b Picture) int { return strings.Compare(a.Name, b.Name) })
}

func eachSection(sections []section, visit func(section) error) error {
	for _, s := range sections {
		if err := visit(s); err != nil {
			return err
		}
		if err := eachSection(s.Sections, visit); err != nil {
			return err
		}
	}
	return nil
}
