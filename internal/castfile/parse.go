// Package castfile reads and writes a campaign's sheets as TOML.
package castfile

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/textfile"
	"arbiter/internal/words"
)

type file struct {
	Actors    []actor `toml:"actor"`
	Items     []item  `toml:"item"`
	Places    []place `toml:"place"`
	Templates []actor `toml:"template"`
}

// Lists are decoded as any, since each may be written as one string.
type named struct {
	ID      string `toml:"id"`
	Name    string `toml:"name"`
	Aliases any    `toml:"aliases"`
	Tags    any    `toml:"tags"`
}

type actor struct {
	named
	Kind     string         `toml:"kind"`
	Player   any            `toml:"player"`
	Gender   string         `toml:"gender"`
	Epithets any            `toml:"epithets"`
	Side     string         `toml:"side"`
	Sector   string         `toml:"sector"`
	Items    any            `toml:"items"`
	Values   map[string]int `toml:"values"`
	Usual    string         `toml:"usual"`
	Secrets  []secret       `toml:"secrets"`
	Notes    string         `toml:"notes"`
}

// secret names one value, tag or item. By is how much of it is secret, if not all; a negative one is a secret lack.
type secret struct {
	Value string `toml:"value"`
	Tag   string `toml:"tag"`
	Item  string `toml:"item"`
	By    int    `toml:"by"`
}

type item struct {
	named
	Values map[string]int `toml:"values"`
}

type place struct {
	named
	Sector  string `toml:"sector"`
	Sectors any    `toml:"sectors"`
}

// Parse reads a cast file. Its error lists every fault, each with its line.
// Whether the sheets suit a rulebook is for the rulebook to say.
func Parse(filename string, data []byte) (game.Cast, error) {
	var f file
	doc, err := textfile.TOML(filename, data, &f)
	if err != nil {
		return game.Cast{}, err
	}
	cast := game.Cast{Actors: newSection(doc, "actor").actors(f.Actors), Templates: newSection(doc, "template").actors(f.Templates)}
	items, places := newSection(doc, "item"), newSection(doc, "place")
	for i, it := range f.Items {
		e := entry{items, i}
		cast.Items = append(cast.Items, game.Item{
			ID: tidy(it.ID), Name: e.name(it.Name), Aliases: e.list("aliases", it.Aliases),
			Tags: e.list("tags", it.Tags), Values: e.values(it.Values),
		})
	}
	for i, p := range f.Places {
		e := entry{places, i}
		place := game.Place{
			ID: tidy(p.ID), Name: e.name(p.Name), Aliases: e.list("aliases", p.Aliases),
			Sector: tidy(p.Sector), Sectors: e.list("sectors", p.Sectors), Tags: e.list("tags", p.Tags),
		}
		cast.Places = append(cast.Places, place.Covering(place.AllSectors()))
	}
	if err := doc.Err(); err != nil {
		return game.Cast{}, err
	}
	return cast, nil
}

func (s section) actors(written []actor) (sheets []game.Actor) {
	for i, a := range written {
		e := entry{s, i}
		players := words.Accounts(e.list("player", a.Player))
		sheet := game.Actor{
			ID: tidy(a.ID), Name: e.name(a.Name), Kind: e.kind(a.Kind, players), Players: players,
			Aliases: e.list("aliases", a.Aliases), Side: tidy(a.Side), Sector: tidy(a.Sector),
			Gender: e.gender(a.Gender), Epithets: e.list("epithets", a.Epithets), Usual: tidy(a.Usual),
			Tags: e.list("tags", a.Tags), Items: e.list("items", a.Items), Values: e.values(a.Values), Notes: strings.TrimSpace(a.Notes),
		}
		sheet.Secrets = e.secrets(a.Secrets, sheet)
		sheets = append(sheets, sheet)
	}
	return sheets
}

// tidy drops the spaces that nobody meant to be part of a name.
func tidy(s string) string { return norm.NFC.String(strings.Join(strings.Fields(s), " ")) }

// list reads a string, or a list of them.
func (e entry) list(key string, value any) []string {
	elements, isList := value.([]any)
	if !isList && value != nil {
		elements = []any{value}
	}
	var list []string
	for i, element := range elements {
		if text, ok := element.(string); !ok {
			e.fault(msg.Err("file.want-text", "key", key), key, i)
		} else if text = tidy(text); text != "" {
			list = append(list, text)
		}
	}
	return list
}
