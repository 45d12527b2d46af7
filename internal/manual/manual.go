// Package manual turns a Markdown page of the manual into HTML for the desk's help. It keeps nothing between calls.
package manual

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"arbiter/internal/msg"
)

// Manual is a folder of pages. A page's name is its path with no ending: NAME.md is in English, and NAME.ru.md is its Russian twin.
type Manual struct {
	Files fs.FS
	// Root is the address that the folder is served under, with its last slash.
	Root string
}

// Page is a page as one reader gets it.
type Page struct {
	Title string
	// Lang is English for any reader if the page has no twin.
	Lang msg.Lang
	HTML template.HTML
}

// Page renders the named page. The error is fs.ErrNotExist if there is none.
func (m Manual) Page(name string, reader msg.Lang) (Page, error) {
	if !m.has(name+".md") || strings.HasSuffix(name, ".ru") {
		return Page{}, fs.ErrNotExist
	}
	english, err := m.parse(name + ".md")
	if err != nil {
		return Page{}, err
	}
	shown, lang := english, msg.EN
	if reader == msg.RU && m.has(name+".ru.md") {
		if shown, err = m.parse(name + ".ru.md"); err != nil {
			return Page{}, err
		}
		lang = msg.RU
		shown.borrowAnchors(english)
	}
	m.relink(shown)
	var body bytes.Buffer
	if err := markdown().Renderer().Render(&body, shown.source, shown.tree); err != nil {
		return Page{}, fmt.Errorf("rendering %s: %w", shown.file, err)
	}
	page := Page{Title: name, Lang: lang, HTML: template.HTML(body.String())} // goldmark leaves out raw HTML
	if len(shown.headings) > 0 {
		page.Title = shown.headings[0].words
	}
	return page, nil
}

// has reports whether there is such a file. A folder is none.
func (m Manual) has(file string) bool {
	info, err := fs.Stat(m.Files, file)
	return err == nil && !info.IsDir()
}

// markdown aligns a table's cells by an attribute, since the desk allows no inline styles.
func markdown() goldmark.Markdown {
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return goldmark.New(goldmark.WithExtensions(tables))
}

// document is a parsed file.
type document struct {
	file     string
	source   []byte
	tree     ast.Node
	headings []heading
}

func (m Manual) parse(file string) (*document, error) {
	source, err := fs.ReadFile(m.Files, file)
	if err != nil {
		return nil, err
	}
	d := &document{file: file, source: source, tree: markdown().Parser().Parse(text.NewReader(source))}
	d.anchorHeadings()
	return d, nil
}

// nodes returns every node of type N under root, in the order of the text.
func nodes[N ast.Node](root ast.Node) (found []N) {
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		if node, ok := child.(N); ok {
			found = append(found, node)
		}
		found = append(found, nodes[N](child)...)
	}
	return found
}

// wordsOf is a node's text without its markup.
func (d *document) wordsOf(node ast.Node) string {
	var words strings.Builder
	for _, part := range nodes[*ast.Text](node) {
		words.Write(part.Value(d.source))
	}
	return words.String()
}
