package pools

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// The archetypes' perks.
const (
	fieldExperience  = "field-experience"
	warpTouch        = "warp-touch"
	omnissiahTouch   = "omnissiah-touch"
	inspiringExample = "inspiring-example"
)

func (s *Section) archetypesOf(who *game.Actor) []Archetype {
	return slices.DeleteFunc(slices.Clone(s.Archetypes), func(a Archetype) bool { return !who.Has(a.ID) })
}

// gifted reports whether the actor has a perk, by their archetype or as a tag of their own.
func (s *Section) gifted(who *game.Actor, perk string) bool {
	return who.Has(perk) || slices.ContainsFunc(s.Archetypes, func(a Archetype) bool {
		return who.Has(a.ID) && slices.Contains(a.Perks, perk)
	})
}

// startingValues are those of the actor's archetype, over those of the first one.
func (s *Section) startingValues(who *game.Actor) map[string]int {
	values := map[string]int{}
	special := slices.DeleteFunc(s.archetypesOf(who), func(a Archetype) bool { return a.ID == s.Archetypes[0].ID })
	for _, archetype := range slices.Concat(special, s.Archetypes[:1]) {
		for _, key := range rulebook.SortedKeys(archetype.Values) {
			if _, set := values[key]; !set {
				values[key] = archetype.Values[key]
			}
		}
	}
	return values
}

func (s *Section) prepare(_ *rulebook.Book, who *game.Actor) {
	if who.Kind == game.Store {
		return
	}
	start := s.startingValues(who)
	who.Fill(maxHP, max(start[hp], who.Values[hp]))
	who.Fill(hp, who.Values[maxHP])
	for _, key := range rulebook.SortedKeys(start) {
		if key != "perks" { // a limit on new sheets, not a part of one
			who.Fill(key, start[key])
		}
	}
	if who.Values[hp] <= 0 && !who.Has(down) && !who.Has(dead) {
		who.Tags = append(who.Tags, down)
	}
}

// ownPerks lists the numbers on a sheet that the rulebook has no name for: "Острый нюх" = 3.
func ownPerks(b *rulebook.Book, who *game.Actor) []string {
	return slices.DeleteFunc(rulebook.SortedKeys(who.Values), func(key string) bool {
		return strings.Contains(key, ":") || b.Value(who.Kind, key) != nil
	})
}

// checkSheet holds a new character to the rules of creation. Play takes sheets past them.
func checkSheet(p play, sheet *game.Actor) {
	if p.State.Actor(sheet.Name) != nil || sheet.Kind != game.Character && len(p.archetypesOf(sheet)) == 0 {
		return
	}
	doubt := func(key string, args ...any) { p.Doubt("bad-sheet", p.Line(key, args...), nil) }
	start := p.startingValues(sheet)
	if len(p.archetypesOf(sheet)) != 1 {
		var names []msg.Text
		for _, archetype := range p.Archetypes {
			names = append(names, archetype.Label())
		}
		doubt("sheet-archetype", "archetypes", msg.Join(names, ", "))
	}
	for _, key := range rulebook.SortedKeys(start) {
		if value, given := sheet.Values[key]; given && value != start[key] {
			doubt("sheet-value", "value", p.Book.ValueLabel(sheet.Kind, key), "given", value, "usual", start[key])
		}
	}
	if perks := len(ownPerks(p.Book, sheet)) + extraTags(p, sheet); perks > start["perks"] {
		doubt("sheet-perks", "n", perks, "most", start["perks"])
	}
	if load := p.load(sheet); load > start[capacity] {
		doubt("sheet-load", "n", load, "most", start[capacity])
	}
	schools, spent := len(p.schoolsOf(sheet)), spentOnPowers(sheet)
	switch {
	case schools+spent == 0:
	case !p.gifted(sheet, warpTouch):
		doubt("sheet-not-psyker")
	case schools != 1:
		doubt("sheet-school")
	}
	if most := p.powerPoints(sheet); spent > most {
		doubt("sheet-powers", "spent", spent, "most", most)
	}
}

// extraTags counts the tags that would be perks: those that the rulebook
// lacks, and other archetypes' gifts.
func extraTags(p play, sheet *game.Actor) int {
	grants := func(archetypes []Archetype, tag string) bool {
		return slices.ContainsFunc(archetypes, func(a Archetype) bool { return slices.Contains(a.Perks, tag) })
	}
	extra := 0
	for _, tag := range sheet.Tags {
		if p.Book.Tag(tag) == nil || grants(p.Archetypes, tag) && !grants(p.archetypesOf(sheet), tag) {
			extra++
		}
	}
	return extra
}
