package adjudicate

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
	"arbiter/internal/textfile"
)

// rawTOML is a file, or a table of one, before it has types.
type rawTOML = rawtoml.Table

// merge lays over onto base, which it changes.
func merge(base, over rawTOML) rawTOML {
	for key, value := range over {
		switch value := value.(type) {
		case rawTOML:
			if old, ok := base[key].(rawTOML); ok {
				merge(old, value)
				continue
			}
		case []any:
			if old, ok := base[key].([]any); ok && (key == "aliases" || len(value) > 0 && rawtoml.ID(value[0]) != "") {
				base[key] = mergeList(old, value)
				continue
			}
		}
		base[key] = value
	}
	return base
}

func mergeList(base, over []any) []any {
	known := len(base)
	for _, element := range over {
		if i := rawtoml.Index(base[:known], rawtoml.ID(element)); i >= 0 {
			merge(base[i].(rawTOML), element.(rawTOML))
		} else {
			base = append(base, element)
		}
	}
	return base
}

// drop removes what a dotted path leads to, and reports whether it was there.
func drop(from rawTOML, path string) bool {
	key, rest, deeper := strings.Cut(path, ".")
	value, ok := from[key]
	if !ok || !deeper {
		delete(from, key)
		return ok
	}
	if inner, ok := value.(rawTOML); ok {
		return drop(inner, rest)
	}
	list, _ := value.([]any)
	if i := rawtoml.Index(list, rest); i >= 0 {
		from[key] = slices.Delete(list, i, i+1)
		return true
	}
	id, rest, _ := strings.Cut(rest, ".")
	i := rawtoml.Index(list, id)
	return i >= 0 && drop(list[i].(rawTOML), rest)
}

// locate turns a path by ids into one by positions in the file, as far as the file has it.
func locate(top rawTOML, path []string) []any {
	var steps []any
	var node any = top
	for _, step := range path {
		switch here := node.(type) {
		case rawTOML:
			steps, node = append(steps, step), here[step]
		case []any:
			i := rawtoml.Index(here, step)
			if i < 0 {
				i = positionOf(step, len(here))
			}
			if i < 0 {
				return steps
			}
			steps, node = append(steps, i), here[i]
		}
	}
	return steps
}

// positionOf reads the step of a list without ids, which counts from 1.
func positionOf(step string, length int) int {
	if n, ok := phrase.ReadNumber(step); ok && 1 <= n && n <= length {
		return n - 1
	}
	return -1
}

// byID lists the kinds of table that cannot do without an id.
var byID = []string{
	"setting", "value", "tag", "item", "item-value", "item-tag", "clause", "outcome", "choice", "move", "option", "tier", "factor", "skill",
}

// mostEntries bounds a list, since names are compared pair by pair.
const mostEntries = 1000

// checkIDs finds the entries that have no id, or one that the file has used already.
func checkIDs(doc *textfile.Document, t rawTOML, path []any) {
	for _, key := range rulebook.SortedKeys(t) {
		here := append(slices.Clone(path), key)
		if inner, ok := t[key].(rawTOML); ok {
			checkIDs(doc, inner, here)
		}
		list, _ := t[key].([]any)
		if len(list) > mostEntries {
			doc.Fault(msg.Err("rulebook.too-many", "table", key, "most", mostEntries), here...)
			continue
		}
		for i, element := range list {
			inner, ok := element.(rawTOML)
			if !ok {
				continue
			}
			id, at := rawtoml.ID(inner), append(slices.Clone(here), i)
			if id == "" && slices.Contains(byID, key) {
				doc.Fault(msg.Err("rulebook.no-id", "table", key), at...)
			} else if rawtoml.Index(list[:i], id) >= 0 {
				doc.Fault(msg.Err("rulebook.id-twice", "table", key, "id", id), at...)
			}
			checkIDs(doc, inner, at)
		}
	}
}
