package ruleform

import (
	"maps"
	"slices"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
	"arbiter/internal/words"
)

// Kind is a sort of thing in a rulebook.
type Kind struct {
	// ID is the dotted path of its list, or of its table if it is Single.
	ID     string
	Single bool
	// Adds is set if the GM can add one.
	Adds bool
}

// gameKind is the top of the file, of which its form has only gameKeys.
const gameKind = "game"

var gameKeys = []string{"name", "about", "default-move"}

// addable lists the kinds that have a full form, in the order shown.
var addable = []string{"value", "percent.skill", "percent.factor", "d20.circumstance", "move", "tag", "item", "clause", "table", "clock"}

// Title names the kind. A mechanic's table that the catalogue has no word for goes by its key.
func (k Kind) Title() msg.Text { return word("kind-"+strings.ReplaceAll(k.ID, ".", "-"), k.ID) }

func word(key, otherwise string) msg.Text {
	if msg.Has("editor." + key) {
		return msg.T("editor." + key)
	}
	return msg.Raw(otherwise)
}

func (k Kind) keys() []string { return strings.Split(k.ID, ".") }

func (k Kind) list(t table) []any { return rawtoml.List(t, k.keys()...) }

// path leads to a thing as the rulebook's mistakes and drops do.
func (k Kind) path(id string) []string {
	switch {
	case k.ID == gameKind:
		return nil
	case k.Single:
		return k.keys()
	}
	return append(k.keys(), id)
}

// owns reports whether a key of a Single kind's table is on its form. Lists of entries are kinds of their own.
func (k Kind) owns(key string, value any) bool {
	if k.ID == gameKind {
		return slices.Contains(gameKeys, key)
	}
	return !isEntries(value)
}

func isEntries(value any) bool { return rawtoml.Entries(value) != nil }

func (k Kind) part(file table) table {
	part := table{}
	maps.Copy(part, rawtoml.At(file, k.path("")...))
	maps.DeleteFunc(part, func(key string, value any) bool { return !k.owns(key, value) })
	return part
}

func (k Kind) setPart(file, part table) {
	for key := range k.part(file) {
		rawtoml.Put(file, nil, append(k.path(""), key)...)
	}
	for key, value := range part {
		rawtoml.Put(file, value, append(k.path(""), key)...)
	}
}

// holds reports whether a dropped path lies within a thing.
func (k Kind) holds(id, drop string) bool {
	if k.ID == gameKind {
		key, _, _ := strings.Cut(drop, ".")
		return slices.Contains(gameKeys, key)
	}
	return !k.Single && strings.HasPrefix(drop, strings.Join(k.path(id), ".")+".")
}

func (b *Book) kinds() []Kind {
	mechanic := rawtoml.Get[string](b.whole, "mechanic")
	var kinds []Kind
	for _, id := range addable {
		if section, _, nested := strings.Cut(id, "."); !nested || section == mechanic {
			kinds = append(kinds, Kind{ID: id, Adds: true})
		}
	}
	kinds = append(kinds, Kind{ID: gameKind, Single: true})
	kinds = append(kinds, Kind{ID: "outcome"}, Kind{ID: "choice"}, Kind{ID: "item-value"}, Kind{ID: "item-tag"})
	for _, section := range msg.NonEmpty(mechanic, "sheet", "wargame") {
		if whole := (Kind{ID: section, Single: true}); hasNumbers(whole.part(b.whole)) {
			kinds = append(kinds, whole)
		}
		for _, key := range sortedKeys(rawtoml.At(b.whole, section)) {
			if id := section + "." + key; isEntries(rawtoml.Get[any](b.whole, section, key)) && !slices.Contains(addable, id) {
				kinds = append(kinds, Kind{ID: id})
			}
		}
	}
	return kinds
}

func hasNumbers(value any) bool {
	_, isNumber := value.(int64)
	return isNumber || slices.ContainsFunc(slices.AppendSeq(rawtoml.List(value), maps.Values(rawtoml.At(value))), hasNumbers)
}

// Shelf is the things of one kind.
type Shelf struct {
	Kind
	Things []Thing
}

// Thing is a line of the list.
type Thing struct {
	ID   string
	Name msg.Text
	// Figure is a factor's number or a move's dice.
	Figure string
	// Changed is set if the campaign's file has its own word on a game that it extends.
	Changed bool
}

// Search lists the things with the words in one of their names, or all of them.
func (b *Book) Search(query string) (shelves []Shelf) {
	query = words.Fold(query)
	fits := func(name string) bool { return strings.Contains(name, query) || words.Same(name, query) }
	for _, k := range b.kinds() {
		shelf, entries := Shelf{Kind: k}, k.list(b.whole)
		if k.Single {
			entries = []any{table{"name": table{"ru": k.Title().RU, "en": k.Title().EN}}}
		}
		for _, entry := range entries {
			if !slices.ContainsFunc(namesOf(entry), fits) {
				continue
			}
			thing := Thing{ID: rawtoml.ID(entry), Name: rawtoml.Name(entry), Figure: rawtoml.Get[string](entry, "roll")}
			if n, ok := rawtoml.Get[any](entry, "value").(int64); ok {
				thing.Figure = msg.Signed(int(n))
			}
			thing.Changed = b.own["extends"] != nil && rawtoml.Find(k.list(b.own), thing.ID) != nil
			shelf.Things = append(shelf.Things, thing)
		}
		// The game's own things come before those that every game has.
		common := slices.DeleteFunc(slices.Clone(shelf.Things), func(t Thing) bool { return !isCommon(k.ID, t.ID) })
		shelf.Things = append(slices.DeleteFunc(shelf.Things, func(t Thing) bool { return isCommon(k.ID, t.ID) }), common...)
		if shelf.Things != nil || k.Adds && query == "" {
			shelves = append(shelves, shelf)
		}
	}
	return shelves
}
