package msg

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"arbiter/templates"
)

// catalogue maps "area.name" to the entry "name" of messages/area.toml.
var catalogue = sync.OnceValue(func() map[string]Text {
	all, err := loadCatalogue(templates.FS)
	if err != nil {
		panic(err) // the files are embedded, and a test loads them
	}
	return all
})

func loadCatalogue(files fs.FS) (map[string]Text, error) {
	names, err := fs.Glob(files, "messages/*.toml")
	if err != nil {
		return nil, err
	}
	all := map[string]Text{}
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		var entries map[string]Text
		if err := toml.Unmarshal(data, &entries); err != nil {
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
	text, ok := catalogue()[key]
	if !ok {
		return Raw(key)
	}
	return text.Fill(args...)
}
