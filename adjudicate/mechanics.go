package adjudicate

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/adjudicate/internal/mechanics/battle"
	"arbiter/adjudicate/internal/mechanics/common"
	"arbiter/adjudicate/internal/mechanics/d20"
	"arbiter/adjudicate/internal/mechanics/percent"
	"arbiter/adjudicate/internal/mechanics/plain"
	"arbiter/adjudicate/internal/mechanics/pools"
	"arbiter/adjudicate/internal/mechanics/tau"
	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/conduct"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
)

// file is a whole rulebook file: what all have, and a section for each mechanic.
type file struct {
	// Extends names the built-in rulebook that the file is merged into, and Drop
	// what to take out of that first: "move.seize".
	Extends string   `toml:"extends"`
	Drop    []string `toml:"drop"`
	// Mechanic is the Go that rules its moves. A game of plain moves has none.
	Mechanic string `toml:"mechanic"`
	// Options give settings other defaults.
	Options map[string]any `toml:"options"`

	rulebook.Book

	Percent percent.Section     `toml:"percent"`
	Tau     tau.Section         `toml:"tau"`
	D20     d20.Section         `toml:"d20"`
	Pools   pools.Section       `toml:"pools"`
	Wargame battlefield.Section `toml:"wargame"`
	Conduct conduct.Section     `toml:"conduct"`
}

var mechanics = map[string]func(*file) rules.Mechanic{
	"percent": func(f *file) rules.Mechanic { return percent.New(&f.Book, &f.Percent) },
	"tau":     func(f *file) rules.Mechanic { return tau.New(&f.Book, &f.Tau) },
	"d20":     func(f *file) rules.Mechanic { return d20.New(&f.Book, &f.D20) },
	"pools":   func(f *file) rules.Mechanic { return pools.New(&f.Book, &f.Pools) },
}

// groundLayers are the files that lie under every rulebook.
func groundLayers() [][]byte {
	return slices.Concat([][]byte{common.Layer, rules.Layer, action.Layer}, battle.Layers(), conduct.Layers())
}

// link builds the file's mechanics, and binds its moves to them.
func (f *file) link() (*Rulebook, []rulebook.Mistake) {
	f.Inherit()
	var all []rules.Mechanic
	if build := mechanics[f.Mechanic]; build != nil {
		all = append(all, build(f))
	} else if f.Mechanic != "" {
		f.Expect(f.Mechanic, rulebook.SortedKeys(mechanics), "mechanic")
	}
	battles := battle.New(&f.Book, &f.Wargame)
	conduct.Load(&f.Book, &f.Conduct)
	all = append(all, battles.Mechanic(), common.New(), rules.Initiative(), rules.Clocks())
	all = slices.Insert(all, 0, plain.New(&f.Book, all))
	system, mistakes := rules.Link(&f.Book, all...)
	return &Rulebook{system: system, file: f, battles: battles}, mistakes
}
