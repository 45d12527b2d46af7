// Package rulebook is the schema of a rulebook file: its moves, clauses, values, tags and
// settings, and the checks that they must pass.
package rulebook

import (
	"maps"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Book is the part of a rulebook file that is the same for every mechanic.
// A file that extends another is merged into it: tables key by key, lists of
// tables by id, aliases added, anything else replaced.
type Book struct {
	Name  msg.Text `toml:"name"`
	About msg.Text `toml:"about"`
	// DefaultMove rules an action that names no move.
	DefaultMove string `toml:"default-move"`
	// GeneralMove rules one whose words tell of no other move.
	GeneralMove string `toml:"general-move"`
	// Cues are the words by which a sentence tells of a deed.
	Cues map[string]Cue `toml:"cue"`

	Settings []Setting   `toml:"setting"`
	Values   []Value     `toml:"value"`
	Tags     []Tag       `toml:"tag"`
	Items    []game.Item `toml:"item"`
	Clauses  []Clause    `toml:"clause"`
	Outcomes []Entry     `toml:"outcome"`
	Choices  []Choice    `toml:"choice"`
	Moves    []Move      `toml:"move"`
	Tables   []Table     `toml:"table"`
	Clocks   []Clock     `toml:"clock"`
	// ItemValues and ItemTags name what the mechanic reads on an item, for its form.
	ItemValues []Entry `toml:"item-value"`
	ItemTags   []Entry `toml:"item-tag"`
	// Texts are the lines that a mechanic says, by key.
	Texts map[string]msg.Text `toml:"text"`
	Sheet SheetRules          `toml:"sheet"`

	// Names is filled in by Check.
	Names *Lexicon `toml:"-"`

	options  map[string]string
	mistakes []Mistake
}

// Entry is anything in a rulebook that has an id and is called by name.
// Embed it in a mechanic's own tables.
type Entry struct {
	ID      string   `toml:"id"`
	Name    msg.Text `toml:"name"`
	Aliases []string `toml:"aliases"`
}

// Label is the entry's name, or its id if it has none.
func (e Entry) Label() msg.Text {
	if e.Name.IsZero() {
		return msg.Raw(e.ID)
	}
	return e.Name
}

// Named is the entry as a ruling shows it.
func (e Entry) Named() game.Named { return game.Named{ID: e.ID, Name: e.Label()} }

// Names lists all that a player may call the entry.
func (e Entry) Names() []string {
	return msg.NonEmpty(slices.Concat([]string{e.Name.RU, e.Name.EN}, e.Aliases, []string{e.ID})...)
}

func (e Entry) id() string { return e.ID }

// Find returns the entry with this id, or nil.
func Find[T interface{ id() string }](entries []T, id string) *T {
	for i := range entries {
		if entries[i].id() == id {
			return &entries[i]
		}
	}
	return nil
}

// Value describes a number on sheets. The id "hx" also covers keys such as
// "hx:Кайс", and the id "npc.hp" stands in for "hp" on actors of that kind.
type Value struct {
	Entry
	Min *int `toml:"min"`
	Max *int `toml:"max"`
	// MaxFrom names another value of the same sheet that is this one's ceiling.
	MaxFrom string `toml:"max-from"`
	// Default is given to actors of Kinds (characters, if none are listed) that lack the value.
	Default *int             `toml:"default"`
	Kinds   []game.ActorKind `toml:"kinds"`
	// Bonus has a change worded as a bonus or a penalty.
	Bonus bool `toml:"bonus"`
	// DownAt is the number at which, or below, its bearer is down and cannot act.
	DownAt *int `toml:"down-at"`
	// Stat lets a clause name the value bare, as in "Харизма ×2".
	Stat bool `toml:"stat"`
	// Quiet is bookkeeping that no reply shows.
	Quiet bool `toml:"quiet"`
}

// Period is a stretch of the game that the GM ends.
type Period string

// The periods. A new day is also a new scene, and a new scene a new turn.
const (
	Turn  Period = "turn"
	Scene Period = "scene"
	Day   Period = "day"
)

// Tag describes a condition or trait. The id "highlight" also covers "highlight:guts".
type Tag struct {
	Entry
	// Scene offers the tag to the GM as a factor of the scene.
	Scene bool `toml:"scene"`
	// Lasts removes the tag when that period ends.
	Lasts Period `toml:"lasts"`
	// Blocks refuses every move of its bearer, bar those that are the GM's.
	Blocks bool `toml:"blocks"`
	// Dice are added to its bearer's plain Moves, or to all that roll: a number to the pool, or a roll such as "1d4" to the total.
	Dice  any      `toml:"dice"`
	Moves []string `toml:"moves"`
	// Down takes its bearer out of the fight: out of groups, and of the order of turns.
	Down  bool `toml:"down"`
	Quiet bool `toml:"quiet"`
}

// DownBy returns the value that has fallen so low that the actor cannot act, or nil.
func (b *Book) DownBy(actor game.Actor) *Value {
	for i := range b.Values {
		if v := &b.Values[i]; v.DownAt != nil {
			key, _ := v.KeyFor(actor.Kind)
			if n, has := actor.Values[key]; has && n <= *v.DownAt && b.Value(actor.Kind, key) == v {
				return v
			}
		}
	}
	return nil
}

// IsDown reports whether the actor is out of the fight.
func (b *Book) IsDown(actor game.Actor) bool {
	return b.DownBy(actor) != nil || slices.ContainsFunc(actor.Tags, func(tag string) bool {
		t := b.Tag(tag)
		return t != nil && t.Down
	})
}

// SortedKeys lists a map's keys in order, so that a ruling comes out the same each time.
func SortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
