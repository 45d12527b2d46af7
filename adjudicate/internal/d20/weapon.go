package d20

import (
	"fmt"
	"slices"

	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// is reports whether an item has one of the tags. One with no tags at all is
// taken for what a word of its name is: "длинный лук" is a bow.
func (k *attack) is(item game.Item, tags ...string) bool {
	if len(item.Tags) > 0 {
		return slices.ContainsFunc(tags, item.Has)
	}
	return slices.ContainsFunc(words.Split(item.Name), func(word string) bool { return slices.ContainsFunc(tags, k.Item(word).Has) })
}

// unfit returns the key of the reason why the attack cannot be made with item, or "".
func (k *attack) unfit(item game.Item) string {
	lying := k.find(attacker, prone).holds(k.Act)
	switch {
	case k.manner == shot && k.is(item, "melee", "thrown") && !k.is(item, "ranged", "bow", "sling"):
		return "cannot-shoot"
	case k.manner == shot && lying && k.is(item, "bow", "sling"):
		return "prone-bow"
	case k.manner == throw && lying && !k.is(item, "small", "tiny"):
		return "prone-throw"
	}
	return ""
}

// chooseWeapon takes the weapon that a clause names, or else the description,
// or else for a shot the only thing carried that shoots.
func (k *attack) chooseWeapon() error {
	carried := k.Carried(k.Actor)
	if k.weapon = k.Clause("weapon").Item; k.weapon == nil {
		k.weapon = k.describedWeapon(carried)
	}
	if k.weapon == nil && k.manner == shot && len(carried) > 0 {
		shooting := slices.DeleteFunc(slices.Clone(carried), func(item game.Item) bool { return k.unfit(item) == "cannot-shoot" })
		switch {
		case len(shooting) == 0:
			return k.Refuse("nothing-to-shoot")
		case len(shooting) == 1 || !slices.ContainsFunc(shooting, func(item game.Item) bool { return k.unfit(item) == "" }):
			k.weapon = &shooting[0]
		}
	}
	if k.weapon == nil {
		if k.manner == throw && k.find(attacker, prone).holds(k.Act) {
			return k.Refuse("prone-what")
		}
		if !k.Has("damage") && slices.ContainsFunc(carried, harms) {
			k.Prompt("no-weapon")
		}
		return nil
	}
	if reason := k.unfit(*k.weapon); reason != "" {
		return k.Refuse(reason, "weapon", k.weapon.Name)
	}
	reach, limited := k.weapon.Values["range"]
	if distance := k.Number("distance", 0); limited && k.manner != melee && distance > reach {
		return k.Refuse("out-of-range", "weapon", k.weapon.Name, "range", reach, "distance", distance)
	}
	if !k.Has("weapon") {
		k.Say("weapon", "weapon", k.weapon.Name)
	}
	return nil
}

func (k *attack) describedWeapon(carried []game.Item) (weapon *game.Item) {
	var index words.Index[*game.Item]
	for i, item := range carried {
		for _, name := range append([]string{item.Name}, item.Aliases...) {
			if k.unfit(item) != "cannot-shoot" {
				index.Add(name, &carried[i])
			}
		}
	}
	described(k.Act, func(phrase string) bool {
		if found := index.FindWhole(phrase); found != nil {
			weapon = found[0]
		}
		return weapon != nil
	})
	return weapon
}

func harms(item game.Item) bool { return item.Values["sides"] > 0 || item.Values["damage"] > 0 }

// readDamage returns what a hit rolls, or nil if the attack has no damage.
func (k *attack) readDamage() (*dice.Expr, error) {
	notation := k.Clause("damage").Text
	if notation == "" {
		// A blow with a bow or a rifle's butt does not do what its shot would.
		if k.weapon == nil || !harms(*k.weapon) || k.manner != shot && k.is(*k.weapon, "ranged", "bow", "sling") && !k.is(*k.weapon, "melee", "thrown") {
			return nil, nil
		}
		values := k.weapon.Values
		if notation = fmt.Sprint(values["damage"]); values["sides"] > 0 {
			notation = rules.Formula(fmt.Sprintf("%dd%d", max(values["dice"], 1), values["sides"]), values["damage"])
		}
	} else if !k.Author.GM {
		k.Flag(game.Claimed)
		k.Prompt("claimed-damage")
	}
	damage, err := dice.Parse(notation)
	if err == nil {
		damage, err = damage.With(func(name string) (int, error) {
			if key, ok := k.FindValue(k.Actor, name); ok {
				return k.Actor.Values[key], nil
			}
			return 0, msg.Err("dice.no-value", "name", name)
		})
	}
	if err != nil {
		return nil, k.RefuseWith("bad-clause", msg.Explain(err), nil)
	}
	return damage, nil
}

// deal rolls the damage of a hit, and takes it from a target that has hit points.
func (k *attack) deal(damage *dice.Expr, outcome string) error {
	if damage == nil {
		return nil
	}
	if k.Ruling.Damage = new(0); outcome != hit {
		return nil
	}
	before := len(k.Cup().Rolls())
	rolled, err := damage.Roll(k.Cup(), "damage")
	if err != nil {
		return err
	}
	for _, roll := range k.Cup().Rolls()[before:] {
		if k.Ruling.RollNames == nil {
			k.Ruling.RollNames = map[string]msg.Text{}
		}
		k.Ruling.RollNames[roll.Label] = k.Line("damage")
	}
	dealt := max(k.Term(game.Term{ID: "damage", Label: msg.Raw(damage.String()), Value: rolled.Total, Sum: k.Line("damage")}), 0)
	k.Ruling.Damage = &dealt
	if _, tracked := k.Target.Values["hp"]; tracked && k.Change(k.Target, "hp", -dealt) != 0 && k.Target.Values["hp"] <= 0 {
		k.Prompt("no-hp")
	}
	return nil
}
