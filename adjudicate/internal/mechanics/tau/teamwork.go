package tau

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// rollHx rolls how well the actor knows the target.
func rollHx(a act) (outcome string, ok bool) {
	return a.roll(hx, a.ValueTerm(a.Actor, keyOf(hx, a.Target.Name)))
}

func help(a act) error {
	if a.Has(morale) {
		return a.nerves().comfort()
	}
	return hinder(a)
}

// hinder also rules plain help: the two differ only in the move's number.
func hinder(a act) error {
	if err := a.fitTarget("not-a-character", game.Character); err != nil {
		return err
	}
	outcome, ok := rollHx(a)
	if !ok {
		return nil
	}
	a.Say("said-"+outcome, "bonus", msg.Signed(a.Move.Numbers[forward]))
	if outcome != miss {
		a.changeForward(a.Target, a.Move.Numbers[forward])
	}
	if outcome == partial {
		a.AddTag(a.Actor, keyOf(sharesRisk, a.Target.Name))
	}
	return nil
}

func lead(a act) error {
	followers := a.party(a.Actor)[1:]
	var targets []*game.Actor
	for _, g := range a.All("targets") {
		// An NPC named as a target is as likely the enemy as a follower.
		targets = append(targets, g.Actor)
		if slices.Contains(a.characters(), g.Actor) && g.Actor != a.Actor && !slices.Contains(followers, g.Actor) {
			followers = append(followers, g.Actor)
		}
	}
	a.Ruling.Target = nameList(targets)
	if a.Has(morale) && len(followers) == 0 {
		return a.Words().Missing("with")
	}
	outcome, ok := a.rollStat()
	if !ok || outcome == miss {
		return nil
	}
	a.AddTag(a.Actor, inspired)
	for _, who := range followers {
		if who.Kind == game.Character {
			a.AddTag(who, inspired)
		} else {
			a.Say("commanded", "who", who.Name)
		}
	}
	if outcome == partial {
		if _, _, known := a.armoury().danger(); !known {
			a.Prompt("no-fire")
		}
		if err := a.wounds().comeUnderFire(a.Actor); err != nil {
			return err
		}
	}
	if a.Has(morale) && !a.Actor.Has(dead) {
		for _, who := range followers {
			a.nerves().hearten(who, a.Move.Numbers[morale])
		}
		a.Prompt("morale-at-stake")
	}
	return nil
}

// layFire pays for covering or suppressing fire, and rolls it.
func layFire(a act) (outcome string, ok bool, err error) {
	cost := a.Move.Numbers["cost"]
	if a.Actor.Values[resource] < cost && !a.Book.On("fire-when-empty") {
		return "", false, a.Refuse("no-resource", "who", a.Actor.Name, "cost", cost, "has", a.Actor.Values[resource])
	}
	if outcome, ok = a.rollStat(); ok {
		a.purse().spend(a.Actor, cost+a.figure("cost", outcome))
	}
	return outcome, ok, nil
}

func coverAlly(a act) error {
	if err := a.fitTarget("has-no-hits", fighters...); err != nil {
		return err
	}
	outcome, ok, err := layFire(a)
	switch {
	case !ok:
		return err
	case outcome == miss:
		return a.wounds().comeUnderFire(a.Actor, a.Target)
	case outcome == partial:
		blows, known := a.gunnery().incoming(a.Actor)
		c := carrying(a.offerAgainst(a.Target, "exposed", a.picks(outcome)), blows)
		if !known {
			c = counting(c, "unknown", 1)
		}
		return a.ask(c)
	}
	a.AddTag(a.Target, covered)
	return nil
}

func exposedChosen(a act, who, ally *game.Actor, c game.Choice) error {
	if c.Chosen[0] != "draw-fire" {
		a.Say("must-move", "who", ally.Name)
		return nil
	}
	a.Say("draws-fire", "who", who.Name)
	a.AddTag(ally, covered)
	if c.Numbers["unknown"] > 0 {
		return a.wounds().askHarm(blowsOf(c))
	}
	return a.wounds().land(blowsOf(c))
}

func suppress(a act) error {
	if err := a.fitTarget("has-no-hits", append([]game.ActorKind{game.Vehicle}, fighters...)...); err != nil {
		return err
	}
	outcome, ok, err := layFire(a)
	if !ok || outcome == miss {
		return err
	}
	a.AddTag(a.Target, suppressed)
	if outcome == partial {
		return softMove(a)
	}
	return nil
}
