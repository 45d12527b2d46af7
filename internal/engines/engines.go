// Package engines holds one profile file for each forum engine. Reading a board and
// writing for it both start from that file, so a new engine needs no code.
package engines

import (
	"cmp"
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:embed profiles/*.toml
var files embed.FS

// Engine is a profile file, named by the setting that chooses it.
type Engine struct {
	Name string
	File []byte
	Shared
}

// Shared is the part of a profile that is not about reading pages.
type Shared struct {
	// Order settles which engine an element gives away, if it fits several: the lowest.
	Order  int    `toml:"order"`
	Markup Markup `toml:"markup"`
}

// Markup is what an engine takes in a post. In a tag, %s stands for the text; an empty tag is one that it lacks.
type Markup struct {
	// Longest is the usual limit on a post, in characters or, with InBytes, in bytes.
	Longest  int  `toml:"longest"`
	InBytes  bool `toml:"in_bytes"`
	Markdown bool `toml:"markdown"`
	// Imageboard markup reads *, %% and a leading > too, and has no links or quotes.
	Imageboard bool `toml:"imageboard"`
	// KeepsJoiner is set where a word joiner is known to reach the page.
	KeepsJoiner bool `toml:"keeps_joiner"`

	Small   string `toml:"small"`
	Heading string `toml:"heading"`
	List    string `toml:"list"`
	Item    string `toml:"item"`
	Strike  string `toml:"strike"`
	Rule    string `toml:"rule"`
	Table   string `toml:"table"`
	Cell    string `toml:"cell"`
	Spoiler string `toml:"spoiler"`
	// TitledSpoiler opens a spoiler that has a title. Here %s is the title.
	TitledSpoiler string `toml:"titled_spoiler"`
}

// All lists the engines in their order.
var All = sync.OnceValue(func() (all []Engine) {
	entries, _ := files.ReadDir("profiles") // embedded, so they are there
	for _, entry := range entries {
		e := Engine{Name: strings.TrimSuffix(entry.Name(), ".toml")}
		e.File, _ = files.ReadFile(path.Join("profiles", entry.Name()))
		if err := toml.Unmarshal(e.File, &e.Shared); err != nil {
			panic(fmt.Errorf("profile %s: %w", e.Name, err)) // tests load them
		}
		all = append(all, e)
	}
	slices.SortStableFunc(all, func(a, b Engine) int { return cmp.Compare(a.Order, b.Order) })
	return all
})
