package pools

import (
	"slices"

	"arbiter/internal/game"
)

const capacity = "capacity"

var itemStates = []string{broken, quality, special, shoddy}

func takesRoom(item game.Item) bool { return !isWeapon(item) && !isGrenade(item) && !isArmor(item) }

// load counts the things that take up room.
func (p play) load(who *game.Actor) int {
	return len(slices.DeleteFunc(p.Cast.Carried(who), func(item game.Item) bool { return !takesRoom(item) }))
}

// lose takes one item away, and with the last of its name all that was noted about it.
func (p play) lose(who *game.Actor, item string) {
	p.Give(who, item, -1)
	if !slices.Contains(who.Items, item) {
		for _, state := range itemStates {
			p.RemoveTag(who, state+item)
		}
	}
}

func stow(p play, who *game.Actor, item game.Item) error {
	if most, limited := who.Values[capacity]; limited && takesRoom(item) && p.load(who) >= most {
		return p.Refuse("no-room", "who", who.Name, "most", most)
	}
	p.Give(who, item.Name, 1)
	return nil
}

func pickUp(p play) error {
	item := p.Cast.Item(p.Cast.ItemName(p.Clause("find").Text))
	p.Claim()
	p.Say("done", "item", item.Name)
	return stow(p, p.Actor, item)
}

func drop(p play) error {
	item := p.Clause("item").Item
	p.lose(p.Actor, item.Name)
	p.Say("done", "item", item.Name)
	return nil
}

func handOver(p play) error {
	if err := p.needOther(); err != nil {
		return err
	}
	item := p.Clause("item").Item
	if err := stow(p, p.Target, *item); err != nil {
		return err
	}
	for _, state := range itemStates {
		if p.Actor.Has(state + item.Name) {
			p.AddTag(p.Target, state+item.Name)
		}
	}
	p.lose(p.Actor, item.Name)
	p.Say("done", "item", item.Name)
	return nil
}
