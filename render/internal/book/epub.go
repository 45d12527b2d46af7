package book

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"os"
	"time"

	"arbiter/render/internal/markup"
)

// epubWriter streams the container: a library that builds one would hold the whole book in memory.
type epubWriter struct {
	pageWriter
	zip *zip.Writer
	// items are the manifest's, and spine the ids of those to read, in order.
	items []epubItem
	spine []string
	// maps wait for their chapter's file to end.
	maps     []string
	mapCount int
}

type epubItem struct{ id, path, mediaType, more string }

const xhtmlType = "application/xhtml+xml"

// WriteEPUB writes the book as EPUB 3, with the older table of contents too.
func (b Book) WriteEPUB(out io.Writer) error {
	w := &epubWriter{pageWriter: pageWriter{Book: b, out: bufio.NewWriterSize(nil, 32<<10)}, zip: zip.NewWriter(out)}
	packer, err := flate.NewWriter(nil, 2) // twice the default's speed, for a little more room
	if err != nil {
		return err
	}
	w.zip.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) {
		packer.Reset(to)
		return packer, nil
	})
	w.posts = markup.WithSpoilersOpen(markup.HTMLOptions{InlineStyles: true, Image: func(address string) string {
		if p := b.Pictures[address]; p.isPicture() {
			return p.Name
		}
		return ""
	}})
	// A book may carry any file, but may link only to its pages.
	w.offer = func(f savedFile) { w.printf("%s", b.t("attachment.in-book", "name", f.title, "path", "EPUB/"+f.Name)) }
	w.drawn = func(svg string) string {
		w.maps = append(w.maps, svg)
		return "<img" + markup.Attribute("src", mapName(w.mapCount+len(w.maps))) + markup.Attribute("alt", b.t("battle.map")) + "/>"
	}
	sections := b.sections()
	for _, step := range []func([]section) error{w.opening, w.chapters, w.savePictures, w.olderContents, w.manifest} {
		if err := step(sections); err != nil {
			return err
		}
	}
	return w.zip.Close()
}

func mapName(n int) string { return fmt.Sprintf("map-%03d.svg", n) }

func (w *epubWriter) file(path string, write func() error) error {
	entry, err := w.zip.CreateHeader(&zip.FileHeader{Name: path, Method: zip.Deflate, Modified: w.Modified.UTC()})
	if err != nil {
		return err
	}
	w.out.Reset(entry)
	return errors.Join(write(), w.out.Flush())
}

func (w *epubWriter) item(item epubItem, write func() error) error {
	w.items = append(w.items, item)
	return w.file("EPUB/"+item.path, write)
}

func (w *epubWriter) text(content string) func() error {
	return func() error {
		_, err := w.out.WriteString(content)
		return err
	}
}

const xmlDeclaration = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

func (w *epubWriter) page(id, title, more string, body func() error) error {
	w.spine = append(w.spine, id)
	return w.item(epubItem{id, id + ".xhtml", xhtmlType, more}, func() error {
		w.printf(xmlDeclaration+`<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="%[1]s" xml:lang="%[1]s">
<head><title>%[2]s</title><link rel="stylesheet" type="text/css" href="book.css"/></head>
<body>
`, string(w.Lang), title)
		defer w.raw("</body>\n</html>\n")
		return body()
	})
}

func (w *epubWriter) opening(sections []section) error {
	// Readers look for this at a fixed offset, so it has no compression and no extra fields.
	const kind = "application/epub+zip"
	entry, err := w.zip.CreateRaw(&zip.FileHeader{Name: "mimetype", CreatorVersion: 20, ReaderVersion: 20,
		CRC32: crc32.ChecksumIEEE([]byte(kind)), CompressedSize64: uint64(len(kind)), UncompressedSize64: uint64(len(kind))})
	if err == nil {
		_, err = io.WriteString(entry, kind)
	}
	if err != nil {
		return err
	}
	return errors.Join(
		w.file("META-INF/container.xml", w.text(archiveFile("container.xml"))),
		w.item(epubItem{"style", "book.css", "text/css", ""}, w.text(archiveFile("book.css"))),
		w.page("title", w.Title, "", func() error {
			w.titlePage()
			return nil
		}),
		w.page("contents", w.t("archive.contents"), ` properties="nav"`, func() error {
			w.printf("<nav epub:type=\"toc\" id=\"contents\" class=\"chapter\">\n<h2>%s</h2>\n", w.t("archive.contents"))
			w.contents(sections, "%s.xhtml")
			return w.text("</nav>\n")()
		}))
}

func (w *epubWriter) chapters(sections []section) error {
	return eachSection(sections, func(s section) error {
		err := w.page(s.ID, s.Title, "", func() error { return w.section(s) })
		for i := 0; i < len(w.maps) && err == nil; i++ {
			w.mapCount++
			err = w.item(epubItem{fmt.Sprint("map", w.mapCount), mapName(w.mapCount), "image/svg+xml", ""}, w.text(w.maps[i]))
		}
		w.maps = nil
		return err
	})
}

func (w *epubWriter) savePictures([]section) error {
	needsBlank := false
	for i, p := range w.pictures() {
		item := epubItem{fmt.Sprint("picture", i+1), p.Name, p.MediaType, ""}
		if p.MediaType == "image/webp" { // which readers before EPUB 3.3 need not know
			item.more, needsBlank = ` fallback="blank"`, true
		}
		err := w.item(item, func() error {
			data, err := os.ReadFile(p.File)
			_, _ = w.out.Write(data)
			return err
		})
		if err != nil {
			return err
		}
	}
	if !needsBlank {
		return nil
	}
	return w.item(epubItem{"blank", "blank.png", "image/png", ""}, func() error {
		return png.Encode(w.out, image.NewAlpha(image.Rect(0, 0, 1, 1)))
	})
}

func (w *epubWriter) identifier() string {
	id := sha256.Sum256([]byte(w.ID))
	id[6], id[8] = id[6]&0x0f|0x50, id[8]&0x3f|0x80 // a UUID made from a name
	return fmt.Sprintf("urn:uuid:%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}

func (w *epubWriter) olderContents(sections []section) error {
	var points func([]section)
	points = func(sections []section) {
		for _, s := range sections {
			w.printf(`<navPoint id="%[1]s"><navLabel><text>%[2]s</text></navLabel><content src="%[1]s.xhtml"/>`, s.ID, s.Title)
			points(s.Sections)
			w.raw("</navPoint>\n")
		}
	}
	return w.item(epubItem{"ncx", "toc.ncx", "application/x-dtbncx+xml", ""}, func() error {
		w.printf(xmlDeclaration+`<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1">
<head><meta name="dtb:uid" content="%s"/></head>
<docTitle><text>%s</text></docTitle>
<navMap>
`, w.identifier(), w.Title)
		points(sections)
		return w.text("</navMap>\n</ncx>\n")()
	})
}

func (w *epubWriter) manifest([]section) error {
	return w.file("EPUB/book.opf", func() error {
		w.printf(xmlDeclaration+`<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="book-id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="book-id">%s</dc:identifier>
<dc:title>%s</dc:title>
<dc:language>%s</dc:language>
<meta property="dcterms:modified">%s</meta>
`, w.identifier(), w.Title, string(w.Lang), w.Modified.UTC().Format(time.RFC3339))
		for _, author := range w.Authors {
			w.printf("<dc:creator>%s</dc:creator>\n", author)
		}
		w.raw("</metadata>\n<manifest>\n")
		for _, item := range w.items {
			w.printf(`<item id="%s" href="%s" media-type="%s"`, item.id, item.path, item.mediaType)
			w.raw(item.more + "/>\n")
		}
		w.raw("</manifest>\n<spine toc=\"ncx\">\n")
		for _, id := range w.spine {
			w.printf("<itemref idref=\"%s\"/>\n", id)
		}
		return w.text("</spine>\n</package>\n")()
	})
}
