package rules

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Item returns the item of this name or alias as the cast defines it, or else
// the rulebook. An item that neither defines has only its name.
func (a *Act) Item(name string) game.Item {
	key := words.Key(name)
	same := func(other string) bool { return words.Key(other) == key }
	for _, items := range [][]game.Item{a.State.Items, a.Book.Items} {
		i := slices.IndexFunc(items, func(item game.Item) bool { return item.Name == name })
		if i < 0 {
			i = slices.IndexFunc(items, func(item game.Item) bool { return same(item.Name) || slices.ContainsFunc(item.Aliases, same) })
		}
		if i >= 0 {
			item := items[i]
			item.Aliases = item.Names()
			item.Name = name
			return item
		}
	}
	return game.Item{Name: name}
}

// ItemName returns the name of the defined item that written is a form of, or else written itself.
func (a *Act) ItemName(written string) string {
	if found := a.itemIndex(slices.Concat(a.State.Items, a.Book.Items)).FindWhole(written); found != nil {
		return found[0]
	}
	return written
}

// Carried returns what an actor carries, in the sheet's order.
func (a *Act) Carried(actor *game.Actor) []game.Item {
	items := make([]game.Item, len(actor.Items))
	for i, name := range actor.Items {
		items[i] = a.Item(name)
	}
	return items
}

func (a *Act) carried() []game.Item {
	if a.Actor == nil {
		return nil
	}
	return a.Carried(a.Actor)
}

func (a *Act) itemIndex(items []game.Item) *words.Index[string] {
	var index words.Index[string]
	for _, item := range items {
		for _, name := range item.Names() {
			index.Add(name, item.Name)
		}
	}
	return &index
}

// FindCarried returns the actor's item that written names, or a refusal.
func (a *Act) FindCarried(written string) (*game.Item, error) {
	return a.findItem(written, a.carried(), msg.T("rules.not-carried", "actor", a.Ruling.Actor, "item", Short(written)))
}

// FindItem returns any known item that written names, the actor's own first, or a refusal.
func (a *Act) FindItem(written string) (*game.Item, error) {
	lack := msg.T("rules.unknown-item", "item", Short(written))
	for _, items := range [][]game.Item{a.carried(), a.State.Items} {
		if Lookup(a.itemIndex(items), written) != nil {
			return a.findItem(written, items, lack)
		}
	}
	return a.findItem(written, slices.Concat(a.carried(), a.State.Items, a.Book.Items), lack)
}

func (a *Act) findItem(written string, items []game.Item, lack msg.Text) (*game.Item, error) {
	index := a.itemIndex(items)
	switch found := Lookup(index, written); len(found) {
	case 0:
		near := index.Nearest(written)
		return nil, a.RefuseWith("no-such-item", Hint(lack, near), a.Reword(written, near))
	case 1:
		return new(a.Item(found[0])), nil
	default:
		return nil, a.RefuseWith("ambiguous-name", msg.T("rules.ambiguous-name", "name", Short(written), "names", listed(found)), a.Reword(written, found[0]))
	}
}
