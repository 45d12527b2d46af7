// Package roster changes a cast one sheet at a time, and tells a sheet's history.
package roster

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Sort is one of a cast's three lists. An item or a place is handled as an actor with fewer fields.
type Sort string

// The sorts of sheet.
const (
	Actor Sort = "actor"
	Item  Sort = "item"
	Place Sort = "place"
)

// Sheets returns the cast's sheets of this sort.
func (s Sort) Sheets(cast game.Cast) (sheets []game.Actor) {
	switch s {
	case Item:
		for _, item := range cast.Items {
			sheets = append(sheets, game.Actor{Name: item.Name, Aliases: item.Aliases, Tags: item.Tags, Values: item.Values})
		}
	case Place:
		for _, place := range cast.Places {
			sheets = append(sheets, game.Actor{Name: place.Name, Aliases: place.Aliases, Tags: place.Tags, Sector: place.Sector})
		}
	default:
		sheets = slices.Clone(cast.Actors)
	}
	return sheets
}

func (s Sort) setSheets(cast *game.Cast, sheets []game.Actor) {
	switch s {
	case Item:
		cast.Items = nil
		for _, sheet := range sheets {
			cast.Items = append(cast.Items, asItem(sheet))
		}
	case Place:
		cast.Places = nil
		for _, sheet := range sheets {
			cast.Places = append(cast.Places, asPlace(sheet))
		}
	default:
		cast.Actors = sheets
	}
}

func asItem(a game.Actor) game.Item {
	return game.Item{Name: a.Name, Aliases: a.Aliases, Tags: a.Tags, Values: a.Values}
}

func asPlace(a game.Actor) game.Place {
	return game.Place{Name: a.Name, Aliases: a.Aliases, Tags: a.Tags, Sector: a.Sector}
}

// Form lists what a sheet of this sort has or could have.
func (s Sort) Form(book *adjudicate.Rulebook, sheet game.Actor) adjudicate.Form {
	switch s {
	case Item:
		return book.ItemForm(asItem(sheet))
	case Place:
		return book.PlaceForm(asPlace(sheet))
	}
	return book.ActorForm(sheet)
}

// Find returns the sheet of exactly this name, or the zero one.
func (s Sort) Find(cast game.Cast, name string) game.Actor {
	if sheet := (game.Cast{Actors: s.Sheets(cast)}).Actor(name); sheet != nil {
		return sheet.Clone()
	}
	return game.Actor{}
}

// Remove takes a sheet out of the cast.
func (s Sort) Remove(cast *game.Cast, name string) {
	s.setSheets(cast, slices.DeleteFunc(s.Sheets(*cast), func(a game.Actor) bool { return a.Name == name }))
}

var sector = regexp.MustCompile(`^\pL[ \p{Pd}]*[1-9]\d?$`)

// Put checks a sheet and puts it in place of the one named was, or with no such one adds it.
func (s Sort) Put(cast *game.Cast, was string, sheet game.Actor) error {
	sheets, old := s.Sheets(*cast), s.Find(*cast, was)
	key := words.Key(sheet.Name)
	switch {
	case key == "":
		return msg.Err("sheets.no-name")
	case sheet.Name != was && strings.ContainsAny(sheet.Name, "[];"):
		return msg.Err("sheets.bad-name")
	case slices.ContainsFunc(sheets, func(a game.Actor) bool { return a.Name != was && words.Key(a.Name) == key }):
		return msg.Err("sheets.name-taken", "name", sheet.Name)
	case s == Actor && !slices.Contains(game.ActorKinds(), sheet.Kind):
		return msg.Err("sheets.no-kind")
	case sheet.Sector != "" && sheet.Sector != old.Sector && !sector.MatchString(sheet.Sector):
		return msg.Err("sheets.bad-sector", "sector", sheet.Sector)
	}
	if s == Item && old.Name != "" && words.Key(was) != key && !slices.Contains(sheet.Aliases, was) {
		sheet.Aliases = append(sheet.Aliases, was) // actors carry it by that name
	}
	if i := slices.IndexFunc(sheets, func(a game.Actor) bool { return a.Name == was }); i >= 0 {
		sheets[i] = sheet
	} else {
		sheets = append(sheets, sheet)
	}
	s.setSheets(cast, sheets)
	return nil
}
