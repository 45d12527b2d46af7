package post

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"arbiter/internal/idle"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// addressOf returns where a link leads, or where a picture is.
func (r *htmlReader) addressOf(n *html.Node) string {
	if n.DataAtom == atom.Img {
		// Lazy loaders keep the real address aside and put a blank in src.
		return r.address(firstAttr(n, "data-url", "data-src", "src"))
	}
	return r.address(firstAttr(n, "href"))
}

// fileOf returns the address of the file that an element stands for, or "".
func (r *htmlReader) fileOf(n *html.Node) string {
	if r.Attached == nil || !r.Attached(n) {
		return ""
	}
	for outer := range n.Ancestors() {
		if outer.DataAtom == atom.A && r.Attached(outer) {
			return "" // it is the thumbnail or the icon of that link
		}
	}
	if address := r.addressOf(n); strings.HasPrefix(address, "http") {
		return strings.TrimSuffix(address, ";image") // SMF's way to ask for the same file, shown in place
	}
	return ""
}

// markFile marks the node just read from n, if that is an attachment.
func (r *htmlReader) markFile(out []Node, n *html.Node) []Node {
	if file := r.fileOf(n); file != "" && len(out) > 0 && out[len(out)-1].Attr == r.addressOf(n) {
		out[len(out)-1].File = file
	}
	return out
}

// downloads is "(Size: 1 KB / Downloads: 3)" or "(1 KB, 3 views)", which some engines write bare after a file's link.
var downloads = idle.Regexp(`(?i)^\s*\([^()[]*\d[\s\x{a0}]*(?:[kmg]i?b|bytes|[кмг]б|байт)[^()[]*\d[^()[]*\)`)

// textAfter reads text, and sets apart the counter that may follow an attachment.
func (r *htmlReader) textAfter(out []Node, raw string) []Node {
	if len(out) == 0 || out[len(out)-1].File == "" {
		return r.text(out, raw)
	}
	file, counter := out[len(out)-1].File, downloads().FindString(raw)
	if counter != "" {
		out = r.text(out, counter)
		out[len(out)-1].File = file
	}
	return r.text(out, raw[len(counter):])
}

// WithListed ends a body with the files that a page lists under it, given as their links
// and pictures. A file comes once, and not at all if the body shows it.
func WithListed(body Node, elements []*html.Node, markup Markup) Node {
	r := htmlReader{Markup: markup}
	shown := map[string]bool{}
	body.EachFile(func(n Node) { shown[n.File] = true })
	var files []Node
	for _, n := range elements {
		file := r.fileOf(n)
		if file == "" || shown[file] {
			continue
		}
		at := slices.IndexFunc(files, func(f Node) bool { return f.File == file })
		if at < 0 {
			at, files = len(files), append(files, Node{File: file})
		}
		if name := captionOf(n); name != "" {
			files[at].Text = name
		} else if picture := pictureIn(n); picture != nil {
			files[at].Attr, files[at].Text = r.addressOf(picture), cmp.Or(files[at].Text, nameIn(firstAttr(picture, "alt", "title")))
		}
	}
	if files == nil {
		return body
	}
	list := Node{Kind: Files}
	for _, f := range files {
		list.Children = append(list.Children, Node{Kind: Paragraph, Children: []Node{listed(f.File, f.Attr, f.Text)}})
	}
	body.Children = append(body.Children, list)
	return body
}

func listed(file, thumbnail, name string) Node {
	label := Node{Text: cmp.Or(name, path.Base(file))}
	if thumbnail != "" {
		label.Kind, label.Attr = Image, thumbnail
	}
	return Node{Kind: Link, Attr: file, File: file, Children: []Node{label}}
}

func pictureIn(n *html.Node) *html.Node {
	if n.DataAtom == atom.Img {
		return n
	}
	for inner := range n.Descendants() {
		if inner.DataAtom == atom.Img {
			return inner
		}
	}
	return nil
}

// FileName returns what an attachment is called. It is never empty.
func (n Node) FileName() string {
	name := cmp.Or(n.PlainText(), n.Text)
	n.Each(Image, func(picture Node) { name = cmp.Or(name, picture.Text) })
	return cmp.Or(nameIn(name), path.Base(n.File))
}

// Thumbnail returns the address of the picture that stands for an attachment, if that is not the file itself.
func (n Node) Thumbnail() (address string) {
	n.Each(Image, func(picture Node) {
		if picture.Attr != n.File {
			address = picture.Attr
		}
	})
	return address
}

// labelledName finds the name in a picture's tip, which also gives its size and its views.
var labelledName = idle.Regexp(`(?m):\s*(\S[^:\r\n]*\.\pL\w{1,4})\s*(?:\r|$)`)

func nameIn(tip string) string {
	if found := labelledName().FindStringSubmatch(tip); found != nil {
		return found[1]
	}
	return strings.ToValidUTF8(tip[:min(len(tip), longestCaption)], "")
}
