// Package game is the vocabulary that the other packages share: the cast, what
// players declare, rulings and their effects. Its JSON names are a stored format.
package game

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

// ActorKind says which rules treat an actor.
type ActorKind string

// Kinds of actor.
const (
	Character ActorKind = "character"
	NPC       ActorKind = "npc"
	Squad     ActorKind = "squad"
	Vehicle   ActorKind = "vehicle"
	Store     ActorKind = "store"
	Unit      ActorKind = "unit"
)

// ActorKinds lists every kind of actor.
func ActorKinds() []ActorKind { return []ActorKind{Character, NPC, Squad, Vehicle, Store, Unit} }

// Cast is a campaign's sheets.
type Cast struct {
	Actors []Actor `json:"actors,omitempty"`
	Items  []Item  `json:"items,omitempty"`
	Places []Place `json:"places,omitempty"`
	// Templates are in no episode: an NPC who is brought in by the name of one is a copy of it. They are the GM's alone.
	Templates []Actor `json:"templates,omitempty"`
}

// Actor is anyone or anything with a sheet.
type Actor struct {
	// ID stays through any change of name. One who is brought in gets it on approval.
	ID   string    `json:"id,omitempty"`
	Name string    `json:"name"`
	Kind ActorKind `json:"kind"`
	// Players are the accounts that may act for it.
	Players []string       `json:"players,omitempty"`
	Aliases []string       `json:"aliases,omitempty"`
	Side    string         `json:"side,omitempty"`
	Sector  string         `json:"sector,omitempty"`
	Tags    []string       `json:"tags,omitempty"`
	Items   []string       `json:"items,omitempty"`
	Values  map[string]int `json:"values,omitempty"`
	// Gender and Epithets, such as «наёмник», tell whom a post's prose is about.
	Gender   Gender   `json:"gender,omitempty"`
	Epithets []string `json:"epithets,omitempty"`
	// Usual is what an NPC does unless the GM says otherwise: the words of a tag, without its target.
	Usual string `json:"usual,omitempty"`
	// Secrets are the parts of the above that players do not know of.
	Secrets []Secret `json:"secrets,omitempty"`
	// DiceName, if set, names a unit's dice in place of Name, so that renaming it rolls nothing again.
	DiceName string `json:"dice_name,omitempty"`
	// Reserve keeps a unit out of a battle for as long as it has no sector.
	Reserve bool `json:"reserve,omitempty"`
	// Notes are the GM's alone.
	Notes string `json:"notes,omitempty"`
	// Handovers are the times that it went to another player, oldest first.
	Handovers []Handover `json:"handovers,omitempty"`
}

// Gender is how prose speaks of an actor. An empty one is guessed from the name.
type Gender string

// The genders.
const (
	Male   Gender = "male"
	Female Gender = "female"
)

// Item defines a weapon or other thing that actors carry by name.
type Item struct {
	ID      string         `json:"id,omitempty"`
	Name    string         `json:"name"`
	Aliases []string       `json:"aliases,omitempty"`
	Tags    []string       `json:"tags,omitempty"`
	Values  map[string]int `json:"values,omitempty"`
}

// Place is a named spot or key object, on the map if it has a sector.
type Place struct {
	ID      string   `json:"id,omitempty"`
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	Sector  string   `json:"sector,omitempty"`
	// Sectors are the others of a place that covers several, such as a river.
	Sectors []string `json:"sectors,omitempty"`
	Tags    []string `json:"tags,omitempty"`
	// Key, if set, names it in the scene's tags.
	Key string `json:"key,omitempty"`
}

// Covering returns the place with these sectors.
func (p Place) Covering(sectors []string) Place {
	p.Sector, p.Sectors = "", nil
	if len(sectors) > 0 {
		p.Sector, p.Sectors = sectors[0], append(p.Sectors, sectors[1:]...)
	}
	return p
}

// AllSectors lists the sectors that the place covers.
func (p Place) AllSectors() []string {
	if p.Sector == "" {
		return p.Sectors
	}
	return append([]string{p.Sector}, p.Sectors...)
}

// Actor returns the actor with exactly this name, or nil.
func (c Cast) Actor(name string) *Actor {
	for i := range c.Actors {
		if c.Actors[i].Name == name {
			return &c.Actors[i]
		}
	}
	return nil
}

// ActorByID returns the actor with this id, or nil.
func (c Cast) ActorByID(id string) *Actor {
	if i := slices.IndexFunc(c.Actors, func(a Actor) bool { return a.ID == id }); i >= 0 && id != "" {
		return &c.Actors[i]
	}
	return nil
}

// Clone returns a copy whose actors can be changed freely.
func (c Cast) Clone() Cast {
	actors := slices.Clone(c.Actors)
	for i := range actors {
		actors[i] = actors[i].Clone()
	}
	return Cast{Actors: actors, Items: slices.Clone(c.Items), Places: slices.Clone(c.Places), Templates: slices.Clone(c.Templates)}
}

// IsEmpty reports whether the cast has no sheet of any sort.
func (c Cast) IsEmpty() bool {
	return len(c.Actors)+len(c.Items)+len(c.Places)+len(c.Templates) == 0
}

// Clone returns a copy whose tags, items, values and epithets can be changed freely.
func (a Actor) Clone() Actor {
	a.Tags, a.Items, a.Values, a.Secrets = slices.Clone(a.Tags), slices.Clone(a.Items), maps.Clone(a.Values), slices.Clone(a.Secrets)
	a.Epithets = slices.Clone(a.Epithets)
	return a
}

// Revised returns the sheet with a proposed one laid over it: the values, the items and
// the gender that the proposal gives replace the old, and tags, aliases and epithets are added.
// The proposal is laid over what players know, and the secrets stay on top of it.
func (a Actor) Revised(proposal Actor) Actor {
	secrets, notes := a.Secrets, a.Notes
	a = a.Public()
	a.Notes = notes
	if a.Values == nil {
		a.Values = map[string]int{}
	}
	maps.Copy(a.Values, proposal.Values)
	if proposal.Items != nil {
		a.Items = slices.Clone(proposal.Items)
	}
	a.Tags, a.Aliases = union(a.Tags, proposal.Tags), union(a.Aliases, proposal.Aliases)
	a.Gender, a.Epithets = cmp.Or(proposal.Gender, a.Gender), union(a.Epithets, proposal.Epithets)
	public := a.Clone()
	for _, s := range secrets {
		a.apply(Effect{Kind: s.Kind, Key: s.Key, Delta: s.Delta})
	}
	return a.KnownAs(public)
}

func union(old, added []string) []string {
	return slices.Concat(old, slices.DeleteFunc(slices.Clone(added), func(s string) bool { return slices.Contains(old, s) }))
}

// Names lists the actor's name and then its aliases.
func (a Actor) Names() []string { return append([]string{a.Name}, a.Aliases...) }

// Names lists the item's name and then its aliases.
func (i Item) Names() []string { return append([]string{i.Name}, i.Aliases...) }

// Names lists the place's name and then its aliases.
func (p Place) Names() []string { return append([]string{p.Name}, p.Aliases...) }

// Fill gives the sheet a value, unless it has one under that key.
func (a *Actor) Fill(key string, value int) {
	if a.Values == nil {
		a.Values = map[string]int{}
	}
	if _, given := a.Values[key]; !given {
		a.Values[key] = value
	}
}

// Has reports whether the actor has the tag.
func (a Actor) Has(tag string) bool { return slices.Contains(a.Tags, tag) }

// Has reports whether the item has the tag.
func (i Item) Has(tag string) bool { return slices.Contains(i.Tags, tag) }

// PlayedBy reports whether the author is one of its players or, given the time of writing, was then.
func (a Actor) PlayedBy(author Author) bool {
	if author.Written.IsZero() {
		return author.Among(a.Players)
	}
	return author.Among(a.PlayersAt(author.Written))
}

// Author is whoever wrote a post.
type Author struct {
	// Name is shown, and grants nothing.
	Name string `json:"name"`
	// Accounts are the names that belong to the author's forum id. A guest has none.
	Accounts []string `json:"accounts,omitempty"`
	GM       bool     `json:"gm,omitempty"`
	// Written is when the post was written. It matters only for an actor who has changed hands.
	Written time.Time `json:"-"`
}

// Among reports whether one of the accounts is the author's. Look-alike letters
// do not match: anyone can register such a name.
func (a Author) Among(accounts []string) bool {
	return slices.ContainsFunc(accounts, func(account string) bool {
		return slices.ContainsFunc(a.Accounts, func(own string) bool { return strings.EqualFold(own, account) })
	})
}
