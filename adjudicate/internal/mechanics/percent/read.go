package percent

import (
	"fmt"
	"regexp"
	"slices"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// read settles the check's stats and skill, and holds the figures that the tag gives against the sheet.
func (c *check) read() error {
	c.onSheet = words.IndexOf(c.sheetSkills(c.Book, c.Actor))
	// A bare figure is that of the skill named, so it is read after it.
	skills := c.All("skill")
	if len(skills) > 1 {
		if _, isFigure := phrase.ReadNumber(skills[0].Text); isFigure {
			slices.Reverse(skills)
		}
	}
	for _, g := range skills {
		if err := c.readSkill(g); err != nil {
			return err
		}
	}
	if err := c.checkSigns(); err != nil {
		return err
	}
	c.Modifiers = slices.DeleteFunc(c.Modifiers, c.takeIfCopied)
	for i, m := range c.Modifiers {
		c.Modifiers[i].Backed = c.backs(m)
	}
	for _, stat := range c.Stats {
		if err := c.compareStat(stat); err != nil {
			return err
		}
	}
	if c.Stats == nil {
		c.Stats = c.skillStats()
	}
	return c.checkStats()
}

// checkSigns refuses «обстрел 10», and suggests the sign that the rulebook gives the factor.
func (c *check) checkSigns() error {
	for _, g := range c.All(factorGroup) {
		if _, _, signed := phrase.ReadFigure(g.Written); g.HasNumber && !signed {
			name, n, _ := phrase.CutNumber(g.Written)
			if rulebook.Find(c.Factors, g.ID).Value < 0 {
				n = -n
			}
			return c.RefuseWith("unknown-clause", c.Line("no-sign", "clause", g.Written), c.Words().Reword(g.Written, name+" "+msg.Signed(n)))
		}
	}
	return nil
}

var spacedDash = regexp.MustCompile(`\p{Pd}[\s\p{Z}]+\d`)

// takeIfCopied takes "Стрельба — 40%", which looks like a modifier, as the line of a sheet that it is.
func (c *check) takeIfCopied(m action.Modifier) bool {
	dashed := spacedDash.MatchString(m.Written)
	if skill := c.findSkill(m.Label); skill != nil && (dashed || m.Value == skill.value) && (c.skill == nil || c.skill.ID == skill.ID) {
		c.skill = skill
		c.compare(skill.Label(), m.Value, skill.value)
		return true
	}
	key, _ := c.Cast.FindValue(c.Actor, m.Label)
	if v := c.Book.Value(c.Actor.Kind, key); dashed && v != nil && c.Move.Rolls(v) {
		c.Stats = append(c.Stats, action.Stat{ID: key, Times: 1, Stated: new(-m.Value), Written: m.Written})
		return true
	}
	return false
}

func (c *check) compareStat(stat action.Stat) error {
	if stat.Stated == nil {
		return nil
	}
	label, said, sheet := c.Book.ValueLabel(c.Actor.Kind, stat.ID), *stat.Stated, c.Actor.Values[stat.ID]
	if !stat.Multiplied && said != sheet && said <= c.MostMultiplier {
		return c.RefuseWith("bad-multiplier", c.Line("no-times", "clause", stat.Written),
			c.Words().Reword(stat.Written, fmt.Sprintf("%s ×%d", label.In(c.Words().Lang()), said)))
	}
	c.compare(label, said, sheet)
	return nil
}

// backs reports whether the sheet bears a bonus out, by a figure or by a trait or item of that name.
func (c *check) backs(m action.Modifier) bool {
	if skill := c.findSkill(m.Label); skill != nil {
		isTrait := rulebook.Find(c.Skills, skill.ID) == nil && (c.skill == nil || c.skill.ID != skill.ID)
		return isTrait && m.Value <= skill.value
	}
	same := func(name string) bool { return words.Same(name, m.Label) }
	carried := c.Cast.Carried(c.Actor)
	i := slices.IndexFunc(carried, func(item game.Item) bool { return slices.ContainsFunc(item.Names(), same) })
	if i >= 0 && carried[i].Values["bonus"] != 0 {
		return !c.Has("weapon") && m.Value <= carried[i].Values["bonus"]
	}
	return m.Value <= c.TraitBonus && (i >= 0 || slices.ContainsFunc(c.Actor.Tags, same))
}
