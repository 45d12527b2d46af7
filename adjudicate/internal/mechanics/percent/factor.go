package percent

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
)

// Factor is a circumstance that the rulebook knows by name.
type Factor struct {
	rulebook.Entry
	Value int `toml:"value"`
	// Fixed marks a figure that the game itself gives; the others are defaults.
	Fixed bool `toml:"fixed"`
	// Asks marks a factor that can cut both ways, whose figure the GM gives.
	Asks bool `toml:"asks"`
	// Of factors with the same Grade, only the worst counts.
	Grade string `toml:"grade"`
	// Scene factors are offered for scenes. Sheet ones are a claim unless the sheet has them.
	Scene bool `toml:"scene"`
	Sheet bool `toml:"sheet"`
	// Skills, if any, are the only ones that it bears on from a sheet or a scene.
	Skills []string `toml:"skills"`
}

const factorGroup = "factors"

// factor returns the factor that written names, or nil.
func (c *check) factor(written string) *Factor {
	if f := rulebook.Find(c.Factors, written); f != nil {
		return f
	}
	id, _ := c.Book.FindTag(written)
	return rulebook.Find(c.Factors, id)
}

// counted is a factor that bears on the check.
type counted struct {
	*Factor
	term game.Term
	// standing is set for one on the sheet or the scene, and asks for one without a figure.
	standing, asks bool
}

// factorTerms counts each factor of the post, the scene and the sheet once.
func (c *check) factorTerms() (sum int) {
	all := c.gatherFactors()
	for i, f := range all {
		if outranked(all, i) {
			continue
		}
		if f.asks && !c.Corrected(f.term.ID) {
			c.Prompt("ask-factor", "factor", f.Label())
		}
		sum += c.Term(f.term)
	}
	return sum
}

func outranked(all []counted, i int) bool {
	for j, other := range all {
		isWorse := other.term.Value < all[i].term.Value || other.term.Value == all[i].term.Value && j < i
		if other.Grade != "" && other.Grade == all[i].Grade && isWorse {
			return true
		}
	}
	return false
}

func (c *check) gatherFactors() (all []counted) {
	add := func(f *Factor) *counted {
		if i := slices.IndexFunc(all, func(other counted) bool { return other.Factor == f }); i >= 0 {
			return &all[i]
		}
		entry := counted{Factor: f, term: game.Term{ID: f.ID, Label: f.Label()}, asks: f.Asks || !f.Fixed && !c.Book.On("default-factors")}
		if !entry.asks {
			entry.term.Value, entry.term.Default = f.Value, !f.Fixed
		}
		all = append(all, entry)
		return &all[len(all)-1]
	}
	for _, holder := range []*game.Actor{c.Scene(), c.Actor} {
		for _, tag := range holder.Tags {
			if f := c.factor(tag); f != nil && c.bearsOn(f) {
				add(f).standing = true
			}
		}
		// The GM's own figure for a known factor, "дождь −20", replaces the rulebook's.
		for _, key := range rulebook.SortedKeys(holder.Values) {
			label, ok := strings.CutPrefix(key, rules.StandingModifier)
			if !ok || holder.Values[key] == 0 {
				continue
			}
			if f := c.factor(label); f != nil {
				entry := add(f)
				entry.term.Value, entry.term.Default, entry.standing, entry.asks = holder.Values[key], false, true, false
				c.Counted = append(c.Counted, key)
			}
		}
	}
	for _, g := range c.All(factorGroup) {
		f := add(rulebook.Find(c.Factors, g.ID))
		backed := f.term.Value
		if f.Sheet && !f.standing {
			backed = min(backed, 0)
		}
		if g.HasNumber {
			f.term.Default, f.asks = f.term.Default && g.Number == f.term.Value, false
			f.term.Value = g.Number
		}
		f.term.Claimed = f.term.Value > backed
	}
	return all
}

func (c *check) bearsOn(f *Factor) bool {
	return f.Skills == nil || c.skill != nil && slices.Contains(f.Skills, c.skill.ID)
}
