package rules

import (
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/words"
)

// Mechanic is the Go side of a rulebook. Every field is optional. It is shared
// between rounds and settings, so it keeps no state and reads settings from the Act.
type Mechanic struct {
	// Moves rules the moves, by id. An error refuses the declaration and undoes
	// all it did; refuse before rolling.
	Moves map[string]func(*Act) error
	// Resume finishes one of Moves when a pending choice has been answered.
	// The act's Actor and Target are the choice's, and it has no clauses.
	Resume func(a *Act, answered game.Choice) error
	// Common marks the mechanic of the GM's moves that every game has.
	Common bool
	// Tags rules the tags that name no move.
	Tags map[game.TagKind]func(*Act) error

	// Prepare fills in a sheet's defaults before those of the book's values. It must be idempotent.
	Prepare func(b *Book, actor *game.Actor)
	// ReadSheet puts on a proposed sheet the lines that only this mechanic
	// understands, and returns the others.
	ReadSheet func(a *Act, text string, sheet *game.Actor) (rest string)
	// CheckSheet notes what is wrong with a proposed sheet, by Act.Doubt.
	CheckSheet func(a *Act, sheet *game.Actor)

	// Allow may refuse any move that has an actor, a GM's own plain moves included.
	Allow func(*Act) error
	// BeforeRoll returns what the mechanic adds to the roll of a plain move, by
	// Act.Term, and AfterRoll follows its outcome. stat is "" if it rolls none.
	BeforeRoll func(a *Act, stat string) int
	AfterRoll  func(a *Act, stat, outcome string)
	// Changed follows a change of value made by the GM's move or by a plain move.
	Changed func(a *Act, who *game.Actor, key string, before int)

	// EndTurn runs before timed tags run out. Its act, like that of NewScene and
	// NewDay, may have no Actor.
	EndTurn, NewScene, NewDay func(*Act)
}

// Common reports whether the move is one of the GM's that every game has.
func (m *Move) Common() bool { return m.mechanic.Common }

// Mechanics lists the book's mechanics, for calling their hooks.
func (b *Book) Mechanics() []Mechanic { return b.mechanics }

// Prepare returns the cast with the book's defaults filled in.
func (b *Book) Prepare(cast game.Cast) game.Cast {
	cast = cast.Clone()
	for i := range cast.Actors {
		b.PrepareActor(&cast.Actors[i])
	}
	return cast
}

// PrepareActor fills in one sheet's defaults.
func (b *Book) PrepareActor(actor *game.Actor) {
	if actor.Values == nil {
		actor.Values = map[string]int{}
	}
	b.useIDs(actor)
	for _, m := range b.mechanics {
		if m.Prepare != nil {
			m.Prepare(b, actor)
		}
	}
	for i := range b.Values {
		v := &b.Values[i]
		key, ok := v.keyFor(actor.Kind)
		if _, given := actor.Values[key]; ok && !given && v.Default != nil && b.Value(actor.Kind, key) == v {
			actor.Values[key] = *v.Default
		}
	}
}

// useIDs lets a cast file call values and tags by their names: "Сила" for strength.
// An open sheet's own values keep the names that they were given.
func (b *Book) useIDs(actor *game.Actor) {
	for _, key := range SortedKeys(actor.Values) {
		if b.Value(actor.Kind, key) != nil {
			continue
		}
		for _, v := range b.names.values.FindWhole(key) {
			id, fits := v.keyFor(actor.Kind)
			if _, taken := actor.Values[id]; !taken && (fits || id == v.ID) && (v.Stat || v.Default != nil || !b.Sheet.Open) {
				actor.Values[id] = actor.Values[key]
				delete(actor.Values, key)
				break
			}
		}
	}
	for i, tag := range actor.Tags {
		if b.Tag(tag) != nil {
			continue
		}
		for _, t := range b.names.tags.FindWhole(tag) {
			if words.Key(t.Name.RU) == words.Key(tag) && !actor.Has(t.ID) {
				actor.Tags[i] = t.ID
				break
			}
		}
	}
}

// keyFor returns the value's key, and whether actors of the kind get its default.
func (v Value) keyFor(kind game.ActorKind) (string, bool) {
	if own, key, ok := strings.Cut(v.ID, "."); ok {
		return key, own == string(kind)
	}
	if len(v.Kinds) == 0 {
		return v.ID, kind == game.Character
	}
	return v.ID, slices.Contains(v.Kinds, kind)
}
