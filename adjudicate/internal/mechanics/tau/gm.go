package tau

import (
	"arbiter/internal/game"
)

func softMove(a act) error { return a.ask(a.Offer("soft-move", 1)) }

// hardMove offers the GM the hard moves, with those that the actor's wounds and fear have opened.
func hardMove(a act) error {
	who := a.Actor
	if who.Has(dead) {
		return nil
	}
	character := who.Kind == game.Character
	open := map[string]bool{
		"drain":   character,
		"trauma":  character && who.Values[hp] <= a.Harm.Lasting,
		"disturb": character && who.Values[morale] <= a.Morale.Lasting,
		"terrify": character && who.Values[morale] <= a.Morale.Horrors,
	}
	return a.ask(keeping(a.Offer("hard-move", 1), func(id string) bool {
		available, conditional := open[id]
		return available || !conditional
	}))
}

// hardMoveChosen runs within the ruling that missed, since an offer never waits.
func hardMoveChosen(a act, who *game.Actor, c game.Choice) error {
	hostile := a.Target != nil && a.Move.Numbers["hostile"] > 0 && !gone(a.Target)
	switch id := c.Chosen[0]; {
	case id == "trade" && hostile && a.fitEnemy() == nil:
		return a.wounds().land(exchange(a, a.armoury().ownArms(), a.armoury().enemyArms(), false))
	case id == "inflict" && hostile && !a.armoury().enemyArms().guessed:
		e := a.sizes().edgeOver([]*game.Actor{who}, a.Target).reversed()
		return a.wounds().land([]blow{
			a.gunnery().aim(shot{id: "taken", from: a.Target, arms: a.armoury().enemyArms(), edge: e, cover: a.Clause(cover)}, who),
		})
	case id == "trade" || id == "inflict":
		return a.wounds().comeUnderFire(who)
	case id == "drain":
		return a.ask(keeping(a.Offer("drain", 1), func(id string) bool { return id != ongoing || who.Values[ongoing] > 0 }))
	}
	return nil
}

func drainChosen(a act, who *game.Actor, c game.Choice) error {
	switch c.Chosen[0] {
	case morale:
		return a.nerves().shake(who, 1)
	case ongoing:
		a.Change(who, ongoing, -1)
	default:
		a.purse().spend(who, numberOf(c))
	}
	return nil
}
