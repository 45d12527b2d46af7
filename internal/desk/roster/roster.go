// Package roster changes a cast one sheet at a time, checks the result, and tells a sheet's history.
package roster

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Sort is one of a cast's lists. An item or a place is handled as an actor with fewer fields.
type Sort string

// The sorts of sheet.
const (
	Actor    Sort = "actor"
	Item     Sort = "item"
	Place    Sort = "place"
	Template Sort = "template"
)

// Sorts lists the sorts of sheet.
var Sorts = []Sort{Actor, Item, Place, Template}

// IsActor reports whether sheets of this sort have all the fields of an actor.
func (s Sort) IsActor() bool { return s == Actor || s == Template }

// Sheets returns the cast's sheets of this sort.
func (s Sort) Sheets(cast game.Cast) (sheets []game.Actor) {
	switch s {
	case Item:
		for _, item := range cast.Items {
			sheets = append(sheets, game.Actor{ID: item.ID, Name: item.Name, Aliases: item.Aliases, Tags: item.Tags, Values: item.Values})
		}
	case Place:
		for _, place := range cast.Places {
			sheets = append(sheets, placeSheet(place))
		}
	case Template:
		sheets = slices.Clone(cast.Templates)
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
	case Template:
		cast.Templates = sheets
	default:
		cast.Actors = sheets
	}
}

func asItem(a game.Actor) game.Item {
	return game.Item{ID: a.ID, Name: a.Name, Aliases: a.Aliases, Tags: a.Tags, Values: a.Values}
}

// placeSheet has the place's sectors as one list with commas, and its side in place of the tag that says it.
func placeSheet(p game.Place) game.Actor {
	sheet := game.Actor{ID: p.ID, Name: p.Name, Aliases: p.Aliases, Sector: strings.Join(p.AllSectors(), ", ")}
	for _, tag := range p.Tags {
		if side, ok := strings.CutPrefix(tag, game.SidePrefix); ok {
			sheet.Side = side
		} else {
			sheet.Tags = append(sheet.Tags, tag)
		}
	}
	return sheet
}

func asPlace(a game.Actor) game.Place {
	p := game.Place{ID: a.ID, Name: a.Name, Aliases: a.Aliases, Tags: a.Tags}
	if a.Side != "" {
		p.Tags = append(slices.Clip(p.Tags), game.SidePrefix+a.Side)
	}
	return p.Covering(Place.sectors(a))
}

func (s Sort) sectors(sheet game.Actor) (sectors []string) {
	for written := range strings.FieldsFuncSeq(sheet.Sector, func(r rune) bool { return s == Place && r == ',' }) {
		if written = strings.TrimSpace(written); written != "" {
			sectors = append(sectors, written)
		}
	}
	return sectors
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

// ByID returns the sheet with this id, or the zero one.
func (s Sort) ByID(cast game.Cast, id string) game.Actor {
	if sheet := (game.Cast{Actors: s.Sheets(cast)}).ActorByID(id); sheet != nil {
		return sheet.Clone()
	}
	return game.Actor{}
}

// Remove takes a sheet out of the cast.
func (s Sort) Remove(cast *game.Cast, name string) {
	s.setSheets(cast, slices.DeleteFunc(s.Sheets(*cast), func(a game.Actor) bool { return a.Name == name }))
}

var sector = regexp.MustCompile(`^\pL[ \p{Pd}]*[1-9]\d?$`)

// Put puts a sheet in place of the one named was, or with no such one adds it.
func (s Sort) Put(cast *game.Cast, was string, sheet game.Actor) error {
	had := s.sectors(s.Find(*cast, was))
	for _, written := range s.sectors(sheet) {
		if !slices.Contains(had, written) && !sector.MatchString(written) {
			return msg.Err("sheets.bad-sector", "sector", written)
		}
	}
	sheets := s.Sheets(*cast)
	if i := slices.IndexFunc(sheets, func(a game.Actor) bool { return a.Name == was }); i >= 0 {
		sheets[i] = sheet
	} else {
		sheets = append(sheets, sheet)
	}
	s.setSheets(cast, sheets)
	return nil
}
