package tau

import (
	"slices"

	"arbiter/internal/game"
)

func takeHarm(a act) error {
	from, w, _ := a.armoury().danger()
	if w.guessed && from == nil {
		return a.Words().Missing(harm)
	}
	return decree(a, from, w, a.Actor)
}

func dealHarm(a act) error {
	if err := a.fitTarget("has-no-hits", fighters...); err != nil {
		return err
	}
	return decree(a, a.Actor, a.armoury().ownArms(), a.Target)
}

// decree deals the harm that the GM names, with no roll.
func decree(a act, from *game.Actor, w arms, victim *game.Actor) error {
	if err := a.fit(victim, "has-no-hits", fighters...); err != nil {
		return err
	}
	s, party := shot{id: "taken", from: from, arms: w, cover: a.Clause(cover)}, a.party(victim)
	if from != nil {
		s.edge = a.sizes().edgeOver(party, from).reversed()
	}
	blows := a.gunnery().aimAll(s, party)
	blows[0].Own = true
	return a.wounds().land(blows)
}

// attack aims the actor's weapon at the target.
func attack(a act, w arms, e edge) blow {
	b := a.gunnery().aim(shot{id: "dealt", from: a.Actor, arms: w, edge: e, cover: a.Clause("enemy-cover")}, a.Target)
	b.Own = true
	return b
}

// exchange aims both sides' weapons, and returns the blows in the order they land.
func exchange(a act, own, enemy arms, fromHiding bool) []blow {
	party := a.party(a.Actor)
	e := a.sizes().edgeOver(party, a.Target)
	dealt := []blow{attack(a, own, e)}
	taken := a.gunnery().aimAll(shot{id: "taken", from: a.Target, arms: enemy, edge: e.reversed(), cover: a.Clause(cover)}, party)
	if slices.Contains(own.claimed, firstStrike) && !fromHiding || len(party) > 1 {
		a.Claim()
	}
	switch first := own.has(firstStrike) || fromHiding; {
	case first == enemy.has(firstStrike):
	case first:
		a.Say("strikes-first", "who", a.Actor.Name)
		markAnswers(taken)
	default:
		a.Say("strikes-first", "who", a.Target.Name)
		return append(taken, markAnswers(dealt)...)
	}
	return append(dealt, taken...)
}

func markAnswers(blows []blow) []blow {
	for i := range blows {
		blows[i].Answer = true
	}
	return blows
}

func useForce(a act) error {
	if a.Target != nil || a.Has("kill") {
		if err := a.fitEnemy(); err != nil {
			return err
		}
	}
	outcome, ok := a.rollStat()
	switch {
	case !ok || outcome == miss:
		return nil
	case outcome == partial:
		return a.ask(a.Offer("cowed", 1))
	case a.Target == nil:
		a.Prompt("no-target")
		return nil
	}
	blows := []blow{attack(a, a.armoury().ownArms(), a.sizes().edgeOver(a.party(a.Actor), a.Target))}
	blows[0].Lethal = meansToKill(a)
	if !blows[0].Lethal || a.Target.Kind != game.NPC {
		a.Prompt("may-ignore-armor")
	}
	if blows[0].Lethal {
		return a.wounds().land(blows)
	}
	c := carrying(a.offerAgainst(a.Target, "force", 1), blows)
	if a.Target.Kind == game.Character {
		c.Actor, c.ForGM = a.Target.Name, false
	}
	return a.ask(c)
}

func seize(a act) error {
	if a.Target != nil {
		if err := a.fitEnemy(); err != nil {
			return err
		}
	}
	outcome, ok := a.rollStat()
	if !ok {
		return nil
	}
	picks, onMiss := a.picks(outcome), a.Book.Setting("seize-miss")
	fromHiding := a.RemoveTag(a.Actor, concealed) || a.Has(concealed)
	if fromHiding {
		a.Say("gives-away")
	}
	switch {
	case outcome == miss && (a.Target == nil || onMiss == "hard-move"):
		return hardMove(a)
	case a.Target == nil:
		a.Prompt("no-target")
		return a.ask(a.Offer("seize", picks))
	}
	blows := exchange(a, a.armoury().ownArms(), a.armoury().enemyArms(), fromHiding)
	switch {
	case outcome != miss:
		return a.ask(carrying(a.offerAgainst(a.Target, "seize", picks), blows))
	case onMiss == "gm":
		return a.ask(carrying(a.offerAgainst(a.Target, "seize-miss", 1), blows))
	}
	return seizeMissed(a, onMiss, blows)
}

func seizeChosen(a act, who, enemy *game.Actor, c game.Choice) error {
	blows := blowsOf(c)
	for i := range blows {
		option, id := "less-harm", "taken"
		if blows[i].Own {
			option, id = "more-harm", "dealt"
		}
		if to := a.State.Actor(blows[i].To); to != nil && slices.Contains(c.Chosen, option) {
			if a.Kind == game.ChooseTag { // the rest of the sum stands in an earlier ruling
				blows[i].Harm = a.gunnery().harmTerm(id, "earlier", to, blows[i].Harm, false)
			}
			if blows[i].Safety == "" {
				blows[i].Harm += a.gunnery().harmTerm(id, option, to, a.Move.Numbers[option], false)
			}
		}
	}
	if slices.Contains(c.Chosen, "frighten") && slices.ContainsFunc([]string{"pro", "fearless"}, enemy.Has) {
		a.Prompt("hard-to-frighten")
	}
	err := a.wounds().land(blows)
	if slices.Contains(c.Chosen, weakSpot) && !gone(enemy) {
		a.AddTag(who, keyOf(weakSpot, enemy.Name))
	}
	return err
}

func seizeMissed(a act, answer string, blows []blow) error {
	switch answer {
	case "hard-move":
		return hardMove(a)
	case "enemy-harm":
		a.Ruling.Damage = new(0)
		blows = slices.DeleteFunc(blows, func(b blow) bool { return b.Own })
	}
	return a.wounds().land(blows)
}
