package ruleform

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
	"arbiter/internal/words"
)

// table is TOML with no types, in which keys that no form knows of pass through unharmed.
type table = rawtoml.Table

func sortedKeys(t table) []string { return slices.Sorted(maps.Keys(t)) }

func stringsOf(value any) (all []string) {
	for _, element := range rawtoml.List(value) {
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

// namesOf lists all that an entry is called, folded for comparing.
func namesOf(entry any) (names []string) {
	own := rawtoml.Name(entry)
	for _, name := range msg.NonEmpty(append(stringsOf(rawtoml.List(entry, "aliases")), own.RU, own.EN, rawtoml.ID(entry))...) {
		names = append(names, words.Fold(name))
	}
	return names
}

// freshID makes an id of a name, unlike any in the list.
func freshID(name string, list []any) string {
	stem := cmp.Or(strings.Join(words.Split(name), "-"), "x")
	id := stem
	for n := 2; rawtoml.Index(list, id) >= 0; n++ {
		id = fmt.Sprint(stem, "-", n)
	}
	return id
}
