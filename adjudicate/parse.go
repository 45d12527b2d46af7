package adjudicate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/textfile"
)

// Parse reads a GM's rulebook file. Its error lists every mistake, each with
// its line; the filename is only for that.
func Parse(filename string, data []byte) (*Rulebook, error) {
	l, err := loadFile(filename, data)
	if err != nil {
		return nil, err
	}
	return l.book, nil
}

// Merged returns a rulebook file as untyped TOML, laid over all that it extends. It is for editors.
func Merged(data []byte) (map[string]any, error) {
	l, base, err := readFile("", data)
	if err != nil {
		return nil, err
	}
	return merge(base, l.top), nil
}

// loading is a file on its way to being a rulebook: its own tables (top), and what is remarked on them.
type loading struct {
	filename string
	doc      *textfile.Document
	own      file
	top      rawTOML
	book     *Rulebook
	remarks  []Remark
}

// readFile decodes a file, and returns it with all that it is merged into.
func readFile(filename string, data []byte) (l loading, base rawTOML, err error) {
	l.filename = filename
	if l.doc, err = textfile.TOML(filename, data, &l.own); err != nil {
		return l, nil, err
	}
	if _, err := textfile.TOML(filename, data, &l.top); err != nil {
		return l, nil, err
	}
	base, err = underlay(l.own, l.doc)
	return l, base, err
}

// loadFile returns as much as it has read, even with an error.
func loadFile(filename string, data []byte) (loading, error) {
	l, whole, err := readFile(filename, data)
	if err != nil {
		return l, err
	}
	checkIDs(l.doc, l.top, nil)
	if l.doc.Err() != nil {
		return l, l.doc.Err()
	}
	merged, err := decode(merge(whole, l.top))
	if err != nil {
		return l, fmt.Errorf("%s: %w", filename, err)
	}
	r, mistakes := merged.link()
	l.book, r.whole = r, whole
	for _, m := range mistakes {
		l.remark(m.Text, m.Path...)
		l.doc.Fault(msg.Err("rulebook.at", "where", strings.Join(m.Path, " › "), "text", m.Text), locate(l.top, m.Path)...)
	}
	for _, id := range rulebook.SortedKeys(merged.Options) {
		if book, err := r.system.With(map[string]string{id: fmt.Sprint(merged.Options[id])}); err != nil {
			l.remark(msg.Explain(err), "options", id)
			l.doc.Fault(err, "options", id)
		} else {
			r.system.Book = book
		}
	}
	return l, l.doc.Err()
}

func (l *loading) remark(text msg.Text, path ...string) *Remark {
	line := l.doc.Line(locate(l.top, path)...)
	located := msg.T("warning.at", "file", l.filename, "line", line, "where", strings.Join(path, " › "), "text", text)
	l.remarks = append(l.remarks, Remark{Path: slices.Clone(path), Line: line, Text: text, Located: located})
	return &l.remarks[len(l.remarks)-1]
}

// underlay returns all that the file is merged into.
func underlay(own file, doc *textfile.Document) (rawTOML, error) {
	layers := groundLayers()
	if own.Extends != "" {
		base, err := Source(own.Extends)
		if err != nil {
			doc.Fault(err, "extends")
			return nil, doc.Err()
		}
		layers = append(layers, base)
	}
	whole := rawTOML{}
	for _, data := range layers {
		var layer rawTOML
		if err := toml.Unmarshal(data, &layer); err != nil {
			return nil, err
		}
		whole = merge(whole, layer)
	}
	for i, path := range own.Drop {
		if !drop(whole, path) {
			doc.Fault(msg.Err("rulebook.no-such-drop", "path", path), "drop", i)
		}
	}
	return whole, nil
}

func decode(whole rawTOML) (*file, error) {
	data, err := toml.Marshal(whole)
	if err != nil {
		return nil, err
	}
	var f file
	if _, err := textfile.TOML("", data, &f); err != nil {
		return nil, err
	}
	return &f, nil
}
