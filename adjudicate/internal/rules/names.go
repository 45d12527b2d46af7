package rules

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// actors indexes the cast's names and aliases.
func (r *round) actors() *words.Index[string] {
	if r.names == nil {
		r.names = &words.Index[string]{}
		for _, actor := range r.state.Actors {
			for _, name := range actor.Names() {
				r.names.Add(name, actor.Name)
			}
		}
	}
	return r.names
}

// Called returns the actor whose whole name or alias this is, or nil.
func (a *Act) Called(name string) *game.Actor {
	same := func(own string) bool { return words.Key(own) == words.Key(name) }
	for _, actor := range a.Everyone() {
		if same(actor.Name) || slices.ContainsFunc(actor.Aliases, same) {
			return actor
		}
	}
	return nil
}

// FindActor returns the one actor that written names, or a refusal.
func (a *Act) FindActor(written string) (*game.Actor, error) {
	return a.findActor(written, func(name string) *game.Reading { return a.Reword(written, name) })
}

func (a *Act) findActor(written string, reword func(name string) *game.Reading) (*game.Actor, error) {
	if actor := a.State.Actor(written); actor != nil {
		return actor, nil
	}
	found := Lookup(a.round.actors(), written)
	switch len(found) {
	case 0:
		near := a.round.actors().Nearest(written)
		return nil, a.RefuseWith("unknown-name", Hint(msg.T("rules.unknown-name", "name", Short(written)), near), reword(near))
	case 1:
		return a.State.Actor(found[0]), nil
	}
	own := max(slices.IndexFunc(found, func(name string) bool { return a.State.Actor(name).PlayedBy(a.Author) }), 0)
	return nil, a.RefuseWith("ambiguous-name", msg.T("rules.ambiguous-name", "name", Short(written), "names", listed(found)), reword(found[own]))
}

// whoActs returns the actor that the tag names, or else the account's only character.
func (a *Act) whoActs() (*game.Actor, error) {
	if a.Reading.Actor != "" {
		actor, err := a.findActor(a.Reading.Actor, a.actedBy)
		if err == nil && !a.MayActFor(actor) {
			return nil, a.RefuseWith("not-your-character", msg.T("rules.not-yours", "author", a.Author.Name, "actor", actor.Name), nil)
		}
		return actor, err
	}
	own := a.ownActors()
	if a.Mask != "" {
		masked := slices.DeleteFunc(a.round.actors().Find(a.Mask), func(name string) bool { return !a.MayActFor(a.State.Actor(name)) })
		if len(masked) == 1 {
			own = masked
		}
	}
	switch {
	case len(own) == 1:
		return a.State.Actor(own[0]), nil
	case len(own) > 1:
		return nil, a.RefuseWith("ambiguous-actor", msg.T("rules.which-character", "author", a.Author.Name, "names", listed(own)), a.actedBy(own[0]))
	case a.Author.GM:
		return nil, a.RefuseWith("no-actor", msg.T("rules.name-the-actor"), nil)
	case len(a.Author.Accounts) == 0:
		return nil, a.RefuseWith("no-character", msg.T("rules.guest", "author", a.Author.Name), nil)
	}
	return nil, a.RefuseWith("no-character", msg.T("rules.no-character", "author", a.Author.Name), nil)
}

// ownActors lists the author's characters or, if there are none, whatever else they play.
func (a *Act) ownActors() []string {
	var characters, others []string
	for _, actor := range a.State.Actors {
		switch {
		case !actor.PlayedBy(a.Author):
		case actor.Kind == game.Character:
			characters = append(characters, actor.Name)
		default:
			others = append(others, actor.Name)
		}
	}
	if characters == nil {
		return others
	}
	return characters
}

// MayActFor reports whether the author is the GM or plays the actor.
func (a *Act) MayActFor(actor *game.Actor) bool {
	return a.Author.GM || actor != nil && actor.PlayedBy(a.Author)
}

func (a *Act) actedBy(name string) *game.Reading {
	if name == "" {
		return nil
	}
	reading := a.Reading
	reading.Actor = name
	return &reading
}

// FindValue returns the key on the actor's sheet that written names: a value of
// the book, a member of a family ("Hx Кайс") or a key of the sheet's own.
func (a *Act) FindValue(actor *game.Actor, written string) (string, bool) {
	for _, v := range a.Book.names.values.FindWhole(written) {
		if key, fits := v.keyFor(actor.Kind); key == v.ID || fits {
			return key, true
		}
	}
	var own words.Index[string]
	for _, key := range SortedKeys(actor.Values) {
		own.Add(key, key)
	}
	if found := own.FindWhole(written); len(found) > 0 {
		return found[0], true
	}
	for _, s := range tokens(written) {
		family, member := a.Book.names.values.FindWhole(written[:s.end]), Lookup(a.round.actors(), written[s.end:])
		if len(family) > 0 && len(member) == 1 {
			return family[0].ID + ":" + member[0], true
		}
	}
	return "", false
}

// ValuesNamed returns the values that go by a name.
func (b *Book) ValuesNamed(name string) []*Value { return b.names.values.FindWhole(name) }

// NearestValue returns the name of the book's value that written most likely misspells, or "".
func (b *Book) NearestValue(written string) string { return b.names.values.Nearest(written) }

// FindTag returns the book's tag that written names, or a member of a family ("подсветка Выдержка").
func (b *Book) FindTag(written string) (string, bool) {
	for _, name := range []string{written, withoutPreposition(written)} {
		if found := b.names.tags.FindWhole(name); found != nil {
			return found[0].ID, true
		}
	}
	for _, s := range tokens(Short(written)) {
		family, member := b.names.tags.FindWhole(written[:s.end]), b.names.values.FindWhole(written[s.end:])
		if len(family) > 0 && len(member) > 0 {
			return family[0].ID + ":" + member[0].ID, true
		}
	}
	return "", false
}

// NearestTag returns the name of the book's tag that written most likely misspells, or "".
func (b *Book) NearestTag(written string) string { return b.names.tags.Nearest(written) }
