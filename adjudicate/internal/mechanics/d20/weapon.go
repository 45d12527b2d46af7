package d20

import (
	"slices"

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
	name := words.Split(item.Name)
	return slices.ContainsFunc(k.Book.Items, func(kind game.Item) bool {
		return slices.ContainsFunc(tags, kind.Has) && slices.ContainsFunc(kind.Names(), func(word string) bool {
			return slices.Contains(name, words.Fold(word))
		})
	})
}

func (k *attack) shoots(item game.Item) bool { return k.is(item, "ranged", "bow", "sling") }

func (k *attack) wielded(item game.Item) bool { return k.is(item, "melee", "thrown") }

// unfit returns the key of the reason why the attack cannot be made with item, or "".
func (k *attack) unfit(item game.Item) string {
	lying := k.find(attacker, prone).holds(k.Act)
	switch {
	case k.manner == shot && k.wielded(item) && !k.shoots(item):
		return "cannot-shoot"
	case k.manner == shot && lying && k.is(item, "bow", "sling"):
		return "prone-bow"
	case k.manner == throw && lying && !k.is(item, "small", "tiny"):
		return "prone-throw"
	}
	return ""
}

// chooseWeapon takes the weapon that the tag names, or else for a shot the only thing carried that shoots.
func (k *attack) chooseWeapon() error {
	carried := k.Cast.Carried(k.Actor)
	k.weapon = k.Clause("weapon").Item

	if k.weapon == nil && k.manner == shot && len(carried) > 0 {
		shooting := slices.DeleteFunc(slices.Clone(carried), func(item game.Item) bool { return k.unfit(item) == "cannot-shoot" })
		switch {
		case len(shooting) == 0:
			return k.Refuse("nothing-to-shoot")
		case len(shooting) == 1 || !slices.ContainsFunc(shooting, func(item game.Item) bool { return k.unfit(item) == "" }):
			k.weapon = &shooting[0]
			k.DoubtWeapon(msg.Raw(k.weapon.Name))
		}
	}
	if k.weapon == nil {
		if k.manner == throw && k.find(attacker, prone).holds(k.Act) {
			return k.Refuse("prone-what")
		}
		if !k.OddsOnly && !k.Has("damage") && slices.ContainsFunc(carried, harms) {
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
	k.Ruling.Weapon = k.weapon.Name
	if !k.Has("weapon") {
		k.Say("weapon", "weapon", k.weapon.Name)
	}
	return nil
}
