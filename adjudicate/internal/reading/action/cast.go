package action

import (
	"slices"
	"sync"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// Cast finds the actors, items and values that a tag's words name.
type Cast struct {
	Book  *rulebook.Book
	State *game.State

	actors func() *words.Index[string]
}

// NewCast indexes the names of the actors that the state holds now.
func NewCast(book *rulebook.Book, state *game.State) Cast {
	actors := state.Actors
	index := sync.OnceValue(func() *words.Index[string] {
		var index words.Index[string]
		for _, actor := range actors {
			index.AddAll(actor.Names(), actor.Name)
		}
		return rulebook.Taught(book, &index)
	})
	return Cast{Book: book, State: state, actors: index}
}

// In returns the cast as it stands in a later state that has the same actors.
func (c Cast) In(state *game.State) Cast {
	c.State = state
	return c
}

// Called returns the actor whose whole name or alias this is, or nil.
func (c Cast) Called(name string) *game.Actor {
	same := func(own string) bool { return words.Key(own) == words.Key(name) }
	for i := range c.State.Actors {
		actor := &c.State.Actors[i]
		if same(actor.Name) || slices.ContainsFunc(actor.Aliases, same) {
			return actor
		}
	}
	return nil
}

// FindValue returns the key on the actor's sheet that written names: a value of
// the book, a member of a family ("Hx Кайс") or a key of the sheet's own.
func (c Cast) FindValue(actor *game.Actor, written string) (string, bool) {
	for _, v := range c.Book.Names.Values.FindWhole(written) {
		if key, fits := v.KeyFor(actor.Kind); key == v.ID || fits {
			return key, true
		}
	}
	if found := words.IndexOf(rulebook.SortedKeys(actor.Values)).FindWhole(written); len(found) > 0 {
		return found[0], true
	}
	for _, s := range words.Tokens(written) {
		family, member := c.Book.Names.Values.FindWhole(written[:s.End]), phrase.Lookup(c.actors(), written[s.End:])
		if len(family) > 0 && len(member) == 1 {
			return family[0].ID + ":" + member[0], true
		}
	}
	return "", false
}

// Item returns the item of this name or alias as the cast defines it, or else the rulebook.
// An item that neither defines has only its name, and what that says: see figuredItem.
func (c Cast) Item(name string) game.Item {
	key := words.Key(name)
	same := func(other string) bool { return words.Key(other) == key }
	for _, items := range [][]game.Item{c.State.Items, c.Book.Items} {
		i := slices.IndexFunc(items, func(item game.Item) bool { return item.Name == name })
		if i < 0 {
			i = slices.IndexFunc(items, func(item game.Item) bool { return same(item.Name) || slices.ContainsFunc(item.Aliases, same) })
		}
		if i >= 0 {
			item := items[i]
			item.Aliases = item.Names()
			item.Name = name
			item.Values = c.Book.ItemValuesByID(item.Values)
			return item
		}
	}
	return c.figuredItem(name)
}

// ItemName returns the name of the defined item that written is a form of, or else written itself.
func (c Cast) ItemName(written string) string {
	if found := c.itemIndex(slices.Concat(c.State.Items, c.Book.Items)).FindWhole(written); found != nil {
		return found[0]
	}
	return written
}

// Carried returns what an actor carries, in the sheet's order.
func (c Cast) Carried(actor *game.Actor) []game.Item {
	items := make([]game.Item, len(actor.Items))
	for i, name := range actor.Items {
		items[i] = c.Item(name)
	}
	return items
}

func (c Cast) itemIndex(items []game.Item) *words.Index[string] {
	var index words.Index[string]
	for _, item := range items {
		index.AddAll(item.Names(), item.Name)
	}
	return rulebook.Taught(c.Book, &index)
}
