package ruleform

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/textfile"
	"arbiter/internal/tomledit"
	"arbiter/internal/words"
)

// table is TOML with no types, in which keys that no form knows of pass through unharmed.
type table = tomledit.Table

func sortedKeys(t table) []string { return slices.Sorted(maps.Keys(t)) }

// get follows keys through tables, and gives the zero value if there is nothing of the type.
func get[T any](value any, keys ...string) T {
	for _, key := range keys {
		t, _ := value.(table)
		value = t[key]
	}
	found, _ := value.(T)
	return found
}

// put sets a value under keys. Nil or an empty list removes it, and any table that is left empty.
func put(t table, value any, keys ...string) {
	if len(keys) > 1 {
		inner := get[table](t, keys[0])
		if inner == nil {
			inner = table{}
		}
		put(inner, value, keys[1:]...)
		if value = inner; len(inner) == 0 {
			value = nil
		}
	}
	if list, isList := value.([]any); value == nil || isList && len(list) == 0 {
		delete(t, keys[0])
	} else {
		t[keys[0]] = value
	}
}

func clone(value any) any {
	switch value := value.(type) {
	case table:
		copied := table{}
		for key, inner := range value {
			copied[key] = clone(inner)
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, inner := range value {
			copied[i] = clone(inner)
		}
		return copied
	}
	return value
}

func stringsOf(value any) (all []string) {
	for _, element := range get[[]any](value) {
		all = append(all, fmt.Sprint(element))
	}
	return all
}

func listOf(all []string) (list []any) {
	for _, s := range all {
		list = append(list, s)
	}
	return list
}

func find(list []any, id string) table {
	if i := textfile.EntryIndex(list, id); i >= 0 {
		return get[table](list[i])
	}
	return nil
}

func textOf(value any) msg.Text {
	if plain, ok := value.(string); ok {
		return msg.Raw(plain)
	}
	return msg.Text{RU: get[string](value, "ru"), EN: get[string](value, "en")}
}

func nameOf(entry any) msg.Text {
	if name := textOf(get[any](entry, "name")); !name.IsZero() {
		return name
	}
	return msg.Raw(textfile.EntryID(entry))
}

// namesOf lists all that an entry is called, folded for comparing.
func namesOf(entry any) (names []string) {
	for _, name := range append(stringsOf(get[any](entry, "aliases")), nameOf(entry).RU, nameOf(entry).EN, textfile.EntryID(entry)) {
		if name != "" {
			names = append(names, words.Fold(name))
		}
	}
	return names
}

// freshID makes an id of a name, unlike any in the list.
func freshID(name string, list []any) string {
	stem := strings.Join(words.Split(strings.ToLower(name)), "-")
	if stem == "" {
		stem = "x"
	}
	id := stem
	for n := 2; textfile.EntryIndex(list, id) >= 0; n++ {
		id = fmt.Sprint(stem, "-", n)
	}
	return id
}
