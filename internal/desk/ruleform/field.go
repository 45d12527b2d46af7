package ruleform

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
	"arbiter/internal/words"
)

// Control is how a field is filled in.
type Control string

// The controls.
const (
	Line   Control = "line"
	Number Control = "number"
	Area   Control = "area"
	Check  Control = "check"
	Select Control = "select"
	Ticks  Control = "ticks"
)

// Field is one thing to fill in.
type Field struct {
	Name        string
	Label, Hint msg.Text
	Control     Control
	// Value has a line for each option that is ticked.
	Value    string
	Options  []Options
	Mistakes []msg.Text

	// at is its path by ids, and write puts a new value into the thing.
	at    []string
	write func(typed string)
}

// Options are a list's choices under one heading.
type Options struct {
	Title msg.Text
	List  []Option
}

// Option is a choice of a list.
type Option struct {
	ID   string
	Name msg.Text
}

// Has reports whether an option is chosen.
func (f *Field) Has(id string) bool { return slices.Contains(strings.Split(f.Value, "\n"), id) }

// Group is the fields of one table: a thing, or an outcome or effect within it.
type Group struct {
	Title    msg.Text
	Fields   []*Field
	Groups   []*Group
	Mistakes []msg.Text
	// Open is set if it starts unfolded.
	Open bool

	book *Book
	t    table
	// prefix starts the names of its fields, and at is its path by ids.
	prefix string
	at     []string
	// shown holds the dotted keys of t that have a field.
	shown map[string]bool
	// finish runs once the fields are written.
	finish []func()
}

// fold adds a folded group for more fields of the same table.
func (g *Group) fold(title msg.Text) *Group {
	inner := &Group{Title: title, book: g.book, t: g.t, prefix: g.prefix, at: g.at, shown: g.shown}
	g.Groups = append(g.Groups, inner)
	return inner
}

// read writes the fields that were changed, so that the others stay just as the file has them.
func (g *Group) read(sent url.Values) {
	for _, f := range g.Fields {
		typed := strings.Join(sent[f.Name], "\n")
		typed = strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(typed, "\r\n", "\n"), "\uFFFD"))
		if typed != strings.TrimSpace(f.Value) {
			f.write(typed)
		}
	}
	for _, inner := range g.Groups {
		inner.read(sent)
	}
	for _, finish := range g.finish {
		finish()
	}
}

func (g *Group) field(key string, control Control, value string, write func(string)) *Field {
	keys := strings.Split(key, ".")
	last := keys[len(keys)-1]
	f := &Field{Name: g.prefix + key, Control: control, Value: value, at: slices.Concat(g.at, keys), write: write}
	g.Fields, g.shown[key] = append(g.Fields, f), true
	return f.worded(last)
}

// worded takes the label and the hint from the catalogue.
func (f *Field) worded(key string) *Field {
	f.Label, f.Hint = word("field-"+key, key), word("hint-"+key, "")
	return f
}

func (g *Group) get(key string) any { return rawtoml.Get[any](g.t, strings.Split(key, ".")...) }

// set removes the key if the value is empty.
func (g *Group) set(key string, value any) {
	if value == "" {
		value = nil
	}
	rawtoml.Put(g.t, value, strings.Split(key, ".")...)
}

func written(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

// numberOrText keeps what is no number as it was typed: it is a formula, or else a mistake to show.
func numberOrText(typed string) any {
	if n, ok := words.Number(typed); ok {
		return int64(n)
	}
	return typed
}

func (g *Group) line(key string) *Field {
	return g.field(key, Line, written(g.get(key)), func(typed string) { g.set(key, typed) })
}

func (g *Group) number(key string) *Field {
	f := g.field(key, Number, written(g.get(key)), func(typed string) { g.set(key, numberOrText(typed)) })
	if typed, ok := g.get(key).(string); ok {
		f.Mistakes = []msg.Text{msg.T("web.not-a-number", "text", typed)}
	}
	return f
}

// amount is a number, dice or a formula.
func (g *Group) amount(key string) {
	g.field(key, Line, written(g.get(key)), func(typed string) { g.set(key, numberOrText(typed)) })
}

// text changes the words in the GM's language, and leaves the other's unless it is emptied.
func (g *Group) text(key string, control Control) *Field {
	return g.field(key, control, rawtoml.Text(g.get(key)).In(g.book.lang), func(typed string) {
		if typed == "" {
			g.set(key, nil)
		} else {
			g.set(key+"."+string(g.book.lang), typed)
		}
	})
}

func (g *Group) lines(key string) *Field {
	return g.field(key, Area, strings.Join(stringsOf(g.get(key)), "\n"), func(typed string) {
		g.set(key, listOf(trimmed(strings.Split(typed, "\n"))))
	})
}

func trimmed(parts []string) []string {
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return msg.NonEmpty(parts...)
}

// aliases are parted by commas, unless some have commas of their own.
func (g *Group) aliases() {
	old := stringsOf(g.get("aliases"))
	if strings.Contains(strings.Join(old, ""), ",") {
		g.lines("aliases").Hint = msg.T("editor.one-a-line")
		return
	}
	g.field("aliases", Area, strings.Join(old, ", "), func(typed string) {
		g.set("aliases", listOf(trimmed(strings.Split(strings.ReplaceAll(typed, "\n", ","), ","))))
	})
}

func (g *Group) check(key string) {
	value := ""
	if g.get(key) == true {
		value = "on"
	}
	g.field(key, Check, value, func(typed string) {
		g.set(key, nil)
		if typed != "" {
			g.set(key, true)
		}
	})
}

// pick offers values that the catalogue names, the first of which is to leave the key out.
func (g *Group) pick(key string, values ...string) *Field {
	options := []Option{{Name: word(key+"-none", "—")}}
	for _, value := range values {
		options = append(options, Option{value, word(key+"-"+value, value)})
	}
	return g.choose(key, options)
}

func (g *Group) choose(key string, options []Option) *Field {
	f := g.line(key)
	f.Control, f.Options = Select, []Options{{List: withChosen(options, f.Value)}}
	return f
}

// withChosen adds what the file has and the list lacks, so that saving does not lose it.
func withChosen(options []Option, chosen ...string) []Option {
	for _, id := range chosen {
		if !slices.ContainsFunc(options, func(o Option) bool { return o.ID == id }) {
			options = append(options, Option{id, msg.Raw(id)})
		}
	}
	return options
}

// ticks keeps the order of those that stay ticked: the first stat of a move is its usual one.
func (g *Group) ticks(key string, options []Option) {
	old := stringsOf(g.get(key))
	if options = withChosen(options, old...); len(options) == 0 {
		return
	}
	f := g.field(key, Ticks, strings.Join(old, "\n"), func(typed string) {
		now := trimmed(strings.Split(typed, "\n"))
		kept := slices.DeleteFunc(slices.Clone(old), func(id string) bool { return !slices.Contains(now, id) })
		added := slices.DeleteFunc(now, func(id string) bool { return slices.Contains(old, id) })
		g.set(key, listOf(append(kept, added...)))
	})
	f.Options = []Options{{List: options}}
}

// each adds a group for every table of a list, and an empty one in which to add another.
func (g *Group) each(key string, fill func(row *Group, position int)) {
	g.shown[key] = true
	rows := append(slices.Clone(rawtoml.List(g.t, key)), table{})
	for i, entry := range rows {
		row := g.within(key, i, rawtoml.At(entry))
		fill(row, i)
		if i == len(rows)-1 {
			row.Title, row.Open = word("add-"+key, key), false
			continue
		}
		remove := row.field("remove", Check, "", func(string) { rows[i] = nil })
		remove.Label = word("remove-"+key, key)
	}
	g.finish = append(g.finish, func() {
		rawtoml.Put(g.t, slices.DeleteFunc(rows, func(row any) bool { return len(rawtoml.At(row)) == 0 }), key)
	})
}

func (g *Group) within(key string, i int, t table) *Group {
	step := rawtoml.ID(t)
	if step == "" {
		step = strconv.Itoa(i + 1)
	}
	row := &Group{book: g.book, t: t, prefix: fmt.Sprint(g.prefix, key, ".", i, "."), shown: map[string]bool{}}
	row.at = slices.Concat(g.at, []string{key, step})
	g.Groups = append(g.Groups, row)
	return row
}

// Faulty reports whether there is a mistake anywhere in the group.
func (g *Group) Faulty() bool {
	return g.Mistakes != nil || slices.ContainsFunc(g.Groups, (*Group).Faulty) ||
		slices.ContainsFunc(g.Fields, func(f *Field) bool { return f.Mistakes != nil })
}

// nearest returns the mistakes of the field or group that lies deepest along a path, and how deep that is.
func (g *Group) nearest(path []string) (mistakes *[]msg.Text, depth int) {
	leadsOn := func(at []string) bool { return len(at) <= len(path) && slices.Equal(at, path[:len(at)]) }
	if !leadsOn(g.at) {
		return nil, -1
	}
	mistakes, depth = &g.Mistakes, len(g.at)
	for _, f := range g.Fields {
		if len(f.at) > depth && leadsOn(f.at) {
			mistakes, depth = &f.Mistakes, len(f.at)
		}
	}
	for _, inner := range g.Groups {
		if found, deeper := inner.nearest(path); deeper > depth {
			mistakes, depth = found, deeper
		}
	}
	return mistakes, depth
}
