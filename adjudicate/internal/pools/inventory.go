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
	if p.Give(who, item, -1); !slices.Contains(who.Items, item) {
		for _, state := range itemStates {
			p.RemoveTag(who, state+item)
		}
	}
}

func (p play) stow(who *game.Actor, item game.Item) error {
	if most, limited := who.Values[capacity]; limited && takesRoom(item) && p.load(who) >= most {
		return p.Refuse("no-room", "who", who.Name, "most", most)
	}
	p.Give(who, item.Name, 1)
	return nil
}

func (p play) pickUp() error {
	item := p.Cast.Item(p.Cast.ItemName(p.Clause("find").Text))
	p.Claim()
	p.Say("done", "item", item.Name)
	return p.stow(p.Actor, item)
}

func (p play) drop() error {
	item := p.Clause("item").Item
	p.lose(p.Actor, item.Name)
	p.Say("done", "item", item.Name)
	return nil
}

func (p play) handOver() error {
	if err := p.needOther(); err != nil {
		return err
	}
	item := p.Clause("item").Item
	if err := p.stow(p.Target, *item); err != nil {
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
