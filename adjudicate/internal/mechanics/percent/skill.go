package percent

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Skill is a skill that the rulebook knows. Sheets may hold others.
type Skill struct {
	rulebook.Entry
	// Stats are the multipliers that apply when a check names no stat.
	Stats map[string]int `toml:"stats"`
	// Deeds are the cues that tell of it, in a tag that names no stat.
	Deeds []string `toml:"deeds"`
	// Untrained is the penalty for trying it without the skill.
	Untrained int `toml:"untrained"`
}

// untrained is the term for a skill that the sheet lacks, and the factor by which a post says the same.
const untrained = "untrained"

// usedSkill is the skill of a check, with the sheet's figure for it.
type usedSkill struct {
	Skill
	value int
}

// findSkill returns the skill of this name in the rulebook or on the sheet, or nil.
func (c *check) findSkill(written string) *usedSkill {
	var used *usedSkill
	names := []string{written}
	if found := rulebook.Taught(c.Book, &c.skillNames).FindWhole(written); found != nil {
		used, names = &usedSkill{Skill: *found[0]}, append(names, found[0].Names()...)
	}
	for _, name := range names {
		if keys := rulebook.Taught(c.Book, c.onSheet).FindWhole(name); keys != nil {
			used = cmp.Or(used, &usedSkill{Skill: Skill{Entry: rulebook.Entry{ID: keys[0]}}})
			used.value = c.Actor.Values[keys[0]]
			break
		}
	}
	return used
}

// sheetSkills lists a sheet's values that are neither stats nor bookkeeping.
func (s *Section) sheetSkills(b *rulebook.Book, actor *game.Actor) []string {
	return slices.DeleteFunc(rulebook.SortedKeys(actor.Values), func(key string) bool {
		return strings.Contains(key, ":") || b.Value(actor.Kind, key) != nil && rulebook.Find(s.Skills, key) == nil
	})
}

// offerSkills lets a tag give a skill by its name alone, or by its deed.
func (s *Section) offerSkills(b *rulebook.Book, clause *rulebook.Clause) {
	clause.Bare = rulebook.Bare{OnSheet: func(a *game.Actor) []string { return s.sheetSkills(b, a) }, Deeds: map[string][]string{}}
	for _, skill := range s.Skills {
		clause.Options = append(clause.Options, skill.Entry)
		for _, deed := range skill.Deeds {
			b.Expect(deed, rulebook.SortedKeys(b.Cues), "percent", "skill", skill.ID, "deeds")
			clause.Bare.Deeds[deed] = append(clause.Bare.Deeds[deed], skill.ID)
		}
	}
}

// readSkill reads a skill clause. An unknown skill is 0, unless it looks like
// a slip for one that would count.
func (c *check) readSkill(g action.Given) error {
	name, said, numbered := g.Text, g.Number, g.HasNumber
	if figure, ok := phrase.ReadNumber(name); ok && c.skill != nil { // «Стрельба: … + навык 45»
		c.compare(c.skill.Label(), figure, c.skill.value)
		return nil
	}
	if c.findSkill(name) == nil {
		name, said, numbered = phrase.CutNumber(g.Text)
	}
	skill := c.findSkill(name)
	if skill == nil {
		candidates := c.sheetSkills(c.Book, c.Actor)
		for _, skill := range c.Skills {
			if skill.Untrained != 0 || c.Actor.Values[skill.ID] != 0 {
				candidates = append(candidates, skill.Names()...)
			}
		}
		bare, quoted := phrase.Unquote(name)
		if near := words.Nearest(name, candidates); near != "" && !quoted {
			return c.RefuseWith("unknown-skill", msg.T("rules.new-name", "name", name, "near", near), c.Words().Reword(name, near))
		}
		if !quoted && !c.isInCast(name) {
			own := cmp.Or(strings.Join(c.sheetSkills(c.Book, c.Actor), ", "), "—")
			c.Doubt("unheard-of-skill", c.Line("unheard-of-skill", "name", phrase.Short(name), "actor", c.Actor.Name, "skills", own), nil)
		}
		skill = &usedSkill{Skill: Skill{Entry: rulebook.Entry{ID: bare}}}
	}
	if c.skill != nil && c.skill.ID != skill.ID {
		return c.RefuseWith("two-skills", c.Line("two-skills"), c.Words().Without(g.Written))
	}
	c.skill = skill
	if numbered {
		c.compare(skill.Label(), said, skill.value)
	}
	return nil
}

// isInCast reports whether anybody's sheet has the skill.
func (c *check) isInCast(name string) bool {
	return slices.ContainsFunc(c.State.Actors, func(a game.Actor) bool {
		return slices.ContainsFunc(c.sheetSkills(c.Book, &a), func(key string) bool { return words.Same(key, name) })
	})
}

// compare tells the GM when the post gives a figure that the sheet does not.
func (c *check) compare(what msg.Text, said, sheet int) {
	if said != sheet && said != -sheet {
		c.Doubt("sheet-differs", c.Line("sheet-differs", "what", what, "said", said, "sheet", sheet), nil)
	}
}

// skillStats returns the stats that the rulebook gives the skill, weightiest first.
func (c *check) skillStats() (stats []action.Stat) {
	if c.skill == nil || !c.Book.On("skill-stats") {
		return nil
	}
	for _, id := range rulebook.SortedKeys(c.skill.Stats) {
		stats = append(stats, action.Stat{ID: id, Times: c.skill.Stats[id]})
	}
	slices.SortStableFunc(stats, func(a, b action.Stat) int { return b.Times - a.Times })
	return stats
}

func (c *check) skillTerms() int {
	if c.skill == nil {
		return 0
	}
	sum := c.Term(game.Term{ID: "skill", Label: c.skill.Label(), Value: c.skill.value})
	if c.skill.value == 0 && c.skill.Untrained != 0 && !c.Has(untrained) {
		sum += c.Term(game.Term{ID: untrained, Label: c.Line("untrained"), Value: c.skill.Untrained})
	}
	return sum
}
