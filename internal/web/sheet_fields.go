package web

import (
	"maps"
	"slices"
	"strconv"

	"arbiter/adjudicate"
	"arbiter/internal/castfile"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

const (
	spareRows = 3
	// fewFields are shown at once; of more, only those in use.
	fewFields = 14
)

// sheetFields are the numbers and tags on the form of a sheet or a scene.
type sheetFields struct {
	Figures, MoreFigures []figureField
	// Rows take numbers under names that the form has no field for, as OwnTags takes tags.
	Rows             []figureField
	Ticks, MoreTicks []tick
	OwnTags          []string
}

type figureField struct {
	adjudicate.Value
	Text string
}

// fieldsOf fills in the form made for a stored sheet. One that was refused gets as many rows as it was sent with.
func fieldsOf(v *visit, form adjudicate.Form, sheet, stored game.Actor) (f sheetFields) {
	rest := maps.Clone(sheet.Values)
	for _, value := range form.Values {
		field := figureField{Value: value}
		if n, given := rest[value.ID]; given {
			field.Text = strconv.Itoa(n)
			delete(rest, value.ID)
		}
		if field.Text != "" || value.Default != nil || value.Stat && sheet.Kind == game.Character || len(form.Values) <= fewFields {
			f.Figures = append(f.Figures, field)
		} else {
			f.MoreFigures = append(f.MoreFigures, field)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(rest)) {
		if _, bookkeeping := stored.Values[key]; !bookkeeping {
			f.Rows = append(f.Rows, figureField{adjudicate.Value{Named: game.Named{ID: key}}, strconv.Itoa(rest[key])})
		}
	}
	f.Rows = append(f.Rows, make([]figureField, max(spareRows, len(v.r.PostForm["own-name"])-len(f.Rows)))...)
	for _, tag := range ticks(form.Tags, sheet.Tags...) {
		if tag.On || tag.ID == game.Hidden || len(form.Tags) <= 2*fewFields {
			f.Ticks = append(f.Ticks, tag)
		} else {
			f.MoreTicks = append(f.MoreTicks, tag)
		}
	}
	f.OwnTags = slices.DeleteFunc(slices.Clone(sheet.Tags), func(tag string) bool { return offers(form, tag) || stored.Has(tag) })
	return f
}

func offers(form adjudicate.Form, tag string) bool {
	return slices.ContainsFunc(form.Tags, func(n game.Named) bool { return n.ID == tag })
}

// readFields returns the sheet with the form's numbers and tags. What the form did not show stays as it is.
func readFields(v *visit, form adjudicate.Form, was game.Actor, ownKey func(string) (string, error)) (game.Actor, error) {
	sheet := was.Clone()
	if sheet.Values == nil {
		sheet.Values = map[string]int{}
	}
	for _, value := range form.Values {
		if !v.r.PostForm.Has("value:" + value.ID) {
			continue
		}
		delete(sheet.Values, value.ID)
		if err := setFigure(sheet, value.Named, v.field("value:"+value.ID)); err != nil {
			return sheet, err
		}
	}
	names, numbers := v.values("own-name"), v.values("own-value")
	for i, name := range names[:min(len(names), len(numbers))] {
		if (name == "") != (numbers[i] == "") {
			return sheet, msg.Err("sheets.half-row", "text", name+numbers[i])
		}
		if name == "" {
			continue
		}
		key, err := ownKey(name)
		if err != nil {
			return sheet, err
		}
		if err := setFigure(sheet, game.Named{ID: key, Name: msg.Raw(name)}, numbers[i]); err != nil {
			return sheet, err
		}
	}
	ticked := append(v.values("tag"), v.list("own-tags")...)
	sheet.Tags = slices.DeleteFunc(sheet.Tags, func(tag string) bool { return offers(form, tag) && !slices.Contains(ticked, tag) })
	for _, tag := range ticked {
		if !sheet.Has(tag) {
			sheet.Tags = append(sheet.Tags, tag)
		}
	}
	return sheet, nil
}

// setFigure takes any number: its bounds are for the gate to check.
func setFigure(sheet game.Actor, value game.Named, typed string) error {
	if typed == "" {
		return nil
	}
	n, ok := words.Number(typed)
	if !ok || n > castfile.LargestValue || n < -castfile.LargestValue {
		return msg.Err("sheets.not-a-number", "name", value.Name, "text", typed)
	}
	sheet.Values[value.ID] = n
	return nil
}
