package archive

import (
	"cmp"
	"fmt"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
)

// sheets describes the sheets of the actors who took part.
func (v *volume) sheets(rules *adjudicate.Rulebook) (sheets []render.Sheet) {
	for _, s := range v.speakers {
		for _, name := range s.Actors {
			v.involved[name] = true
		}
	}
	for _, a := range v.state().Actors {
		if v.involved[a.Name] || v.edition == GM && a.Has(game.Hidden) {
			sheets = append(sheets, v.sheet(a, rules.ActorForm(a)))
		}
	}
	return sheets
}

func (v *volume) sheet(a game.Actor, form adjudicate.Form) render.Sheet {
	sheet := render.Sheet{Name: a.Name}
	for _, value := range form.Values {
		// A counter that stands at its usual nought says nothing.
		if n, has := a.Values[value.ID]; has && (n != 0 || value.Stat || value.Default == nil || *value.Default != 0) {
			sheet.Values = append(sheet.Values, cmp.Or(value.Name.In(v.lang()), value.ID)+"\u00a0"+msg.Number(n))
		}
	}
	var tags []string
	for _, tag := range form.Tags {
		if a.Has(tag.ID) {
			tags = append(tags, cmp.Or(tag.Name.In(v.lang()), tag.ID))
		}
	}
	var sector msg.Text
	if a.Sector != "" {
		sector = msg.T("archive.sector", "sector", a.Sector)
	}
	if standing := v.joined(msg.Raw(a.Side), sector, msg.Raw(strings.Join(tags, ", "))); standing != "" {
		sheet.Notes = append(sheet.Notes, standing)
	}
	if len(a.Items) > 0 {
		sheet.Notes = append(sheet.Notes, v.t("archive.items", "items", counted(a.Items)))
	}
	return sheet
}

func counted(items []string) string {
	counts := map[string]int{}
	for _, item := range items {
		counts[item]++
	}
	return strings.Join(convert(withNew(nil, items...), func(item string) string {
		if counts[item] > 1 {
			return fmt.Sprint(item, " ×", counts[item])
		}
		return item
	}), ", ")
}
