// Package rawtoml finds and changes things in TOML that was decoded with no types. Rulebooks are merged, compared
// and edited in that form, because only there does a key left out differ from one set to zero.
package rawtoml

import (
	"cmp"
	"slices"

	"arbiter/internal/msg"
)

// Table holds strings, int64s, bools, []any and Tables.
type Table = map[string]any

// Get follows keys through tables, and gives the zero value if there is nothing of the type.
func Get[T any](value any, keys ...string) T {
	for _, key := range keys {
		t, _ := value.(Table)
		value = t[key]
	}
	found, _ := value.(T)
	return found
}

// At is Get for a table.
func At(value any, keys ...string) Table { return Get[Table](value, keys...) }

// List is Get for a list.
func List(value any, keys ...string) []any { return Get[[]any](value, keys...) }

// Put sets a value under keys. Nil or an empty list removes it, and any table that is left empty.
func Put(t Table, value any, keys ...string) {
	if len(keys) > 1 {
		inner := At(t, keys[0])
		if inner == nil {
			inner = Table{}
		}
		Put(inner, value, keys[1:]...)
		value = inner
		if len(inner) == 0 {
			value = nil
		}
	}
	if list, isList := value.([]any); value == nil || isList && len(list) == 0 {
		delete(t, keys[0])
	} else {
		t[keys[0]] = value
	}
}

// Clone copies a value with all the tables and lists in it.
func Clone(value any) any {
	switch value := value.(type) {
	case Table:
		copied := Table{}
		for key, inner := range value {
			copied[key] = Clone(inner)
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, inner := range value {
			copied[i] = Clone(inner)
		}
		return copied
	}
	return value
}

// ID returns what an entry of a list is known by: its id, or an item's name.
func ID(entry any) string {
	if id, ok := At(entry)["id"].(string); ok {
		return id
	}
	return Get[string](entry, "name")
}

// Index returns the place of the entry known by id, or -1.
func Index[E any](list []E, id string) int {
	return slices.IndexFunc(list, func(entry E) bool { return id != "" && ID(entry) == id })
}

// Find returns the entry known by id, or nil.
func Find[E any](list []E, id string) Table {
	if i := Index(list, id); i >= 0 {
		return At(list[i])
	}
	return nil
}

// Entries returns the list that the keys lead to, if it is one of tables with ids.
func Entries(value any, keys ...string) (entries []Table) {
	for _, entry := range List(value, keys...) {
		if ID(entry) == "" {
			return nil
		}
		entries = append(entries, At(entry))
	}
	return entries
}

// IsText reports whether a table is one text in its languages.
func IsText(t Table) bool {
	for key := range t {
		if !msg.Lang(key).Valid() {
			return false
		}
	}
	return len(t) > 0
}

// Text reads a string, or a table of languages.
func Text(value any) msg.Text {
	if plain, ok := value.(string); ok {
		return msg.Raw(plain)
	}
	return msg.Text{RU: Get[string](value, "ru"), EN: Get[string](value, "en")}
}

// Name is an entry's name, or its id if it has none.
func Name(entry any) msg.Text { return cmp.Or(Text(At(entry)["name"]), msg.Raw(ID(entry))) }
