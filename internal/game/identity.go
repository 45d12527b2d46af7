package game

import (
	"crypto/rand"
	"slices"
	"strings"

	"arbiter/internal/words"
)

// NewID returns a permanent id for a sheet.
func NewID() string { return strings.ToLower(rand.Text()[:8]) }

// Sort is one of a cast's lists.
type Sort string

// The sorts of sheet.
const (
	ActorSheet    Sort = "actor"
	ItemSheet     Sort = "item"
	PlaceSheet    Sort = "place"
	TemplateSheet Sort = "template"
)

// heading points at the id and the name of a sheet.
type heading struct {
	sort Sort
	id   *string
	name string
}

func (c Cast) headings() (all []heading) {
	for i := range c.Actors {
		all = append(all, heading{ActorSheet, &c.Actors[i].ID, c.Actors[i].Name})
	}
	for i := range c.Items {
		all = append(all, heading{ItemSheet, &c.Items[i].ID, c.Items[i].Name})
	}
	for i := range c.Places {
		if c.Places[i].Key == "" { // one with a key is part of a map, and no sheet
			all = append(all, heading{PlaceSheet, &c.Places[i].ID, c.Places[i].Name})
		}
	}
	for i := range c.Templates {
		all = append(all, heading{TemplateSheet, &c.Templates[i].ID, c.Templates[i].Name})
	}
	return all
}

// Identified returns the cast with an id of its own on every sheet. A sheet whose id
// the earlier cast lacks is the earlier one of its name, if no other claims to be.
func (c Cast) Identified(earlier Cast) Cast {
	c = c.Clone()
	folded := func(h heading) string { return h.sort.key(words.Key(h.name)) }
	byName, known := map[string]string{}, map[string]bool{}
	for _, h := range earlier.headings() {
		byName[folded(h)], known[*h.id] = *h.id, true
	}
	// The best claim comes first, so that a copied sheet does not take its model's id.
	claims := []func(heading) string{
		func(h heading) string { return idIf(*h.id == byName[folded(h)], *h.id) },
		func(h heading) string { return idIf(known[*h.id], *h.id) },
		func(h heading) string { return byName[folded(h)] },
		func(h heading) string { return *h.id },
		func(heading) string { return NewID() },
	}
	taken, waiting := map[string]bool{"": true}, c.headings()
	for _, claim := range claims {
		waiting = slices.DeleteFunc(waiting, func(h heading) bool {
			id := claim(h)
			if taken[id] {
				return false
			}
			*h.id, taken[id] = id, true
			return true
		})
	}
	return c
}

func idIf(holds bool, id string) string {
	if holds {
		return id
	}
	return ""
}

// IDs says whose each name was at one time. A ledger keeps them beside its effects, which go by name.
type IDs map[string]string

func (s Sort) key(name string) string { return string(s) + ":" + name }

// IDs returns those of the cast's names.
func (c Cast) IDs() IDs {
	ids := IDs{}
	for _, h := range c.headings() {
		if *h.id != "" {
			ids[h.sort.key(h.name)] = *h.id
		}
	}
	return ids
}

// In returns the ids of the names that the effects mention.
func (ids IDs) In(effects []Effect) IDs {
	mentioned := IDs{}
	note := namer(func(sort Sort, name string) (string, bool) {
		id, known := ids[sort.key(name)]
		if known {
			mentioned[sort.key(name)] = id
		}
		return name, known
	})
	for _, e := range effects {
		note.effect(e)
	}
	return mentioned
}

// Disown gives an id of nobody's to each actor whom the effects change and who has none.
func (ids IDs) Disown(effects []Effect) {
	for _, e := range effects {
		joined := slices.ContainsFunc(effects, func(j Effect) bool { return j.Kind == JoinEffect && j.Actor == e.Actor })
		if key := ActorSheet.key(e.Actor); e.Actor != "" && !joined && ids[key] == "" {
			ids[key] = NewID()
		}
	}
}

// goneMark and an id follow the name of one who is gone. What happened to them
// then reaches nobody else of that name, and is theirs again if they come back.
const goneMark = " †"

func goneName(name, id string) string {
	name, _, _ = strings.Cut(name, goneMark)
	return name + goneMark + id
}

// IsGone reports whether a name or a key is about one who is gone.
func IsGone(name string) bool { return strings.Contains(name, goneMark) }
