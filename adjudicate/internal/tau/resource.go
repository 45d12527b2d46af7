package tau

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// spend takes as much of the resource as there is.
func (a act) spend(who *game.Actor, amount int) {
	a.Change(who, resource, -amount)
	a.settleResource(who)
}

// pay is spend for something that cannot be had for less.
func (a act) pay(who *game.Actor, cost int) error {
	if who.Values[resource] < cost {
		return a.Refuse("no-resource", "who", who.Name, "cost", cost, "has", who.Values[resource])
	}
	a.spend(who, cost)
	return nil
}

func (a act) settleResource(who *game.Actor) {
	switch {
	case who.Kind != game.Character:
	case who.Values[resource] > 0:
		a.RemoveTag(who, reload)
	default:
		if a.AddTag(who, reload) {
			a.Say("runs-dry", "who", who.Name)
		}
		if a.RemoveTag(who, rage) {
			a.AddTag(who, hatred)
			a.Say("rage-ends", "who", who.Name)
		}
	}
}

// room is how much more resource the characters can carry.
func (a act) room(party ...*game.Actor) (room int) {
	for _, who := range party {
		most := rulebook.MaxNumber
		if v := a.Book.Value(who.Kind, resource); v != nil && v.Max != nil {
			most = *v.Max
		}
		room += max(most-who.Values[resource], 0)
	}
	return room
}

// receivers are the characters who share a find: the actor's party if the tag names one, or else all.
func (a act) receivers() []*game.Actor {
	if !a.Has("with") {
		return a.characters()
	}
	return slices.DeleteFunc(a.party(a.Actor), func(who *game.Actor) bool { return who.Kind != game.Character })
}

// shareOut hands out resource a point at a time, always to whoever has least.
func (a act) shareOut(amount int, party []*game.Actor) {
	shares := make([]int, len(party))
	holds := func(i int) int { return party[i].Values[resource] + shares[i] }
	for ; amount > 0; amount-- {
		poorest := -1
		for i, who := range party {
			if shares[i] < a.room(who) && (poorest < 0 || holds(i) < holds(poorest)) {
				poorest = i
			}
		}
		if poorest < 0 {
			a.Say("left-over", "points", amount)
			break
		}
		shares[poorest]++
	}
	for i, who := range party {
		if shares[i] > 0 {
			a.spend(who, -shares[i])
		}
	}
}

func (a act) giveResource() error {
	if err := a.fitTarget("not-a-character", game.Character); err != nil {
		return err
	}
	amount := a.points()
	if room := a.room(a.Target); amount > room {
		return a.Refuse("no-room", "who", a.Target.Name, "room", room)
	}
	a.Say("said", "points", amount)
	a.spend(a.Target, -amount)
	return a.pay(a.Actor, amount)
}

// produceItem waits for the GM's price, unless the GM is the one who names it.
func (a act) produceItem() error {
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
			a.produce(a.Actor, item, price)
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

func (a act) priceChosen(who *game.Actor, c game.Choice) {
	if c.Chosen[0] == "no" || numberOf(c) > who.Values[resource] {
		a.Say("not-produced", "item", c.Names["item"])
		return
	}
	a.produce(who, c.Names["item"], numberOf(c))
}

func (a act) produce(who *game.Actor, item string, price int) {
	a.Say("produced", "item", item, "cost", price)
	a.spend(who, price)
	a.Give(who, item, 1)
}
