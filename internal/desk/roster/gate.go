package roster

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// Check is the one check of names and bounds, for a campaign's sheets and for an episode's cast.
// It looks at what has changed, so that an older slip stands in the way of nothing else.
func Check(book *adjudicate.Rulebook, was, now game.Cast) error {
	for _, sort := range Sorts {
		earlier, sheets, namesakes := map[string]game.Actor{}, sort.Sheets(now), map[string]int{}
		for _, sheet := range sort.Sheets(was) {
			earlier[cmp.Or(sheet.ID, sheet.Name)] = sheet
		}
		for _, sheet := range sheets {
			namesakes[words.Key(sheet.Name)]++
		}
		for _, sheet := range sheets {
			old := earlier[cmp.Or(sheet.ID, sheet.Name)]
			if sheet.Name != old.Name || sheet.Name == "" {
				if err := checkName(sheet.Name, namesakes); err != nil {
					return err
				}
			}
			if !sort.IsActor() || reflect.DeepEqual(old, sheet) {
				continue
			}
			if sort == Template && len(sheet.Players)+len(sheet.Secrets) > 0 {
				return msg.Err("npcs.template-fields", "name", sheet.Name)
			}
			if strings.ContainsAny(sheet.Usual, "[]") {
				return msg.Err("npcs.bad-usual", "name", sheet.Name)
			}
			if !slices.Contains(game.ActorKinds(), sheet.Kind) {
				return msg.Err("sheets.no-kind")
			}
			if !slices.Contains([]game.Gender{"", game.Male, game.Female}, sheet.Gender) {
				return msg.Err("sheets.no-gender", "name", sheet.Name, "gender", string(sheet.Gender))
			}
			if err := book.CheckChange(old, sheet); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkName(name string, namesakes map[string]int) error {
	switch key := words.Key(name); {
	case key == "":
		return msg.Err("sheets.no-name")
	case strings.ContainsAny(name, "[];†"):
		return msg.Err("sheets.bad-name", "name", name)
	case namesakes[key] > 1:
		return msg.Err("sheets.name-taken", "name", name)
	}
	return nil
}

// Admit takes a campaign's changed sheets through Check. It then has all that mentions a renamed
// sheet follow it, and keeps the removed ones, so that they can be put back.
func Admit(book *adjudicate.Rulebook, was game.Cast, c *storage.Campaign) error {
	now := c.Sheets.Identified(was)
	if err := Check(book, was, now); err != nil {
		return err
	}
	for _, sort := range Sorts {
		earlier, sheets := sort.Sheets(was), sort.Sheets(now)
		keepFormerNames(game.Cast{Actors: earlier}, sheets)
		sort.setSheets(&now, sheets)
		removed := slices.DeleteFunc(append(sort.Sheets(c.RemovedSheets), earlier...), func(old game.Actor) bool {
			return game.Cast{Actors: sheets}.ActorByID(old.ID) != nil
		})
		sort.setSheets(&c.RemovedSheets, removed)
	}
	names := was.IDs().Until(now, nil)
	for _, actors := range [][]game.Actor{now.Actors, now.Templates, c.RemovedSheets.Actors, c.RemovedSheets.Templates} {
		for i := range actors {
			actors[i] = names.Sheet(actors[i])
		}
	}
	keepDice(was, now)
	keepHandovers(was, now)
	c.Sheets = now
	return nil
}

// keepFormerNames makes a former name an alias, since posts already use it, until another sheet takes it.
func keepFormerNames(was game.Cast, sheets []game.Actor) {
	given := map[string]bool{}
	for i, sheet := range sheets {
		old := was.ActorByID(sheet.ID)
		if old != nil && words.Key(old.Name) == words.Key(sheet.Name) {
			continue
		}
		given[words.Key(sheet.Name)] = true
		if old != nil && !slices.Contains(sheet.Aliases, old.Name) {
			sheets[i].Aliases = append(slices.Clip(sheet.Aliases), old.Name)
		}
	}
	for i, sheet := range sheets {
		if was.ActorByID(sheet.ID) != nil {
			sheets[i].Aliases = slices.DeleteFunc(slices.Clone(sheet.Aliases), func(alias string) bool { return given[words.Key(alias)] })
		}
	}
}

// keepDice leaves a renamed unit its dice, and gives others to a new unit of its former name.
func keepDice(was, now game.Cast) {
	taken := map[string]bool{}
	for i, unit := range now.Actors {
		if old := was.ActorByID(unit.ID); old != nil && unit.Kind == game.Unit {
			name := cmp.Or(old.DiceName, old.Name)
			now.Actors[i].DiceName, taken[name] = name, true
			if name == unit.Name {
				now.Actors[i].DiceName = ""
			}
		}
	}
	for i, unit := range now.Actors {
		if taken[unit.Name] && was.ActorByID(unit.ID) == nil {
			now.Actors[i].DiceName = unit.Name + unit.ID
		}
	}
}

// keepHandovers carries them over to sheets from a file or a map, which hold none.
func keepHandovers(was, now game.Cast) {
	for i, actor := range now.Actors {
		if old := was.ActorByID(actor.ID); old != nil && actor.Handovers == nil {
			now.Actors[i].Handovers = old.Handovers
		}
	}
}

// ReadNames checks the names of the values in a cast from a file, against the cast that it goes into.
func ReadNames(book *adjudicate.Rulebook, was, written game.Cast) (_ game.Cast, err error) {
	written = written.Clone()
	for _, sort := range []Sort{Actor, Template} {
		earlier, sheets := game.Cast{Actors: sort.Sheets(was)}, sort.Sheets(written)
		for i, sheet := range sheets {
			old := cmp.Or(earlier.ActorByID(sheet.ID), earlier.Actor(sheet.Name), &game.Actor{})
			if sheets[i], err = book.ReadNames(*old, sheet); err != nil {
				return written, err
			}
		}
		sort.setSheets(&written, sheets)
	}
	return written, nil
}
