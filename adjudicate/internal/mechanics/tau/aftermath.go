package tau

import (
	"arbiter/internal/game"
)

// harmEffect rolls the harm that got through: the tag's figure, or else the last that the actor took.
func harmEffect(a act) error {
	who := a.Actor
	taken := a.Number(harm, who.Values[lastHarm])
	latest := taken == who.Values[lastHarm]
	outcome, ok := a.throw(a.Term(game.Term{ID: harm, Label: a.Line("term-harm"), Value: taken, Claimed: !latest}))
	if !ok {
		return nil
	}
	picks := a.picks(outcome)
	switch outcome {
	case full:
		return a.ask(a.Offer("harm-effect", picks))
	case partial:
		return a.ask(a.Offer("stagger", picks))
	}
	c := a.Offer("stagger", 1)
	c.Optional, c.Prompt = true, a.Line("bargain")
	if chosen, _ := a.Choose(c); len(chosen) > 0 && taken > 0 {
		a.Say("not-so-bad")
		// Harm that was swapped for a debility, or ran past the last hit, gives no hit back.
		if !latest || who.Values[lastLoss] == taken {
			a.Change(who, hp, 1)
			a.nerves().settleClocks(who)
		}
	}
	return nil
}

func harmEffectChosen(a act, who *game.Actor, c game.Choice) error {
	switch c.Chosen[0] {
	case out:
		a.AddTag(who, out)
	case "worse":
		a.wounds().loseHits(who, a.Move.Numbers["worse"])
	case "two":
		return a.ask(a.Offer("stagger", a.Move.Numbers["two"]))
	}
	return nil
}

func trauma(a act) error {
	who := a.Actor
	if who.Values[hp] > a.Harm.Lasting {
		return a.Refuse("not-hurt-enough", "left", who.Values[hp], "most", a.Harm.Lasting)
	}
	outcome, ok := a.throw(a.term("hits-lost", a.Harm.Full-who.Values[hp], false))
	if !ok {
		return nil
	}
	return a.ask(keeping(a.Offer("trauma", a.picks(outcome)), func(id string) bool {
		return id != incurable || members(who.Tags, debility) != nil
	}))
}

func traumaChosen(a act, who *game.Actor, c game.Choice) error {
	for _, id := range c.Chosen {
		switch id {
		case "bleeding":
			a.wounds().loseHits(who, 1)
		case incurable:
			for _, stat := range members(who.Tags, debility) {
				a.AddTag(who, keyOf(incurable, stat))
			}
		case fatigue:
			a.Change(who, ongoing, -a.Change(who, fatigue, 1))
		case "apathy":
			a.purse().spend(who, 1)
		}
	}
	return nil
}
