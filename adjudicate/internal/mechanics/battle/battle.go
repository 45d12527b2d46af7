// Package battle resolves a round of a wargame: it plans every unit's orders, and then plays them
// all at once.
package battle

import (
	_ "embed"
	"sync"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/adjudicate/internal/reading/order"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

var (
	//go:embed model.toml
	modelLayer []byte
	//go:embed vocabulary.toml
	vocabularyLayer []byte
	//go:embed settings/fantasy.toml
	fantasyLayer []byte
	//go:embed settings/musket.toml
	musketLayer []byte
	//go:embed settings/naval.toml
	navalLayer []byte
	//go:embed settings/space.toml
	spaceLayer []byte
)

// Layers are the files that lie under every rulebook and give the section its defaults.
func Layers() [][]byte {
	return [][]byte{modelLayer, vocabularyLayer, fantasyLayer, musketLayer, navalLayer, spaceLayer}
}

// Rules is a Section made ready for use. It is safe for many goroutines.
type Rules struct {
	*battlefield.Section
	vocabulary func() *order.Vocabulary
}

// New checks the section, and notes its mistakes in the book.
func New(book *rulebook.Book, section *battlefield.Section) *Rules {
	section.Check(book)
	vocabulary := sync.OnceValue(func() *order.Vocabulary { return order.NewVocabulary(book, section) })
	vocabulary() // building it checks the words
	return &Rules{Section: section, vocabulary: vocabulary}
}

// Mechanic returns what prepares the sheets of units.
func (r *Rules) Mechanic() rules.Mechanic {
	return rules.Mechanic{Prepare: func(_ *rulebook.Book, actor *game.Actor) { r.Prepare(actor) }}
}

// EventKinds lists the events that the GM can add, each named by its words.
func (r *Rules) EventKinds() []game.Named {
	var kinds []game.Named
	for _, id := range rulebook.SortedKeys(r.Events) {
		kinds = append(kinds, game.Named{ID: id, Name: msg.Join([]msg.Text{r.Events[id].Name, r.Events[id].Text}, ": ")})
	}
	return kinds
}
