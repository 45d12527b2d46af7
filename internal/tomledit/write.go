package tomledit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// dotted writes a path's keys. A heading leaves out positions: it means the latest element.
func dotted(p path) string {
	var keys []string
	for _, step := range p {
		if key, ok := step.(string); ok && bareKey.MatchString(key) {
			keys = append(keys, key)
		} else if ok {
			keys = append(keys, quoted(key))
		}
	}
	return strings.Join(keys, ".")
}

// quoted uses JSON's escapes, which TOML shares.
func quoted(s string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\x7f", `\u007f`)
}

// keysOf puts first what tells a reader which table this is.
func keysOf(t Table) []string {
	first := map[string]int{"id": -3, "name": -2, "ru": -1}
	return slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(first[a]-first[b], strings.Compare(a, b)) })
}

// inline writes a value on one line.
func inline(value any) string {
	var parts []string
	switch value := value.(type) {
	case string:
		return quoted(value)
	case []any:
		for _, element := range value {
			parts = append(parts, inline(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case Table:
		for _, key := range keysOf(value) {
			parts = append(parts, dotted(path{key})+" = "+inline(value[key]))
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	return fmt.Sprint(value)
}

// line writes a key and its value, giving each table of a list a line of its own.
func line(key path, value any) string {
	if !isTables(value) {
		return dotted(key) + " = " + inline(value) + "\n"
	}
	var text strings.Builder
	for _, element := range value.([]any) {
		text.WriteString("  " + inline(element) + ",\n")
	}
	return dotted(key) + " = [\n" + text.String() + "]\n"
}

// section writes one table of a list under a [[heading]].
func section(list path, t Table) string {
	var text strings.Builder
	for _, key := range keysOf(t) {
		text.WriteString(line(path{key}, t[key]))
	}
	return "\n[[" + dotted(list) + "]]\n" + text.String()
}

func isTables(value any) bool {
	list, _ := value.([]any)
	return len(list) > 0 && !slices.ContainsFunc(list, func(element any) bool {
		_, ok := element.(Table)
		return !ok
	})
}
