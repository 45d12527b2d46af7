package msg

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"arbiter/internal/idle"
	"arbiter/templates"
)

// entry is one message. Its Text is for every reader. Terminal and Desk follow it in that
// front end alone, and hold the remedy that can be followed there.
type entry struct {
	Text
	Terminal Text `toml:"terminal"`
	Desk     Text `toml:"desk"`
	Code     Code `toml:"code"`
}

func (e entry) at(front FrontEnd) Text {
	remedy := e.Terminal
	if front == Desk {
		remedy = e.Desk
	}
	if remedy.IsZero() || e.IsZero() {
		return cmp.Or(e.Text, remedy)
	}
	return Join([]Text{e.Text, remedy}, " ")
}

// catalogue maps "area.name" to the entry "name" of messages/area.toml.
var catalogue = idle.Keep(func() map[string]entry {
	all, err := loadCatalogue(templates.FS)
	if err != nil {
		panic(err) // the files are embedded, and a test loads them
	}
	return all
})

func loadCatalogue(files fs.FS) (map[string]entry, error) {
	names, err := fs.Glob(files, "messages/*.toml")
	if err != nil {
		return nil, err
	}
	all := map[string]entry{}
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		var entries map[string]entry
		if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&entries); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		area := strings.TrimSuffix(path.Base(name), ".toml")
		for key, text := range entries {
			all[area+"."+key] = text
		}
	}
	return all, nil
}

// Has reports whether the catalogue holds key.
func Has(key string) bool {
	_, ok := catalogue()[key]
	return ok
}

// T returns the catalogue's entry with its placeholders filled, as Text.Fill does.
func T(key string, args ...any) Text {
	e, ok := catalogue()[key]
	if !ok {
		return Raw(key)
	}
	return forBoth(e.at(Terminal), e.at(Desk)).Fill(args...)
}

// T is the catalogue's entry as this front end words it.
func (front FrontEnd) T(key string, args ...any) Text { return front.Words(T(key, args...)) }
