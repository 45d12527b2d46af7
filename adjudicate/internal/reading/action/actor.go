package action

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// FindActor returns the one actor that written names, or a refusal.
func (w Words) FindActor(written string) (*game.Actor, error) {
	return w.findActor(written, func(name string) *game.Reading { return w.Reword(written, name) })
}

func (w Words) findActor(written string, reword func(name string) *game.Reading) (*game.Actor, error) {
	if actor := w.State.Actor(written); actor != nil {
		return actor, nil
	}
	found := phrase.Lookup(w.actors(), written)
	switch len(found) {
	case 0:
		near := w.actors().Nearest(written)
		return nil, w.Refuse("unknown-name", phrase.Hint(msg.T("rules.unknown-name", "name", phrase.Short(written)), near), reword(near))
	case 1:
		return w.State.Actor(found[0]), nil
	}
	own := max(slices.IndexFunc(found, func(name string) bool { return w.State.Actor(name).PlayedBy(w.Author) }), 0)
	return nil, w.Refuse("ambiguous-name", msg.T("rules.ambiguous-name",
		"name", phrase.Short(written), "names", phrase.Listed(found)), reword(found[own]))
}

// WhoActs returns the actor that the tag names, or else the account's only character.
func (w Words) WhoActs() (*game.Actor, error) {
	if w.Reading.Actor != "" {
		return w.ActFor(w.Reading.Actor)
	}
	own := w.OwnActors()
	if w.Mask != "" {
		masked := slices.DeleteFunc(w.actors().Find(w.Mask), func(name string) bool { return !w.MayActFor(w.State.Actor(name)) })
		if len(masked) == 1 {
			own = masked
		}
	}
	switch {
	case len(own) == 1:
		return w.State.Actor(own[0]), nil
	case len(own) > 1:
		return nil, w.Refuse("ambiguous-actor", msg.T("rules.which-character",
			"author", w.Author.Name, "names", phrase.Listed(own)), w.actedBy(own[0]))
	case w.Author.GM:
		return nil, w.Refuse("no-actor", msg.T("rules.name-the-actor"), nil)
	case len(w.Author.Accounts) == 0:
		return nil, w.Refuse("no-character", msg.T("rules.guest", "author", w.Author.Name), nil)
	}
	return nil, w.Refuse("no-character", msg.T("rules.no-character", "author", w.Author.Name), nil)
}

// ActFor returns the actor of this name, if the author may act for it.
func (w Words) ActFor(name string) (*game.Actor, error) {
	actor, err := w.findActor(name, w.actedBy)
	if err == nil && !w.MayActFor(actor) {
		return nil, w.Refuse("not-your-character", msg.T("rules.not-yours", "author", w.Author.Name, "actor", actor.Name), nil)
	}
	return actor, err
}

// OwnActors lists the author's characters or, if there are none, whatever else they play.
func (w Words) OwnActors() []string {
	var characters, others []string
	for _, actor := range w.State.Actors {
		switch {
		case !actor.PlayedBy(w.Author):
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
func (w Words) MayActFor(actor *game.Actor) bool {
	return w.Author.GM || actor != nil && actor.PlayedBy(w.Author)
}

func (w Words) MayAnswer(c game.Choice) bool {
	return w.Author.GM || !c.ForGM && w.MayActFor(w.State.Actor(c.Actor))
}

func (w Words) actedBy(name string) *game.Reading {
	if name == "" {
		return nil
	}
	reading := w.Reading
	reading.Actor = name
	return &reading
}
