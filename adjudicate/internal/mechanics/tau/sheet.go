package tau

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// prepare spells a sheet's tags as the rules do, and fills in the values that follow from its words.
func (s *Section) prepare(b *rulebook.Book, who *game.Actor) {
	for i, written := range who.Tags {
		if b.Tag(written) != nil {
			continue
		}
		if tag, ok := b.FindTag(written); ok && !who.Has(tag) {
			who.Tags[i] = tag
		}
	}
	if most, given := who.Values[maxMorale]; given && who.Kind == game.Squad {
		who.Fill(morale, most)
	}
	if hits := who.Values[hp]; who.Kind == game.NPC && hits > s.Harm.NPCFull {
		who.Fill(maxHP, hits)
	}
	for _, p := range s.Presets {
		if p.fits(who) {
			for _, key := range rulebook.SortedKeys(p.Values) {
				who.Fill(key, p.Values[key])
			}
		}
	}
	if heart, given := who.Values[morale]; given && who.Kind == game.Squad {
		who.Fill(maxMorale, heart)
	}
}

func (p preset) fits(who *game.Actor) bool {
	return slices.Contains(p.Kinds, who.Kind) &&
		slices.ContainsFunc(slices.Concat([]string{who.Name}, who.Tags, who.Items), func(own string) bool {
			key := words.Key(own)
			return slices.ContainsFunc(p.Names(), func(name string) bool { return words.Key(name) == key })
		})
}

// checkSheet notes what the bounds of values cannot say.
func checkSheet(a act, sheet *game.Actor) {
	if sheet.Kind != game.Character {
		return
	}
	doubt := func(key string, args ...any) { a.Doubt("bad-sheet", a.Line(key, args...), nil) }
	if len(members(sheet.Tags, highlighted)) > 1 {
		doubt("sheet-highlights")
	}
	if a.peopleOf(sheet).ID == "" {
		a.Prompt("sheet-people")
	}
	for _, key := range rulebook.SortedKeys(sheet.Values) {
		value, label := sheet.Values[key], a.Book.ValueLabel(sheet.Kind, key)
		if _, ok := member(key, hx); ok && max(value, -value) == a.Growth.HxLimit {
			doubt("sheet-hx", "value", label, "most", a.Growth.HxLimit-1)
		}
		v := a.Book.Value(sheet.Kind, key)
		if v != nil && v.Stat && key != experience && (value < a.Growth.UsualLeast || value > a.Growth.UsualMost) {
			a.Prompt("sheet-unusual", "value", label, "figure", msg.Signed(value))
		}
	}
}
