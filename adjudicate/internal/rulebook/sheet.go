package rulebook

import (
	"maps"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/words"
)

// SheetRules are what a player's sheet is checked against, beside the bounds of values.
type SheetRules struct {
	// Needs lists the values that every sheet gives.
	Needs []string `toml:"needs"`
	// Open keeps numbers under names that the rulebook lacks, such as skills.
	Open bool `toml:"open"`
	// StatTotal, if set, is the most that the stats may add up to.
	StatTotal *int `toml:"stat-total"`
	// Origins are groups of tags that say who a character is, such as peoples or classes. A sheet gives one of each.
	Origins [][]string `toml:"origins"`
	// Scores lists the bonuses that a sheet may give as an ability score: "16 (+3)".
	Scores []string `toml:"scores"`
	// Headings are the words by which a sheet's parts are known.
	Headings struct {
		Name    []string `toml:"name"`
		Surname []string `toml:"surname"`
		Aliases []string `toml:"aliases"`
		Gender  []string `toml:"gender"`
		Origin  []string `toml:"origin"`
		Values  []string `toml:"values"`
		Items   []string `toml:"items"`
		Traits  []string `toml:"traits"`
		Prose   []string `toml:"prose"`
	} `toml:"headings"`
}

// UseIDs lets a cast file call values and tags by their names: "Сила" for strength.
// An open sheet's own values keep the names that they were given.
func (b *Book) UseIDs(actor *game.Actor) {
	for _, key := range SortedKeys(actor.Values) {
		if b.Value(actor.Kind, key) != nil {
			continue
		}
		for _, v := range b.Names.Values.FindWhole(key) {
			id, fits := v.KeyFor(actor.Kind)
			if _, taken := actor.Values[id]; !taken && (fits || id == v.ID) && (v.Stat || v.Default != nil || !b.Sheet.Open) {
				actor.Values[id] = actor.Values[key]
				delete(actor.Values, key)
				break
			}
		}
	}
	for i, tag := range actor.Tags {
		if b.Tag(tag) != nil {
			continue
		}
		for _, t := range b.Names.tags.FindWhole(tag) {
			if words.Key(t.Name.RU) == words.Key(tag) && !actor.Has(t.ID) {
				actor.Tags[i] = t.ID
				break
			}
		}
	}
}

// FillDefaults gives an actor the default of each value that its sheet lacks.
func (b *Book) FillDefaults(actor *game.Actor) {
	for i := range b.Values {
		v := &b.Values[i]
		key, fits := v.KeyFor(actor.Kind)
		_, given := actor.Values[key]
		if fits && !given && v.Default != nil && b.Value(actor.Kind, key) == v {
			actor.Values[key] = *v.Default
		}
	}
}

// KeyFor returns the value's key, and whether actors of the kind get its default.
func (v Value) KeyFor(kind game.ActorKind) (string, bool) {
	if own, key, ok := strings.Cut(v.ID, "."); ok {
		return key, own == string(kind)
	}
	if len(v.Kinds) == 0 {
		return v.ID, kind == game.Character
	}
	return v.ID, slices.Contains(v.Kinds, kind)
}

// ItemValuesByID lets a cast call an item's values by their names: "урон" for harm. An id comes first.
// It copies the map only to rename a key, since items are looked up for every attack.
func (b *Book) ItemValuesByID(values map[string]int) map[string]int {
	for _, key := range SortedKeys(values) {
		if Find(b.ItemValues, key) != nil {
			continue
		}
		folded := words.Key(key)
		for _, entry := range b.ItemValues {
			_, taken := values[entry.ID]
			if !taken && slices.ContainsFunc(entry.Names(), func(name string) bool { return words.Key(name) == folded }) {
				values = maps.Clone(values)
				values[entry.ID] = values[key]
				delete(values, key)
				break
			}
		}
	}
	return values
}
