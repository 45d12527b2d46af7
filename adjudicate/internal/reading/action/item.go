package action

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// carried gives each item the rulebook's words for its kind too: «длинный лук» is a bow.
func (w Words) carried() []game.Item {
	if w.Actor == nil {
		return nil
	}
	items := w.Carried(w.Actor)
	for i, item := range items {
		own := words.Split(item.Name)
		for _, kind := range w.Book.Items {
			if slices.Contains(own, words.Fold(kind.Name)) {
				items[i].Aliases = slices.Concat(items[i].Aliases, kind.Aliases)
			}
		}
	}
	return items
}

// FindCarried returns the actor's item that written names, or a refusal.
func (w Words) FindCarried(written string) (*game.Item, error) {
	return w.findItem(written, w.carried(), msg.T("rules.not-carried", "actor", w.ActorName, "item", phrase.Short(written)))
}

// FindItem returns any known item that written names, the actor's own first, or a refusal.
func (w Words) FindItem(written string) (*game.Item, error) {
	lack := msg.T("rules.unknown-item", "item", phrase.Short(written))
	for _, items := range [][]game.Item{w.carried(), w.State.Items} {
		if phrase.Lookup(w.itemIndex(items), written) != nil {
			return w.findItem(written, items, lack)
		}
	}
	return w.findItem(written, slices.Concat(w.carried(), w.State.Items, w.Book.Items), lack)
}

func (w Words) findItem(written string, items []game.Item, lack msg.Text) (*game.Item, error) {
	index := w.itemIndex(items)
	found := phrase.Lookup(index, written)
	// "нож" is the plain knife, though "нож (урон 3)" answers to that too.
	if own := slices.IndexFunc(found, func(name string) bool { return words.Key(name) == words.Key(written) }); own >= 0 {
		found = found[own : own+1]
	}
	switch len(found) {
	case 0:
		near := index.Nearest(written)
		return nil, w.Refuse("no-such-item", phrase.Hint(lack, near), w.Reword(written, near))
	case 1:
		return new(w.Item(found[0])), nil
	default:
		return nil, w.Refuse("ambiguous-name", msg.T("rules.ambiguous-name",
			"name", phrase.Short(written), "names", phrase.Listed(found)), w.Reword(written, found[0]))
	}
}
