package proposal

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// check notes where the sheet breaks the rulebook. known is the sheet that it revises, if any.
func (p *proposal) check(known *game.Actor) {
	whole := p.sheet.Clone()
	if known != nil {
		whole = known.Revised(p.sheet)
		p.tellChanges(known)
	}
	for _, fault := range p.Book.OutOfBounds(game.Actor{}, p.sheet) {
		p.Doubt("bad-sheet", fault, nil)
	}
	if whole.Kind == game.Character {
		p.checkCharacter(whole)
	}
	p.System.PrepareActor(&whole)
	for _, m := range p.System.Mechanics {
		if m.CheckSheet != nil {
			m.CheckSheet(p.Act, &whole)
		}
	}
}

func (p *proposal) checkCharacter(whole game.Actor) {
	var missing []msg.Text
	for _, key := range p.Book.Sheet.Needs {
		if _, given := whole.Values[key]; !given {
			missing = append(missing, p.Book.ValueLabel(whole.Kind, key))
		}
	}
	if missing != nil {
		p.Doubt("bad-sheet", msg.T("sheet.missing", "values", msg.Join(missing, ", ")), nil)
	}
	sum := 0
	for _, v := range p.Book.Values {
		if v.Stat {
			sum += whole.Values[v.ID]
		}
	}
	if most := p.Book.Sheet.StatTotal; most != nil && sum > *most {
		p.Doubt("bad-sheet", msg.T("sheet.over-total", "sum", sum, "most", *most), nil)
	}
}

// tell shows the player how the sheet was read: the book's values in its order, then the rest.
func (p *proposal) tell() {
	keys := rulebook.SortedKeys(p.sheet.Values)
	order := append(rulebook.IDs(p.Book.Values), keys...)
	slices.SortFunc(keys, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
	var values, tags []msg.Text
	for _, key := range keys {
		values = append(values, msg.T("sheet.value", "value", p.Book.ValueLabel(p.sheet.Kind, key), "n", msg.Number(p.sheet.Values[key])))
	}
	for _, tag := range p.sheet.Tags {
		tags = append(tags, p.Book.TagLabel(tag))
	}
	if p.sheet.Aliases != nil {
		p.Tell(msg.T("sheet.aliases", "list", strings.Join(p.sheet.Aliases, ", ")))
	}
	p.Tell(msg.Join(values, ", "))
	if tags != nil {
		p.Tell(msg.T("sheet.traits", "list", msg.Join(tags, ", ")))
	}
	if p.sheet.Items != nil {
		p.Tell(msg.T("sheet.items", "list", strings.Join(p.sheet.Items, ", ")))
	}
}

// tellChanges shows the GM what a revised sheet would alter, since only they raise a value.
func (p *proposal) tellChanges(known *game.Actor) {
	var changes []msg.Text
	for _, key := range rulebook.SortedKeys(p.sheet.Values) {
		if old := known.Values[key]; old != p.sheet.Values[key] {
			changes = append(changes,
				msg.T("sheet.change", "value", p.Book.ValueLabel(known.Kind, key), "from", old, "to", p.sheet.Values[key]))
		}
	}
	if changes != nil {
		p.Remind(msg.T("sheet.revises", "changes", msg.Join(changes, "; ")))
	}
}
