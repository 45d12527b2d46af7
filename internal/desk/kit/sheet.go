package kit

import (
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

func (t table) sheet(actor game.Actor) game.KitSheet {
	form := t.book.ActorForm(actor)
	sheet := game.KitSheet{Name: actor.Name, Players: actor.Players, Traits: t.traits(form, actor.Tags)}
	for _, value := range form.Values {
		n, given := actor.Values[value.ID]
		idle := n == 0 && value.Default != nil && *value.Default == 0
		switch {
		case !given || t.namesOutsider(value.ID):
		case value.Stat:
			sheet.Stats = append(sheet.Stats, game.Figure{Name: value.Name, Value: n})
		case !idle:
			sheet.Values = append(sheet.Values, game.Figure{Name: value.Name, Value: n})
		}
	}
	for _, name := range actor.Items {
		if i := slices.IndexFunc(sheet.Gear, func(g game.Gear) bool { return g.Name == name }); i >= 0 {
			sheet.Gear[i].Count++
		} else {
			sheet.Gear = append(sheet.Gear, t.gear(name))
		}
	}
	return sheet
}

func (t table) gear(name string) game.Gear {
	gear := game.Gear{Name: name, Count: 1}
	item, described := t.item(name)
	if !described {
		return gear
	}
	form := t.book.ItemForm(item)
	for _, value := range form.Values {
		if n, given := item.Values[value.ID]; given {
			gear.Figures = append(gear.Figures, game.Figure{Name: value.Name, Value: n})
		}
	}
	gear.Traits = t.traits(form, item.Tags)
	return gear
}

func (t table) item(name string) (game.Item, bool) {
	for _, item := range t.public.Items {
		if slices.ContainsFunc(item.Names(), func(known string) bool { return words.Key(known) == words.Key(name) }) {
			return item, true
		}
	}
	return game.Item{}, false
}

func (t table) traits(form adjudicate.Form, tags []string) (names []msg.Text) {
	for _, tag := range form.Tags {
		if slices.Contains(tags, tag.ID) && !t.namesOutsider(tag.ID) {
			names = append(names, tag.Name)
		}
	}
	return names
}

// namesOutsider reports whether a key, such as a bond's "hx:Name", is about somebody whom no player plays.
func (t table) namesOutsider(key string) bool {
	_, name, isAbout := strings.Cut(key, ":")
	return isAbout && t.whole.Actor(name) != nil && game.Cast{Actors: t.played()}.Actor(name) == nil
}
