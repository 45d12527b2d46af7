package textfile

import (
	"encoding"
	"maps"
	"reflect"
	"slices"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// shapeCheck compares a file with the Go type meant to hold it. The decoder
// would stop at the first mismatch, and describe it in Go's terms.
type shapeCheck struct {
	doc    *Document
	fields map[reflect.Type]map[string]reflect.Type
}

func (s *shapeCheck) value(value any, want reflect.Type, path []any) {
	for want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	if want.Kind() == reflect.Interface || reflect.PointerTo(want).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return
	}
	wanted := formOf(want)
	if got := formOf(reflect.TypeOf(value)); got != wanted && (got != "whole" || wanted != "number") {
		if wanted == "list" && formOf(want.Elem()) == "table" {
			wanted = "tables"
		}
		if want == reflect.TypeFor[msg.Text]() {
			wanted = "languages"
		}
		s.doc.Fault(msg.Err("file.want-"+wanted, "key", lastKey(path)), path...)
		return
	}
	switch value := value.(type) {
	case []any:
		for i, element := range value {
			s.value(element, want.Elem(), append(path, i))
		}
	case map[string]any:
		s.table(value, want, path)
	}
}

func (s *shapeCheck) table(table map[string]any, want reflect.Type, path []any) {
	var seen []string
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if want.Kind() == reflect.Map {
			s.value(table[key], want.Elem(), append(path, key))
			continue
		}
		lower := strings.ToLower(key)
		switch field, known := s.fieldsOf(want)[lower]; {
		case !known:
			s.doc.Fault(s.unknownKey(key, want), append(path, key)...)
		case slices.Contains(seen, lower):
			s.doc.Fault(msg.Err("file.repeated"), append(path, key)...)
		default:
			seen = append(seen, lower)
			s.value(table[key], field, append(path, key))
		}
	}
}

func (s *shapeCheck) unknownKey(key string, in reflect.Type) error {
	known := slices.Sorted(maps.Keys(s.fieldsOf(in)))
	if len(s.doc.faults) < mostErrors { // later ones are only counted
		if nearest := words.Nearest(key, known); nearest != "" {
			return msg.Err("file.misspelt-key", "key", key, "nearest", nearest)
		}
	}
	return msg.Err("file.unknown-key", "key", key, "known", strings.Join(known, ", "))
}

// fieldsOf returns a struct's fields by lower-case TOML key, embedded ones included.
func (s *shapeCheck) fieldsOf(t reflect.Type) map[string]reflect.Type {
	if fields, ok := s.fields[t]; ok {
		return fields
	}
	fields := map[string]reflect.Type{}
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		switch inner := field.Type; {
		case field.Anonymous && key == "" && formOf(inner) == "table":
			if inner.Kind() == reflect.Pointer {
				inner = inner.Elem()
			}
			for key, promoted := range s.fieldsOf(inner) {
				if fields[key] == nil {
					fields[key] = promoted
				}
			}
		case !field.IsExported() || key == "-":
		case key == "":
			fields[strings.ToLower(field.Name)] = inner
		default:
			fields[strings.ToLower(key)] = inner
		}
	}
	if s.fields == nil {
		s.fields = map[reflect.Type]map[string]reflect.Type{}
	}
	s.fields[t] = fields
	return fields
}

// formOf names a type as the catalogue's want-… entries do.
func formOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return formOf(t.Elem())
	case kind == reflect.String:
		return "text"
	case kind == reflect.Bool:
		return "switch"
	case reflect.Int <= kind && kind <= reflect.Uint64:
		return "whole"
	case kind == reflect.Float32 || kind == reflect.Float64:
		return "number"
	case kind == reflect.Slice || kind == reflect.Array:
		return "list"
	case t.PkgPath() == "time" || t.PkgPath() == "github.com/pelletier/go-toml/v2":
		return "date"
	}
	return "table"
}

func lastKey(path []any) string {
	for _, step := range slices.Backward(path) {
		if key, ok := step.(string); ok {
			return key
		}
	}
	return ""
}
