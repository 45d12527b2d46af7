package ruleform

import (
	"reflect"
	"slices"

	"arbiter/internal/rawtoml"
)

// difference works out what a file must say, and drop, to turn a table of the rulebook that it extends into another.
// It is the reverse of merging.
type difference struct{ drops []string }

// table keeps a key that own has even where it changes nothing: its author put it there.
func (d *difference) table(path string, base, own, want table) table {
	said := table{}
	for _, key := range sortedKeys(base) {
		if _, kept := want[key]; !kept {
			d.drops = append(d.drops, path+key)
		}
	}
	for _, key := range sortedKeys(want) {
		baseList, wantList := rawtoml.List(base, key), rawtoml.List(want, key)
		switch {
		case rawtoml.At(base, key) != nil && rawtoml.At(want, key) != nil:
			if inner := d.table(path+key+".", rawtoml.At(base, key), rawtoml.At(own, key), rawtoml.At(want, key)); len(inner) > 0 {
				said[key] = inner
			}
		case key == "aliases" && baseList != nil:
			rawtoml.Put(said, d.aliases(path+key, baseList, wantList), key)
		case isEntries(baseList):
			rawtoml.Put(said, d.entries(path+key, baseList, rawtoml.List(own, key), wantList), key)
		case !reflect.DeepEqual(base[key], want[key]) || reflect.DeepEqual(own[key], want[key]):
			said[key] = want[key]
		}
	}
	return said
}

// aliases can only be added to, so to lose one the file drops them all and gives its own.
func (d *difference) aliases(path string, base, want []any) []any {
	if len(want) >= len(base) && slices.Equal(base, want[:len(base)]) {
		return want[len(base):]
	}
	d.drops = append(d.drops, path)
	return want
}

// entries are merged by id, with new ones last. For any other order the file gives the whole list.
func (d *difference) entries(path string, base, own, want []any) (said []any) {
	sameID := func(a, b any) bool { return rawtoml.ID(a) == rawtoml.ID(b) }
	if len(want) < len(base) || !slices.EqualFunc(base, want[:len(base)], sameID) {
		d.drops = append(d.drops, path)
		return want
	}
	for _, entry := range want {
		id := rawtoml.ID(entry)
		if differs := d.entry(path+"."+id, rawtoml.Find(base, id), rawtoml.Find(own, id), rawtoml.At(entry)); differs != nil {
			said = append(said, differs)
		}
	}
	return said
}

// entry returns nil if the file need not speak of the entry.
func (d *difference) entry(path string, base, own, want table) table {
	if base == nil {
		return want
	}
	key := "id"
	if want[key] == nil {
		key = "name"
	}
	said := d.table(path+".", base, own, want)
	said[key] = want[key]
	if len(said) == 1 {
		return nil
	}
	return said
}
