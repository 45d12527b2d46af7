package adjudicate

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/textfile"
)

// Parse reads a GM's rulebook file. Its error lists every mistake, each with
// its line; the filename is only for that.
func Parse(filename string, data []byte) (*Rulebook, error) {
	var own file
	doc, err := textfile.TOML(filename, data, &own)
	if err != nil {
		return nil, err
	}
	var top rawTOML
	if _, err := textfile.TOML(filename, data, &top); err != nil {
		return nil, err
	}
	whole, err := underlay(own, doc)
	if err != nil {
		return nil, err
	}
	checkIDs(doc, top, nil)
	if doc.Err() != nil {
		return nil, doc.Err()
	}
	merged, err := decode(merge(whole, top))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filename, err)
	}
	r, mistakes := merged.link()
	for _, m := range mistakes {
		doc.Fault(msg.Err("rulebook.at", "where", strings.Join(m.Path, " › "), "text", m.Text), locate(top, m.Path)...)
	}
	for _, id := range rulebook.SortedKeys(merged.Options) {
		if book, err := r.system.With(map[string]string{id: fmt.Sprint(merged.Options[id])}); err != nil {
			doc.Fault(err, "options", id)
		} else {
			r.system.Book = book
		}
	}
	if err := doc.Err(); err != nil {
		return nil, err
	}
	return r, nil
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
