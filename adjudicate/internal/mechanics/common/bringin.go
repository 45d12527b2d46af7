package common

import (
	"cmp"
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// bringIn adds actors to the episode: a name with a count, then values, tags and items.
func bringIn(a *rules.Act) error {
	all := subjects(a)
	if a.Has("name") {
		all = slices.Insert(all, 0, a.Clause("name").Text)
	}
	if len(all) == 0 {
		return a.Words().Missing("name")
	}
	name, count := readHeadCount(a, all[0])
	if count < 1 || count > game.MostBroughtIn {
		return a.RefuseWith("bad-clause", msg.T("npcs.bad-count", "clause", phrase.Short(all[0]), "most", game.MostBroughtIn), nil)
	}
	template := templateCalled(a, name)
	if template != nil {
		name = template.Name
	} else if count == 1 && a.Cast.Called(name) != nil {
		return a.RefuseWith("name-taken", msg.T("rules.name-taken", "name", name), nil)
	}
	sheet, err := newSheet(a, template, all[1:])
	if err != nil {
		return err
	}
	names := freeNames(a, name, count)
	for _, name := range names {
		actor := sheet.Clone()
		actor.Name = name
		if err := a.Join(actor); err != nil {
			return err
		}
	}
	first, last := names[0], names[count-1]
	switch count {
	case 1:
		a.Ruling.Target = first
		a.Say("said")
	case 2:
		a.Say("several", "names", msg.T("npcs.pair", "first", first, "last", last))
	default:
		a.Say("several", "names", first+" – "+last)
	}
	return nil
}

// templateCalled returns the campaign's template that written names, or nil.
func templateCalled(a *rules.Act, written string) *game.Actor {
	var index words.Index[*game.Actor]
	for i, template := range a.State.Templates {
		index.AddAll(template.Names(), &a.State.Templates[i])
	}
	if found := index.FindWhole(written); len(found) == 1 {
		return found[0]
	}
	return nil
}

// freeNames numbers newcomers on from their namesakes. One who comes alone, and first, needs no number.
func freeNames(a *rules.Act, name string, count int) (names []string) {
	last := 0
	for _, actor := range a.State.Actors {
		for _, taken := range actor.Names() {
			if common, number := game.CutNumber(taken); words.Key(common) == words.Key(name) || words.Key(taken) == words.Key(name) {
				last = max(last, number, 1)
			}
		}
	}
	if count == 1 && last == 0 {
		return []string{name}
	}
	for i := range count {
		names = append(names, name+" "+strconv.Itoa(last+1+i))
	}
	return names
}

// newSheet lays the tag's clauses over a copy of the model that it names, or else of the template, if there is one.
func newSheet(a *rules.Act, model *game.Actor, details []string) (sheet game.Actor, err error) {
	if like := a.Clause("like").Text; like != "" {
		if model = cmp.Or(a.Cast.Called(like), templateCalled(a, like)); model == nil {
			if model, err = a.Words().FindActor(like); err != nil {
				return sheet, err
			}
		}
	}
	if model != nil {
		sheet = model.Clone()
		sheet.Aliases, sheet.Players, sheet.Handovers = nil, nil, nil
	}
	if sheet.Values == nil {
		sheet.Values = map[string]int{}
	}
	sheet.Kind = cmp.Or(game.ActorKind(a.Clause("kind").Text), sheet.Kind, game.NPC)
	a.Book.UseIDs(&sheet) // a template from a file calls its values by name
	for _, g := range a.All("carries") {
		sheet.Items = append(sheet.Items, g.Text)
	}
	for _, written := range details {
		if err := describe(a, &sheet, written); err != nil {
			return sheet, err
		}
	}
	return sheet, nil
}

func describe(a *rules.Act, actor *game.Actor, written string) error {
	if name, n, ok := phrase.CutNumber(written); ok {
		key, err := valueKey(a, actor, name, true)
		// More health than its model has when whole makes a tougher creature.
		if v := a.Book.Value(actor.Kind, key); v != nil && v.MaxFrom != "" {
			if most, copied := actor.Values[v.MaxFrom]; copied && most == actor.Values[key] {
				actor.Values[v.MaxFrom] = max(most, n)
			}
		}
		actor.Values[key] = n
		return err
	}
	if _, isTag := a.Book.FindTag(written); !isTag {
		if item, _ := a.Words().FindItem(written); item != nil {
			actor.Items = append(actor.Items, item.Name)
			return nil
		}
	}
	tag, err := tagOf(a, actor, written)
	if !actor.Has(tag) {
		actor.Tags = append(actor.Tags, tag)
	}
	return err
}
