package castfile

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"arbiter/internal/game"
)

// Format writes a cast as a file that Parse reads back, laid out for editing by hand.
func Format(cast game.Cast) []byte {
	var w writer
	for _, a := range cast.Actors {
		w.actor("actor", a)
	}
	for _, template := range cast.Templates {
		w.actor("template", template)
	}
	for _, item := range cast.Items {
		w.heading("item", item.Name, item.ID)
		w.list("aliases", item.Aliases)
		w.list("tags", item.Tags)
		w.values(item.Values)
	}
	for _, place := range cast.Places {
		w.heading("place", place.Name, place.ID)
		w.list("aliases", place.Aliases)
		if len(place.Sectors) == 0 {
			w.text("sector", place.Sector)
		} else {
			w.list("sectors", place.AllSectors())
		}
		w.list("tags", place.Tags)
	}
	return w.Bytes()
}

type writer struct{ bytes.Buffer }

func (w *writer) actor(section string, a game.Actor) {
	w.heading(section, a.Name, a.ID)
	w.text("kind", string(a.Kind))
	if len(a.Players) == 1 {
		w.text("player", a.Players[0])
	} else {
		w.list("player", a.Players)
	}
	w.list("aliases", a.Aliases)
	w.text("gender", string(a.Gender))
	w.list("epithets", a.Epithets)
	w.text("side", a.Side)
	w.text("sector", a.Sector)
	w.list("tags", a.Tags)
	w.list("items", a.Items)
	w.text("usual", a.Usual)
	w.values(a.Values)
	w.secrets(a)
	w.text("notes", a.Notes)
}

func (w *writer) heading(section, name, id string) {
	if w.Len() > 0 {
		w.WriteByte('\n')
	}
	fmt.Fprintf(w, "[[%s]]\nname = %s\n", section, quote(name))
	w.text("id", id)
}

func (w *writer) text(key, text string) {
	if text != "" {
		fmt.Fprintf(w, "%s = %s\n", key, quote(text))
	}
}

func (w *writer) list(key string, list []string) {
	if len(list) == 0 {
		return
	}
	quoted := make([]string, len(list))
	for i, text := range list {
		quoted[i] = quote(text)
	}
	fmt.Fprintf(w, "%s = [%s]\n", key, strings.Join(quoted, ", "))
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func (w *writer) values(values map[string]int) {
	if len(values) == 0 {
		return
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		key := name
		if !bareKey.MatchString(name) {
			key = quote(name)
		}
		pairs = append(pairs, fmt.Sprintf("%s = %d", key, values[name]))
	}
	fmt.Fprintf(w, "values = { %s }\n", strings.Join(pairs, ", "))
}

func (w *writer) secrets(a game.Actor) {
	var tables []string
	for _, s := range a.Secrets {
		by := fmt.Sprintf(", by = %d", s.Delta)
		if s.Fresh || s.Kind != game.ValueEffect && s.Delta == a.Amount(s.Subject) {
			by = ""
		}
		tables = append(tables, fmt.Sprintf("{ %s = %s%s }", s.Kind, quote(s.Key), by))
	}
	if tables != nil {
		fmt.Fprintf(w, "secrets = [%s]\n", strings.Join(tables, ", "))
	}
}

// quote differs from strconv.Quote in using only the escapes that TOML has.
func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
