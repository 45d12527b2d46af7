// Package percent rules checks: stats, a skill and circumstances add up to a
// chance, and one d100 decides.
package percent

import (
	"cmp"
	"fmt"
	"slices"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Section is the [percent] table of a rulebook file.
type Section struct {
	MostStats      int `toml:"most-stats"`
	MostMultiplier int `toml:"most-multiplier"`
	// TraitBonus is the largest bonus that a tag or an item on the sheet backs by its name alone.
	TraitBonus int      `toml:"trait-bonus"`
	Skills     []Skill  `toml:"skill"`
	Factors    []Factor `toml:"factor"`

	skillNames words.Index[*Skill]
}

const (
	success = "success"
	failure = "failure"
)

// New checks the section, noting mistakes in the book, and returns the mechanic.
func New(b *rulebook.Book, s *Section) rules.Mechanic {
	for i, skill := range s.Skills {
		s.skillNames.AddAll(skill.Names(), &s.Skills[i])
		for _, id := range rulebook.SortedKeys(skill.Stats) {
			b.Expect(id, rulebook.IDs(b.Values), "percent", "skill", skill.ID, "stats")
		}
		b.Values = append(b.Values, rulebook.Value{Entry: skill.Entry, Min: new(0), Max: new(100)})
	}
	if clause := rulebook.Find(b.Clauses, "skill"); clause != nil {
		s.offerSkills(b, clause)
	}
	for _, f := range s.Factors {
		for _, id := range f.Skills {
			b.Expect(id, rulebook.IDs(s.Skills), "percent", "factor", f.ID, "skills")
		}
		b.Clauses = append(b.Clauses, rulebook.Clause{Entry: f.Entry, Group: factorGroup, Adjustable: true, Bare: rulebook.Bare{Ambient: true}})
		if rulebook.Find(b.Tags, f.ID) == nil {
			b.Tags = append(b.Tags, rulebook.Tag{Entry: f.Entry, Scene: f.Scene})
		}
	}
	return rules.Mechanic{Moves: map[string]func(*rules.Act) error{"check": s.check}, BeforeRoll: s.plainFactors}
}

// plainFactors counts the factors for a GM's own move, if it takes them.
func (s *Section) plainFactors(a *rules.Act, _ string) int {
	if !slices.Contains(a.Move.Clauses, factorGroup) {
		return 0
	}
	return (&check{Act: a, Section: s}).factorTerms()
}

// check is one check while it is being read.
type check struct {
	*rules.Act
	*Section
	skill *usedSkill
	// onSheet finds the keys of the actor's skills.
	onSheet *words.Index[string]
}

func (s *Section) check(a *rules.Act) error {
	c := &check{Act: a, Section: s}
	if err := c.read(); err != nil {
		return err
	}
	sum := c.statTerms() + c.skillTerms() + c.weaponTerm() + c.factorTerms() + c.ModifierTerms()
	chance := min(max(sum, 0), 100)
	if chance != sum {
		label := a.Line("limit")
		if sum < 0 {
			label = cmp.Or(a.Book.Texts["limit-low"], label)
		}
		a.Ruling.Terms = append(a.Ruling.Terms, game.Term{ID: "limit", Label: label, Value: chance - sum})
	}
	formula, passes := test(a.Book.Setting("roll"), chance)
	a.Ruling.Chance, a.Ruling.Formula = &chance, formula
	if settled := a.Clause("no-roll").Text; settled != "" && a.Correction.Outcome == "" {
		a.Correction.NoDice, a.Correction.Outcome = true, settled
	}
	passing := 0
	for face := 1; face <= 100; face++ {
		if passes(face) {
			passing++
		}
	}
	a.Decide(a.Odds(map[string]float64{success: float64(passing) / 100, failure: float64(100-passing) / 100}), func() string {
		a.Ruling.Total = &a.Roll("check", 1, 100)[0]
		if passes(*a.Ruling.Total) {
			return success
		}
		return failure
	})
	return nil
}

// test returns how the d100 is read under the "roll" setting.
func test(way string, chance int) (formula string, passes func(face int) bool) {
	above := chance
	switch way {
	case "high":
		above = 100 - chance
	case "above":
	default:
		return fmt.Sprintf("d100 ≤ %d", chance), func(face int) bool { return face <= chance }
	}
	return fmt.Sprintf("d100 > %d", above), func(face int) bool { return face > above }
}

// checkStats refuses stats that the formula has no room for.
func (c *check) checkStats() error {
	for i, stat := range c.Stats {
		label := c.Book.ValueLabel(c.Actor.Kind, stat.ID)
		switch {
		case stat.Times < 1 || stat.Times > c.MostMultiplier:
			nearest := fmt.Sprintf("%s ×%d", label.In(c.Words().Lang()), min(max(stat.Times, 1), c.MostMultiplier))
			return c.RefuseWith("bad-multiplier", c.Line("bad-multiplier", "stat", label,
				"times", stat.Times, "most", c.MostMultiplier), c.Words().Reword(stat.Written, nearest))
		case slices.ContainsFunc(c.Stats[:i], func(earlier action.Stat) bool { return earlier.ID == stat.ID }):
			return c.RefuseWith("stat-twice", c.Line("stat-twice", "stat", label), c.Words().Without(stat.Written))
		case i == c.MostStats:
			return c.RefuseWith("too-many-stats", c.Line("too-many-stats", "most", c.MostStats), c.Words().Without(stat.Written))
		}
	}
	if c.Stats == nil {
		return c.RefuseWith("no-stat", c.Line("no-stat"), nil)
	}
	return nil
}

func (c *check) statTerms() (sum int) {
	for _, stat := range c.Stats {
		value, has := c.Actor.Values[stat.ID]
		term := game.Term{ID: stat.ID, Label: c.Book.ValueLabel(c.Actor.Kind, stat.ID), Value: value * stat.Times}
		if stat.Times > 1 {
			term.Working = fmt.Sprintf("%d×%d", value, stat.Times)
		}
		if _, set := c.Correction.Values[stat.ID]; !has && !set {
			c.Prompt("no-value", "stat", term.Label)
		}
		sum += c.Term(term)
	}
	return sum
}

// weaponTerm counts the bonus of the weapon named. A sheet that lists no items is not held to them.
func (c *check) weaponTerm() int {
	written := c.Clause("weapon").Text
	if written == "" {
		c.Ruling.Weapon = c.Clause("method").Text
		return 0
	}
	item, _ := c.Words().FindCarried(written)
	if item == nil {
		if len(c.Actor.Items) > 0 {
			c.Doubt("no-such-item", c.Line("not-carried", "item", written), nil)
		}
		return 0
	}
	c.Ruling.Weapon = item.Name
	if bonus := item.Values["bonus"]; bonus != 0 {
		return c.Term(game.Term{ID: "weapon", Label: msg.Raw(item.Name), Value: bonus})
	}
	return 0
}
