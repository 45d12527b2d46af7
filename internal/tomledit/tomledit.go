// Package tomledit changes a TOML file in place, so that its comments, order and layout stay as their author left them.
package tomledit

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"arbiter/internal/rawtoml"

	"github.com/pelletier/go-toml/v2"
)

// Table is TOML as it decodes with no types.
type Table = rawtoml.Table

// Rewrite returns a text that decodes to want, and differs from the given one only at the keys that differ.
func Rewrite(text string, want Table) (string, error) {
	old, got := Table{}, Table{}
	if err := toml.Unmarshal([]byte(text), &old); err != nil {
		return "", err
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	f := file{text}
	f.changeTable(nil, old, want)
	if err := toml.Unmarshal([]byte(f.text), &got); err != nil {
		return "", err
	}
	if inline(got) != inline(want) {
		return "", errors.New("the edited file does not say what was meant")
	}
	return f.text, nil
}

type file struct{ text string }

func (f *file) splice(start, end int, with string) { f.text = f.text[:start] + with + f.text[end:] }

func (f *file) change(at path, old, want any) {
	oldTable, _ := old.(Table)
	wantTable, _ := want.(Table)
	oldList, _ := old.([]any)
	wantList, _ := want.([]any)
	switch {
	case reflect.DeepEqual(old, want):
	case oldTable != nil && (len(wantTable) > 0 || wantTable != nil && f.hasHeading(at)):
		f.changeTable(at, oldTable, wantTable)
	case len(oldList) > 0 && len(wantList) > 0:
		f.changeList(at, oldList, wantList)
	default:
		f.replace(at, want)
	}
}

func (f *file) hasHeading(at path) bool {
	return slices.ContainsFunc(scan(f.text), func(s spot) bool { return s.heading && slices.Equal(s.path, at) })
}

func (f *file) changeTable(at path, old, want Table) {
	for _, key := range keysOf(want) {
		if was, ok := old[key]; ok {
			f.change(at.and(key), was, want[key])
		} else {
			f.add(at.and(key), want[key])
		}
	}
	for _, key := range keysOf(old) {
		if _, kept := want[key]; !kept {
			f.remove(at.and(key))
		}
	}
}

func (f *file) changeList(at path, old, want []any) {
	for len(old) > len(want) {
		gone := 0
		for gone < len(want) && isSame(old[gone], want[gone]) {
			gone++
		}
		f.remove(at.and(gone))
		old = slices.Concat(old[:gone], old[gone+1:])
	}
	for i, element := range want {
		if i < len(old) {
			f.change(at.and(i), old[i], element)
		} else {
			f.add(at.and(i), element)
		}
	}
}

// isSame reports whether two elements of a list are one thing, perhaps changed.
func isSame(a, b any) bool {
	first, _ := a.(Table)
	second, _ := b.(Table)
	if id, ok := first["id"].(string); ok {
		return second["id"] == id
	}
	return reflect.DeepEqual(a, b)
}

func (f *file) replace(at path, value any) {
	for _, s := range scan(f.text) {
		if !s.heading && slices.Equal(s.path, at) {
			f.splice(s.value, s.end, inline(value))
			return
		}
	}
	f.remove(at)
	f.add(at, value)
}

func (f *file) remove(at path) {
	var doomed []spot
	for _, s := range scan(f.text) {
		if s.path.within(at) && (doomed == nil || s.start >= doomed[len(doomed)-1].end) {
			doomed = append(doomed, s)
		}
	}
	for _, s := range slices.Backward(doomed) {
		if !s.inline {
			f.splice(lineStart(f.text, s.start), lineEnd(f.text, s.end), "")
			continue
		}
		if next := skip(f.text, s.end, blanks); f.text[next] == ',' {
			f.splice(next, next+1, "")
			s.start = len(strings.TrimRight(f.text[:s.start], " \t"))
		} else {
			s.start = len(strings.TrimRight(f.text[:s.start], " \t,"))
		}
		if s.start == lineStart(f.text, s.start) && f.text[s.end] == '\n' {
			s.end++
		}
		f.splice(s.start, s.end, "")
	}
}

// add writes a new key, or the next element of a list, into the innermost thing that the text has to hold it.
func (f *file) add(at path, value any) {
	spots := scan(f.text)
	holder := spot{heading: true} // the top of the file
	for _, s := range spots {
		if at.within(s.path) && len(s.path) > len(holder.path) {
			holder = s
		}
	}
	rest := at[len(holder.path):]
	t, isTable := value.(Table)
	_, isElement := at[len(at)-1].(int)
	switch {
	case !holder.heading:
		f.addInline(spots, holder, rest, value)
	case isElement:
		end := len(f.text)
		if last, ok := lastWithin(spots, at[:len(at)-1]); ok {
			end = lineEnd(f.text, last.end)
		}
		f.splice(end, end, section(at, t))
	case isTables(value) && !slices.ContainsFunc(at, isPosition):
		for _, element := range value.([]any) {
			f.text += section(at, element.(Table))
		}
	case isTable && slices.ContainsFunc(keysOf(t), func(key string) bool { return isTables(t[key]) }):
		for _, key := range keysOf(t) {
			f.add(at.and(key), t[key])
		}
	default:
		end := f.endOfKeys(spots, holder)
		f.splice(end, end, line(rest, value))
	}
}

func isPosition(step any) bool {
	_, ok := step.(int)
	return ok
}

// lastWithin finds the spot under a path that ends last.
func lastWithin(spots []spot, outer path) (last spot, found bool) {
	for _, s := range spots {
		if len(s.path) > len(outer) && s.path.within(outer) && s.end > last.end {
			last, found = s, true
		}
	}
	return last, found
}

// endOfKeys is the line after the last key that stands under a heading, or before the first heading.
func (f *file) endOfKeys(spots []spot, heading spot) (end int) {
	if heading.path != nil {
		end = lineEnd(f.text, heading.end)
	}
	for _, s := range spots {
		if s.start < end {
			continue
		}
		if s.heading {
			break
		}
		end = lineEnd(f.text, s.end)
	}
	return end
}

func (f *file) addInline(spots []spot, holder spot, rest path, value any) {
	text := inline(value)
	if !isPosition(rest[0]) {
		text = dotted(rest) + " = " + text
	}
	last, ok := lastWithin(spots, holder.path)
	if !ok {
		f.splice(holder.value+1, holder.value+1, text)
		return
	}
	indent := f.text[lineStart(f.text, last.start):last.start]
	comma, nextLine := skip(f.text, last.end, blanks), lineEnd(f.text, last.end)
	if strings.TrimSpace(indent) == "" && f.text[comma] == ',' && comma < nextLine && nextLine < holder.end {
		f.splice(nextLine, nextLine, indent+text+",\n")
	} else {
		f.splice(last.end, last.end, ", "+text)
	}
}
