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

// craftTiers reads the move's table: each outcome starts at the figure of its name, and the worst has none.
func craftTiers(p play) func(total int) string {
	return func(total int) string {
		found := p.Move.Outcomes[0]
		for _, id := range p.Move.Outcomes[1:] {
			if total >= p.number(id) {
				found = id
			}
		}
		return found
	}
}

// parts returns the tag's components, all of which the actor must hold beside the item worked on.
func parts(p play) ([]game.Item, error) {
	left := slices.Clone(p.Actor.Items)
	var parts []game.Item
	for _, given := range slices.Concat(p.All("item"), p.All("components")) {
		i := slices.Index(left, given.Item.Name)
		if i < 0 {
			return nil, p.Refuse("too-few", "item", given.Item.Name)
		}
		left = slices.Delete(left, i, i+1)
		if given.ID == "components" {
			parts = append(parts, *given.Item)
		}
	}
	return parts, nil
}

func spend(p play, parts []game.Item) {
	for _, part := range parts {
		p.lose(p.Actor, part.Name)
	}
}

func repair(p play) error { return rework(p, false) }

// upgrade has a name of its own in the reply, but the rules know it as a repair.
func upgrade(p play) error {
	p.Ruling.Move.ID = "repair"
	return rework(p, true)
}

func rework(p play, improve bool) error {
	item := p.Clause("item").Item
	if improve && isBroken(p.Actor, *item) {
		return p.Refuse("broken-item", "item", item.Name)
	}
	parts, err := parts(p)
	if err != nil {
		return err
	}
	modifiers, err := p.bonus()
	if err != nil {
		return err
	}
	outcome, ok := p.decideSum(sum{1, 40, modifiers}, craftTiers(p))
	if !ok {
		return nil
	}
	p.Say("work-"+outcome, "item", item.Name)
	if outcome == failure {
		return nil
	}
	spend(p, parts)
	if outcome == ruined {
		p.AddTag(p.Actor, broken+item.Name)
		return nil
	}
	p.RemoveTag(p.Actor, broken+item.Name)
	if improve {
		p.RemoveTag(p.Actor, shoddy+item.Name)
		p.AddTag(p.Actor, quality+item.Name)
	}
	excel(p, outcome, item.Name)
	return nil
}

// excel marks an item that came out better than asked. What it can do is the GM's to say.
func excel(p play, outcome, item string) {
	if outcome != bonus && outcome != exceptional {
		return
	}
	p.Prompt(outcome + "-prompt")
	if item != "" {
		p.AddTag(p.Actor, special+item)
	}
}

func craft(p play) error {
	parts, err := parts(p)
	if err != nil {
		return err
	}
	sort, recipe := sortMade(p, parts), recipeOf(parts)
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
	outcome, fitted, ok := combine(p, len(parts), sum{1, 40, modifiers})
	switch {
	case !ok:
	case outcome == ruined:
		spend(p, parts)
	case outcome != failure:
		spend(p, parts)
		excel(p, outcome, produce(p))
	case sort == "weapon":
		p.AddTag(p.Actor, tried+recipe)
		p.Say("no-retry")
	case sort == "armor" && !fitted:
		spend(p, parts[len(parts)-1:])
		p.Say("part-lost", "item", parts[len(parts)-1].Name)
	}
	return nil
}

// combine rolls a d20 for each part and, if most of them fit, the table.
func combine(p play, parts int, table sum) (outcome string, fitted, ok bool) {
	need := p.number("fits-on")
	mostFit := func(fitting int) bool { return fitting > parts-fitting }
	fits := dice.Successes(parts, float64(min(max(21-need, 0), 20))/20).P(mostFit)
	odds := map[string]float64{failure: 1 - fits}
	for _, total := range table.dist() {
		odds[craftTiers(p)(total.Value)] += fits * total.P
	}
	p.Ruling.Formula = sum{parts, 20, 0}.String() + ", " + table.String()
	outcome, ok = p.Decide(p.Odds(odds), func() string {
		fitting := countFaces(p.Roll("parts", parts, 20), func(face int) bool { return face >= need })
		p.Say("parts-fit", "n", fitting, "of", parts)
		if fitted = mostFit(fitting); !fitted {
			return failure
		}
		p.Ruling.Total = new(p.throw("table", table))
		return craftTiers(p)(*p.Ruling.Total)
	})
	return outcome, fitted, ok
}

// sortMade says whether a weapon, armour or another thing is being made: by
// the tag's word, or else by the product, or else by the parts.
func sortMade(p play, parts []game.Item) string {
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
func produce(p play) string {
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

func quickCraft(p play) error {
	parts, err := parts(p)
	if err != nil {
		return err
	}
	modifiers, err := p.bonus()
	if err != nil {
		return err
	}
	if outcome, ok := p.decideSum(sum{1, 20, modifiers}, craftTiers(p)); ok && outcome != failure {
		spend(p, parts)
		if name := produce(p); name != "" && outcome == poor {
			p.AddTag(p.Actor, shoddy+name)
		}
	}
	return nil
}
