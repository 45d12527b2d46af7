package adjudicate

import (
	"maps"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Meanings returns the names of what a word stands for in a tag, among all that Knowing can teach a word for.
func (r *Rulebook) Meanings(cast game.Cast, word string) []string {
	book, lang := r.system.Book, msg.EN
	if words.IsRussian(word) {
		lang = msg.RU
	}
	var names, actors words.Index[string]
	add := func(e rulebook.Entry) { rulebook.AddNames(&names, e, e.Label().In(lang)) }
	for _, move := range book.Moves {
		add(move.Entry)
	}
	for _, value := range book.Values {
		add(value.Entry)
	}
	for _, clause := range book.Clauses {
		add(clause.Entry)
		for _, option := range clause.Options {
			add(option)
		}
	}
	for _, item := range slices.Concat(cast.Items, book.Items) {
		names.AddAll(item.Names(), item.Name)
	}
	for _, actor := range cast.Actors {
		for _, name := range actor.Names() {
			names.Add(name, actor.Name)
			actors.Add(name, actor.Name)
		}
		for _, own := range slices.Concat(actor.Items, slices.Sorted(maps.Keys(actor.Values))) {
			if names.FindWhole(own) == nil {
				names.Add(own, own)
			}
		}
	}
	if found := names.FindWhole(word); found != nil {
		return found
	}
	// An actor also answers to a part of the name, if nobody shares it.
	if found := actors.Find(word); len(found) == 1 {
		return found
	}
	return nil
}
