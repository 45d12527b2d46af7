package percent

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// read settles the check's stats and skill, from the clauses that the kit
// understood and from those that it left over.
func (c *check) read() error {
	for _, key := range c.sheetSkills() {
		c.onSheet.Add(key, key)
	}
	if c.Has("skill") {
		if err := c.readSkill(c.Clause("skill")); err != nil {
			return err
		}
	}
	c.Modifiers = slices.DeleteFunc(c.Modifiers, func(m action.Modifier) bool {
		if c.copiedFromSheet(m) {
			c.Rest = append(c.Rest, m.Written)
			return true
		}
		return false
	})
	for _, piece := range c.Rest {
		if err := c.readLeftOver(piece); err != nil {
			return err
		}
	}
	for i, m := range c.Modifiers {
		c.Modifiers[i].Backed = c.backs(m)
	}
	if c.Stats == nil && c.skill == nil {
		c.skill = c.findSkill(c.Ruling.Said)
	}
	if c.Stats == nil {
		c.Stats = c.skillStats()
	}
	return c.checkStats()
}

var spacedDash = regexp.MustCompile(`\p{Pd}[\s\p{Z}]+\d`)

// copiedFromSheet tells "Стрельба — 40%", a line of a sheet, from a modifier.
func (c *check) copiedFromSheet(m action.Modifier) bool {
	dashed := spacedDash.MatchString(m.Written)
	if skill := c.findSkill(m.Label); skill != nil {
		return dashed || m.Value == skill.value && (c.skill == nil || c.skill.ID == skill.ID)
	}
	return dashed && c.stat(m.Label) != ""
}

// stat returns the id of the stat that written names, or "".
func (c *check) stat(written string) string {
	if key, ok := c.Cast.FindValue(c.Actor, written); ok {
		if v := c.Book.Value(c.Actor.Kind, key); v != nil && c.Move.Rolls(v) {
			return key
		}
	}
	return ""
}

// statWithValue is a stat with its value copied in: "Харизма 7×2", "Харизма (7) ×2".
var statWithValue = regexp.MustCompile(`^(\pL[\pL ]*?)[ :=(-]*(\d{1,9})\)? ?(?:[*xх] ?(\d{1,9}))?(?: ?= ?\d+)?$`)

func (c *check) readLeftOver(piece string) error {
	if m := statWithValue.FindStringSubmatch(words.Fold(piece)); m != nil && c.stat(m[1]) != "" {
		return c.readStat(piece, c.stat(m[1]), m[2], m[3])
	}
	name, said, numbered := phrase.CutNumber(piece)
	if skill := c.findSkill(name); skill != nil {
		if c.skill != nil && c.skill.ID != skill.ID {
			return c.RefuseWith("two-skills", c.Line("two-skills"), c.Words().Without(piece))
		}
		c.skill = skill
		if numbered {
			c.compare(skill.Label(), said, skill.value)
		}
		return nil
	}
	if c.readGroupedFactors(piece) {
		return nil
	}
	if f := c.factor(name); f != nil && numbered {
		signed := msg.Signed(said)
		if f.Value < 0 {
			signed = msg.Signed(-said)
		}
		return c.RefuseWith("unknown-clause", c.Line("no-sign", "clause", piece), c.Words().Reword(piece, name+" "+signed))
	}
	return c.Words().Unknown(piece, c.sheetSkills()...)
}

func (c *check) readStat(piece, id, value, multiplier string) error {
	label, sheet := c.Book.ValueLabel(c.Actor.Kind, id), c.Actor.Values[id]
	said, _ := phrase.ReadNumber(value)
	times, multiplied := phrase.ReadNumber(multiplier)
	if !multiplied {
		times = 1
		if said != sheet && said <= c.MostMultiplier {
			return c.RefuseWith("bad-multiplier", c.Line("no-times", "clause", piece),
				c.Words().Reword(piece, fmt.Sprintf("%s ×%d", label.In(c.Words().Lang()), said)))
		}
	}
	c.compare(label, said, sheet)
	c.Stats = append(c.Stats, action.Stat{ID: id, Times: times, Written: piece})
	return nil
}

// readGroupedFactors reads factors written under a heading: "погода: дождь, туман".
func (c *check) readGroupedFactors(piece string) bool {
	_, list, headed := strings.Cut(piece, ":")
	if !headed {
		list = piece
	}
	var given []action.Given
	for _, name := range phrase.SplitList(strings.NewReplacer(" и ", ",", " and ", ",", "/", ",").Replace(list)) {
		f := c.factor(name)
		if f == nil {
			return false
		}
		given = append(given, action.Given{Clause: rulebook.Find(c.Book.Clauses, f.ID), Written: piece})
	}
	c.Given = append(c.Given, given...)
	return given != nil
}

var punctuation = regexp.MustCompile(`[.:!()]\s*|\s\p{Pd}\s`)

// partDescription suggests semicolons for a description that runs on into its stats.
func (c *check) partDescription() *game.Reading {
	parts := phrase.Pieces(punctuation.ReplaceAllString(c.Ruling.Said, ";"))
	for _, part := range parts {
		if name, _, multiplied := phrase.CutMultiplier(part); multiplied && c.stat(name) != "" {
			return c.Words().Reword(c.Ruling.Said, strings.Join(parts, "; "))
		}
	}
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
