package pools

import (
	"slices"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/game"
)

// These open the tags that describe a carried item: "broken:лазган".
const (
	broken  = "broken:"
	quality = "quality:"
	special = "special:"
	shoddy  = "shoddy:"
	// tried is followed by the parts from which a weapon failed.
	tried = "tried:"
)

// The outcomes of handiwork, beside success and failure.
const ruined, poor, bonus, exceptional = "broken", "poor", "bonus", "exceptional"

// tier reads the move's table: each outcome starts at the figure of its name, and the worst has none.
func (p play) tier(total int) string {
	found := p.Move.Outcomes[0]
	for _, id := range p.Move.Outcomes[1:] {
		if total >= p.number(id) {
			found = id
		}
	}
	return found
}

// parts returns the tag's components, all of which the actor must hold beside the item worked on.
func (p play) parts() ([]game.Item, error) {
	left := slices.Clone(p.Actor.Items)
	var parts []game.Item
	for _, given := range slices.Concat(p.All("item"), p.All("components")) {
		i := slices.Index(left, given.Item.Name)
		if i < 0 {
			return nil, p.Refuse("too-few", "item", given.Item.Name)
		}
		if left = slices.Delete(left, i, i+1); given.ID == "components" {
			parts = append(parts, *given.Item)
		}
	}
	return parts, nil
}

func (p play) spend(parts []game.Item) {
	for _, part := range parts {
		p.lose(p.Actor, part.Name)
	}
}

func (p play) repair() error { return p.rework(false) }

// upgrade has a name of its own in the reply, but the rules know it as a repair.
func (p play) upgrade() error {
	p.Ruling.Move.ID = "repair"
	return p.rework(true)
}

func (p play) rework(improve bool) error {
	item := p.Clause("item").Item
	if improve && isBroken(p.Actor, *item) {
		return p.Refuse("broken-item", "item", item.Name)
	}
	parts, err := p.parts()
	if err != nil {
		return err
	}
	modifiers, err := p.bonus()
	if err != nil {
		return err
	}
	outcome, ok := p.decideSum(sum{1, 40, modifiers}, p.tier)
	if !ok {
		return nil
	}
	if p.Say("work-"+outcome, "item", item.Name); outcome == failure {
		return nil
	}
	p.spend(parts)
	if outcome == ruined {
		p.AddTag(p.Actor, broken+item.Name)
		return nil
	}
	p.RemoveTag(p.Actor, broken+item.Name)
	if improve {
		p.RemoveTag(p.Actor, shoddy+item.Name)
		p.AddTag(p.Actor, quality+item.Name)
	}
	p.excel(outcome, item.Name)
	return nil
}

// excel marks an item that came out better than asked. What it can do is the GM's to say.
func (p play) excel(outcome, item string) {
	if outcome != bonus && outcome != exceptional {
		return
	}
	p.Prompt(outcome + "-prompt")
	if item != "" {
		p.AddTag(p.Actor, special+item)
	}
}

func (p play) craft() error {
	parts, err := p.parts()
	if err != nil {
		return err
	}
	sort, recipe := p.sortMade(parts), recipeOf(parts)
	switch {
	case len(parts) == 0 || len(parts) == 1 && sort != "armor": // armour is worked down to its last part
		return p.Refuse("too-few-parts")
	case sort == "weapon" && p.Actor.Has(tried+recipe):
		return p.Refuse("already-tried")
	}
	modifiers, err := p.bonus()
	if err != nil {
		return err
	}
	outcome, fitted, ok := p.combine(len(parts), sum{1, 40, modifiers})
	switch {
	case !ok:
	case outcome == ruined:
		p.spend(parts)
	case outcome != failure:
		p.spend(parts)
		p.excel(outcome, p.produce())
	case sort == "weapon":
		p.AddTag(p.Actor, tried+recipe)
		p.Say("no-retry")
	case sort == "armor" && !fitted:
		p.spend(parts[len(parts)-1:])
		p.Say("part-lost", "item", parts[len(parts)-1].Name)
	}
	return nil
}

// combine rolls a d20 for each part and, if most of them fit, the table.
func (p play) combine(parts int, table sum) (outcome string, fitted, ok bool) {
	need := p.number("fits-on")
	mostFit := func(fitting int) bool { return fitting > parts-fitting }
	fits := dice.Successes(parts, float64(min(max(21-need, 0), 20))/20).P(mostFit)
	odds := map[string]float64{failure: 1 - fits}
	for _, total := range table.dist() {
		odds[p.tier(total.Value)] += fits * total.P
	}
	p.Ruling.Formula = sum{parts, 20, 0}.String() + ", " + table.String()
	outcome, ok = p.Decide(p.Odds(odds), func() string {
		fitting := countFaces(p.Roll("parts", parts, 20), func(face int) bool { return face >= need })
		p.Say("parts-fit", "n", fitting, "of", parts)
		if fitted = mostFit(fitting); !fitted {
			return failure
		}
		p.Ruling.Total = new(p.throw("table", table))
		return p.tier(*p.Ruling.Total)
	})
	return outcome, fitted, ok
}

// sortMade says whether a weapon, armour or another thing is being made: by
// the tag's word, or else by the product, or else by the parts.
func (p play) sortMade(parts []game.Item) string {
	if p.Has("sort") {
		return p.Clause("sort").Text
	}
	for _, item := range append([]game.Item{p.Cast.Item(p.Clause("product").Text)}, parts...) {
		switch {
		case isWeapon(item):
			return "weapon"
		case isArmor(item):
			return "armor"
		}
	}
	return "thing"
}

func recipeOf(parts []game.Item) string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = part.Name
	}
	slices.Sort(names)
	return strings.Join(names, " + ")
}

// produce gives the actor the product and returns its name, if the tag names one.
func (p play) produce() string {
	if !p.Has("product") {
		p.Prompt("product-prompt")
		return ""
	}
	name := p.Cast.ItemName(p.Clause("product").Text)
	p.Give(p.Actor, name, 1)
	if load, most := p.load(p.Actor), p.Actor.Values[capacity]; load > most {
		p.Say("overloaded", "n", load, "most", most)
	}
	return name
}

func (p play) quickCraft() error {
	parts, err := p.parts()
	if err != nil {
		return err
	}
	modifiers, err := p.bonus()
	if err != nil {
		return err
	}
	if outcome, ok := p.decideSum(sum{1, 20, modifiers}, p.tier); ok && outcome != failure {
		p.spend(parts)
		if name := p.produce(); name != "" && outcome == poor {
			p.AddTag(p.Actor, shoddy+name)
		}
	}
	return nil
}
