package tau

import (
	"slices"

	"arbiter/internal/game"
)

func keepsSupplies(who *game.Actor) bool {
	_, ok := who.Values[supplies]
	return ok
}

// store returns the target, or else the actor or the cast's only store, if it keeps supplies.
func store(a act) (*game.Actor, error) {
	store := a.Target
	if store == nil && keepsSupplies(a.Actor) {
		store = a.Actor
	}
	if store == nil {
		stores := slices.DeleteFunc(a.Everyone(), func(who *game.Actor) bool { return who.Kind != game.Store })
		if len(stores) != 1 {
			return nil, a.Words().Missing("target")
		}
		store = stores[0]
	}
	a.Ruling.Target = store.Name
	if !keepsSupplies(store) {
		return nil, a.Refuse("not-a-store", "who", store.Name)
	}
	return store, nil
}

func resupply(a act) error {
	store, err := store(a)
	if err != nil {
		return err
	}
	if store.Values[supplies] < 0 {
		return a.Refuse("no-supplies", "who", store.Name)
	}
	for _, g := range a.All("shares") {
		if err := a.fit(g.Actor, "not-a-character", game.Character); err != nil {
			return err
		}
	}
	outcome, ok := a.roll(supplies, a.ValueTerm(store, supplies))
	if !ok {
		return nil
	}
	points, party := a.figure("points", outcome), a.purse().receivers()
	a.Ruling.Points = &points
	a.Say("to-share", "points", points)
	if outcome == miss {
		deplete(a, store)
	}
	if a.Has("shares") {
		shareAsTold(a, store, points, outcome != miss)
		return nil
	}
	a.purse().shareOut(points, party)
	if outcome == miss || a.purse().room(party...) == 0 {
		return nil
	}
	return a.ask(listing(a.offerAgainst(store, "top-up", 1), party))
}

// shareAsTold hands out the tag's shares in order. One with no number is all that its owner can carry.
func shareAsTold(a act, store *game.Actor, points int, mayTakeMore bool) {
	for _, g := range a.All("shares") {
		share := a.purse().room(g.Actor)
		if g.HasNumber {
			share = min(share, max(g.Number, 0))
		}
		if !mayTakeMore {
			share = min(share, points)
		}
		points -= share
		a.purse().spend(g.Actor, -share)
	}
	if points < 0 {
		a.Say("takes-more")
		deplete(a, store)
	}
}

func topUp(a act, store *game.Actor, party []*game.Actor) {
	if store.Values[supplies] < 0 {
		a.Say("no-supplies", "who", store.Name)
		return
	}
	for _, who := range party {
		a.purse().spend(who, -a.purse().room(who))
	}
	a.Say("takes-more")
	deplete(a, store)
}

func deplete(a act, store *game.Actor) {
	a.Change(store, supplies, -1)
	if store.Values[supplies] < 0 {
		a.Say("no-supplies", "who", store.Name)
	}
}

func moveSupplies(a act) error {
	to, err := store(a)
	if err != nil {
		return err
	}
	from, amount := a.Actor, a.points()
	if a.Has("out-of") {
		from = a.Clause("out-of").Actor
	}
	switch {
	case from == a.Actor && !keepsSupplies(from):
		return a.Words().Missing("out-of")
	case !keepsSupplies(from):
		return a.Refuse("not-a-store", "who", from.Name)
	case from == to:
		return a.Refuse("same-store")
	case from.Values[supplies] < amount:
		return a.Refuse("too-few-supplies", "who", from.Name, "has", from.Values[supplies])
	}
	a.Change(to, supplies, -a.Change(from, supplies, -amount))
	a.Say("said", "who", from.Name, "points", amount)
	return nil
}

// packSupplies collects resource a point at a time, always from whoever has most.
func packSupplies(a act) error {
	store, err := store(a)
	if err != nil {
		return err
	}
	donors := a.purse().receivers()
	if a.Has("donors") {
		donors = nil
		for _, g := range a.All("donors") {
			if !slices.Contains(donors, g.Actor) {
				donors = append(donors, g.Actor)
			}
		}
	}
	cost, left := a.Move.Numbers["cost"], make([]int, len(donors))
	for i, who := range donors {
		left[i] = who.Values[resource]
	}
	for collected := range cost {
		if len(left) == 0 || slices.Max(left) <= 0 {
			return a.Refuse("too-little", "has", collected, "cost", cost)
		}
		left[slices.Index(left, slices.Max(left))]--
	}
	a.Claim()
	a.Say("said", "cost", cost)
	for i, who := range donors {
		a.purse().spend(who, who.Values[resource]-left[i])
	}
	a.Change(store, supplies, 1)
	return nil
}

// convert turns the materials and medicines of the store, or else of the actor, into a supply.
func convert(a act) error {
	store, err := store(a)
	if err != nil {
		return err
	}
	goods := []string{"mat", "med"}
	for _, holder := range []*game.Actor{store, a.Actor} {
		enough := slices.DeleteFunc(slices.Clone(goods), func(key string) bool { return holder.Values[key] < a.Move.Numbers[key] })
		if a.Book.Setting("conversion") == "either" && len(enough) > 0 {
			enough = enough[:1]
		} else if len(enough) < len(goods) {
			continue
		}
		for _, key := range enough {
			a.Change(holder, key, -a.Move.Numbers[key])
		}
		a.Change(store, supplies, 1)
		a.Say("said")
		return nil
	}
	return a.RefuseWith("too-little", a.Line("needs-"+a.Book.Setting("conversion"),
		"mat", a.Move.Numbers["mat"], "med", a.Move.Numbers["med"]), nil)
}
