package tau

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// antiTankTerm returns the AT of the weapon, or of the means that the GM has allowed.
func antiTankTerm(a act) (game.Term, error) {
	byGM := a.Has(antiTank) && a.Author.GM
	if weapon := cmp.Or(a.Clause("weapon").Item, a.armoury().best(a.Actor, antiTank)); weapon != nil {
		figure, ok := weapon.Values[antiTank]
		said, term := a.Number(antiTank, figure), game.Term{ID: antiTank, Label: a.Line("term-at", "weapon", weapon.Name), Value: figure}
		if ok && said != figure && !byGM {
			a.Doubt("stat-differs", a.Line("stat-differs", "stat", term.Label, "value", figure, "said", said),
				a.Words().Without(a.Clause(antiTank).Written))
		}
		if ok && (said == figure || !byGM) {
			a.DoubtWeapon(msg.Raw(weapon.Name))
			return term, nil
		}
	}
	if byGM {
		return game.Term{ID: antiTank, Label: a.Line("term-improvised"), Value: a.Number(antiTank, 0)}, nil
	}
	return game.Term{}, a.Refuse("no-at-weapon")
}

func attackArmor(a act) error {
	if err := a.fitTarget("not-a-vehicle", game.Vehicle); err != nil {
		return err
	}
	weapon, err := antiTankTerm(a)
	if err != nil {
		return err
	}
	vehicle, stat := a.Target, a.Move.Stats[0]
	bonus := a.ValueTerm(a.Actor, stat) + a.Term(weapon)
	if hull := vehicle.Values[armor]; hull != 0 {
		bonus += a.Term(game.Term{ID: "hull", Label: a.Line("term-hull"), Value: -hull, Of: vehicle.Name})
	}
	outcome, ok := a.roll(stat, bonus)
	if !ok || outcome == miss {
		return nil
	}
	if vehicle.Has("smoke") {
		a.Prompt("smoke")
	}
	if outcome != full {
		return damageVehicle(a, vehicle, a.figure(serious, outcome), a.figure(minor, outcome), nil)
	}
	// Naming a damage answers which kind it is, too.
	c := a.offerAgainst(vehicle, "damage", 1)
	for _, kind := range []string{serious, minor} {
		for _, o := range a.Offer(kind, 1).Options {
			o.Aliases = slices.Concat(o.Aliases, []string{o.Name.RU, o.Name.EN})
			o.Name = a.Line("as-"+kind, "damage", o.Name)
			c.Options = append(c.Options, o)
		}
	}
	return a.ask(c)
}

func damageChosen(a act, vehicle *game.Actor, c game.Choice) error {
	id := c.Chosen[0]
	for _, kind := range []string{serious, minor} {
		counts := map[string]int{kind: a.figure(kind, full)}
		if id == kind {
			return damageVehicle(a, vehicle, counts[serious], counts[minor], nil)
		}
		if def := a.Book.Choice(a.Move, kind); def != nil && rulebook.Find(def.Options, id) != nil {
			return damageVehicle(a, vehicle, counts[serious], counts[minor], rulebook.Find(def.Options, id))
		}
	}
	return nil
}

// damageVehicle counts the damage at once, and leaves the player to name what is not named yet.
func damageVehicle(a act, vehicle *game.Actor, grave, light int, named *rulebook.Option) error {
	if named != nil {
		a.Tell(named.Text)
	}
	a.Change(vehicle, serious, grave)
	a.Change(vehicle, minor, light)
	settleVehicle(a, vehicle)
	if vehicle.Has(destroyed) {
		return nil
	}
	for _, c := range []game.Choice{a.Offer(serious, grave), a.Offer(minor, light)} {
		if named != nil {
			c.Picks--
			c = keeping(c, func(id string) bool { return id != named.ID })
		}
		if err := a.ask(c); err != nil {
			return err
		}
	}
	return nil
}

// limit is how much damage of a kind puts a vehicle out. Its sheet may give its own.
func limit(a act, vehicle *game.Actor, kind string) int {
	limit := cmp.Or(vehicle.Values["max-"+kind], a.Vehicles.Limits[kind])
	for _, tag := range vehicle.Tags {
		limit += a.Vehicles.Sturdy[tag]
	}
	return limit
}

func settleVehicle(a act, vehicle *game.Actor) {
	if vehicle.Values[serious] >= limit(a, vehicle, serious) && a.AddTag(vehicle, destroyed) {
		a.Say("vehicle-destroyed", "who", vehicle.Name)
	}
	if vehicle.Values[minor] < limit(a, vehicle, minor) {
		a.RemoveTag(vehicle, broken)
	} else if a.AddTag(vehicle, broken) && !vehicle.Has(destroyed) {
		a.Say("vehicle-broken", "who", vehicle.Name)
	}
}

// repair mends the damage that the tag counts, or else all that is minor.
func repair(a act) error {
	vehicle := a.subjects()[0]
	if err := a.fit(vehicle, "not-a-vehicle", game.Vehicle); err != nil {
		return err
	}
	light := vehicle.Values[minor]
	if a.Has(serious) {
		light = 0
	}
	if a.Change(vehicle, serious, -a.Number(serious, 0))+a.Change(vehicle, minor, -a.Number(minor, light)) == 0 {
		return a.Refuse("nothing-to-repair", "who", vehicle.Name)
	}
	settleVehicle(a, vehicle)
	a.Say("said", "who", vehicle.Name)
	return nil
}
