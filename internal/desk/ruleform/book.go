// Package ruleform shows a campaign's rulebook as a list of things with a form each, and writes a form back into the rulebook's file.
package ruleform

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"arbiter/adjudicate"
	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
	"arbiter/internal/textfile"
	"arbiter/internal/tomledit"
	"arbiter/storage"
)

// Book is a rulebook that is open for editing.
type Book struct {
	rules storage.Rules
	lang  msg.Lang
	// own is what text says, and whole is that laid over the rulebook it extends.
	text       string
	own, whole table
	// wasNumber names the number fields of the form last read, so that one stays on the form when it is given something else.
	wasNumber map[string]bool
}

// Open reads a campaign's rules. Names and texts are shown and written in lang.
func Open(rules storage.Rules, lang msg.Lang) (*Book, error) {
	if rules.Text == "" {
		rules.Text = "extends = \"" + rules.Name + "\"\n"
		rules.Name = "house-rules.toml"
	}
	b := &Book{rules: rules, lang: lang}
	doc, err := textfile.TOML(rules.Name, []byte(rules.Text), &b.own)
	if err != nil {
		return nil, err
	}
	b.text = doc.Text()
	b.whole, err = adjudicate.Merged([]byte(b.text))
	return b, err
}

// thing returns what the rulebook now says of a thing, or nil.
func (b *Book) thing(k Kind, id string) table {
	if k.Single {
		return k.part(b.whole)
	}
	return rawtoml.Find(k.list(b.whole), id)
}

// with returns the file in which a thing is as wanted, or is gone if that is nil.
func (b *Book) with(k Kind, id string, want table) (string, error) {
	own, path := rawtoml.Clone(b.own).(table), strings.Join(k.path(id), ".")
	drops := stringsOf(own["drop"])
	// What the file drops from within the thing is worked out afresh.
	others := slices.DeleteFunc(slices.Clone(drops), func(drop string) bool { return k.holds(id, drop) })
	base, err := underlay(rawtoml.Get[string](own, "extends"), others)
	if err != nil {
		return "", err
	}
	var d difference
	if k.Single {
		k.setPart(own, d.table(strings.TrimPrefix(path+".", "."), k.part(base), k.part(own), want))
	} else {
		list := k.list(own)
		builtIn := rawtoml.Find(k.list(base), id)
		var said table
		if rawtoml.ID(want) == id {
			said = d.entry(path, builtIn, rawtoml.Find(list, id), want)
		}
		// A path cannot lead into an id with a dot in it, and an item that is renamed is another item.
		if rawtoml.ID(want) != id || d.drops != nil && strings.Contains(id, ".") {
			d.drops, said = nil, want
			if builtIn != nil {
				d.drops = []string{path}
			}
		}
		rawtoml.Put(own, withEntry(list, id, said), k.keys()...)
	}
	if want == nil && k.ID == "value" {
		b.forgetOnSheets(own, id)
	}
	drops = slices.DeleteFunc(drops, func(drop string) bool { return k.holds(id, drop) && !slices.Contains(d.drops, drop) })
	for _, drop := range d.drops {
		if !slices.Contains(drops, drop) {
			drops = append(drops, drop)
		}
	}
	rawtoml.Put(own, listOf(drops), "drop")
	text, err := tomledit.Rewrite(b.text, own)
	if err != nil {
		return "", msg.Err("editor.cannot-write", "cause", err)
	}
	return text, nil
}

func underlay(extends string, drops []string) (table, error) {
	data, err := toml.Marshal(table{"extends": extends, "drop": drops})
	if err != nil {
		return nil, err
	}
	return adjudicate.Merged(data)
}

func withEntry(list []any, id string, entry table) []any {
	switch i := rawtoml.Index(list, id); {
	case i >= 0 && entry == nil:
		return slices.Delete(list, i, i+1)
	case i >= 0:
		list[i] = entry
	case entry != nil:
		return append(list, entry)
	}
	return list
}

// forgetOnSheets stops sheets from having to give a value that is removed.
func (b *Book) forgetOnSheets(own table, id string) {
	for _, key := range []string{"needs", "scores"} {
		list := rawtoml.List(b.whole, "sheet", key)
		if i := slices.Index(list, any(id)); i >= 0 {
			rawtoml.Put(own, true, "sheet", key) // makes the table, since put would leave an empty list out
			rawtoml.At(own, "sheet")[key] = append(slices.Clone(list[:i:i]), list[i+1:]...)
		}
	}
}
