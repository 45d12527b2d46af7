package tau

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// purse spends and shares out the resource that actors hold.
type purse struct{ act }

func (a act) purse() purse { return purse{a} }

// spend takes as much of the resource as there is.
func (p purse) spend(who *game.Actor, amount int) {
	p.Change(who, resource, -amount)
	p.settleResource(who)
}

// pay is spend for something that cannot be had for less.
func (p purse) pay(who *game.Actor, cost int) error {
	if who.Values[resource] < cost {
		return p.Refuse("no-resource", "who", who.Name, "cost", cost, "has", who.Values[resource])
	}
	p.spend(who, cost)
	return nil
}

func (p purse) settleResource(who *game.Actor) {
	switch {
	case who.Kind != game.Character:
	case who.Values[resource] > 0:
		p.RemoveTag(who, reload)
	default:
		if p.AddTag(who, reload) {
			p.Say("runs-dry", "who", who.Name)
		}
		if p.RemoveTag(who, rage) {
			p.AddTag(who, hatred)
			p.Say("rage-ends", "who", who.Name)
		}
	}
}

// room is how much more resource the characters can carry.
func (p purse) room(party ...*game.Actor) (room int) {
	for _, who := range party {
		most := rulebook.MaxNumber
		if v := p.Book.Value(who.Kind, resource); v != nil && v.Max != nil {
			most = *v.Max
		}
		room += max(most-who.Values[resource], 0)
	}
	return room
}

// receivers are the characters who share a find: the actor's party if the tag names one, or else all.
func (p purse) receivers() []*game.Actor {
	if !p.Has("with") {
		return p.characters()
	}
	return slices.DeleteFunc(p.party(p.Actor), func(who *game.Actor) bool { return who.Kind != game.Character })
}

// shareOut hands out resource a point at a time, always to whoever has least.
func (p purse) shareOut(amount int, party []*game.Actor) {
	shares := make([]int, len(party))
	holds := func(i int) int { return party[i].Values[resource] + shares[i] }
	for ; amount > 0; amount-- {
		poorest := -1
		for i, who := range party {
			if shares[i] < p.room(who) && (poorest < 0 || holds(i) < holds(poorest)) {
				poorest = i
			}
		}
		if poorest < 0 {
			p.Say("left-over", "points", amount)
			break
		}
		shares[poorest]++
	}
	for i, who := range party {
		if shares[i] > 0 {
			p.spend(who, -shares[i])
		}
	}
}

func giveResource(a act) error {
	if err := a.fitTarget("not-a-character", game.Character); err != nil {
		return err
	}
	amount := a.points()
	if room := a.purse().room(a.Target); amount > room {
		return a.Refuse("no-room", "who", a.Target.Name, "room", room)
	}
	a.Say("said", "points", amount)
	a.purse().spend(a.Target, -amount)
	return a.purse().pay(a.Actor, amount)
}

// produceItem waits for the GM's price, unless the GM is the one who names it.
func produceItem(a act) error {
	item := a.Clause("item").Text
	if err := a.fit(a.Actor, "not-a-character", game.Character); err != nil {
		return err
	}
	c := noting(a.Offer("price", 1), "item", item)
	c.Prompt = c.Prompt.Fill("item", item)
	if a.Has("price") {
		price := a.Number("price", 0)
		if has := a.Actor.Values[resource]; has < price {
			return a.Refuse("no-resource", "who", a.Actor.Name, "cost", price, "has", has)
		}
		if a.Author.GM {
			produce(a, a.Actor, item, price)
			return nil
		}
		a.Prompt("bid", "cost", price)
	}
	a.Say("said", "item", item)
	return a.ask(keeping(c, func(id string) bool {
		price, _ := phrase.ReadNumber(id)
		return price <= a.Actor.Values[resource]
	}))
}

func priceChosen(a act, who *game.Actor, c game.Choice) {
	if c.Chosen[0] == "no" || numberOf(c) > who.Values[resource] {
		a.Say("not-produced", "item", c.Names["item"])
		return
	}
	produce(a, who, c.Names["item"], numberOf(c))
}

func produce(a act, who *game.Actor, item string, price int) {
	a.Say("produced", "item", item, "cost", price)
	a.purse().spend(who, price)
	a.Give(who, item, 1)
}
