package textfile

import "slices"

// EntryID returns what an element of an untyped list of TOML tables is known by: its id, or an item's name.
func EntryID(element any) string {
	t, _ := element.(map[string]any)
	if id, ok := t["id"].(string); ok {
		return id
	}
	name, _ := t["name"].(string)
	return name
}

// EntryIndex returns the place of the element known by id, or -1.
func EntryIndex(list []any, id string) int {
	return slices.IndexFunc(list, func(element any) bool { return id != "" && EntryID(element) == id })
}
