package tau

import (
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// rollAndPick rules a move whose outcomes and options are only words.
func rollAndPick(a act) error {
	_, err := rollWithOptions(a)
	return err
}

func rollWithOptions(a act) (succeeded bool, err error) {
	outcome, ok := a.rollStat()
	if !ok {
		return false, nil
	}
	promptFor(a, outcome)
	if len(a.Move.Choices) > 0 {
		err = a.ask(a.Offer(a.Move.Choices[0].ID, a.picks(outcome)))
	}
	return outcome != miss, err
}

// promptFor gives the GM the move's reminder for an outcome, if it has one.
func promptFor(a act, outcome string) {
	if key := "prompt-" + outcome; !a.Move.Texts[key].IsZero() {
		a.Prompt(key)
	}
}

func underPressure(a act) error {
	stat := a.Move.Stats[0]
	bonus := a.ValueTerm(a.Actor, stat)
	if a.Actor.Has(inspired) {
		bonus += a.spendTag(inspired, inspired)
	} else if a.Has(inspired) {
		bonus += a.term(inspired, a.Bonuses[inspired], true)
	}
	outcome, ok := a.roll(stat, bonus)
	if ok && outcome == partial {
		return a.ask(a.Offer("setback", 1))
	}
	if ok && outcome == full && a.Has("vitals") {
		a.Prompt("vitals")
	}
	return nil
}

func readPerson(a act) error {
	succeeded, err := rollWithOptions(a)
	if succeeded {
		a.AddTag(a.Actor, informed)
	}
	return err
}

// readSituation takes a scene for one situation, unless the tag names another.
func readSituation(a act) error {
	situation := a.Clause("situation")
	a.Ruling.Target = situation.Text
	if situation.Actor != nil {
		a.Ruling.Target = situation.Actor.Name
	}
	read := keyOf(hasRead, words.Key(a.Ruling.Target))
	if a.Actor.Has(read) {
		return a.Refuse("already-read")
	}
	if members(a.Actor.Tags, hasRead) != nil && !a.Author.GM {
		a.Flag(game.Claimed)
		a.Prompt("another-situation")
	}
	succeeded, err := rollWithOptions(a)
	if succeeded {
		a.AddTag(a.Actor, informed)
		a.AddTag(a.Actor, read)
	}
	return err
}

func manipulate(a act) error {
	if a.Has(morale) {
		return a.nerves().reassure()
	}
	outcome, ok := a.rollStat()
	if ok {
		a.Say("said-" + outcome)
	}
	return nil
}

func assignTask(a act) error {
	if err := a.fitTarget("not-a-squad", game.Squad, game.NPC); err != nil {
		return err
	}
	outcome, ok := a.roll(experience, a.ValueTerm(a.Target, experience))
	if !ok {
		return nil
	}
	c := keeping(a.offerAgainst(a.Target, "task", a.picks(outcome)), func(id string) bool {
		return (id != morale || a.Target.Values[morale] > 0) && (id != supplies || a.Target.Values[supplies] >= 0)
	})
	if _, arms, known := a.armoury().danger(); known && c.Picks > 0 {
		c = counting(c, harm, a.Term(arms.term("losses", a.Line("sum-harm", "who", a.Target.Name), a.Target)))
	}
	return a.ask(c)
}

func taskChosen(a act, squad *game.Actor, c game.Choice) error {
	switch c.Chosen[0] {
	case morale:
		return a.nerves().shake(squad, 1)
	case supplies:
		a.Change(squad, supplies, -1)
	case "losses":
		// Experience stands in for armour here.
		losses := blow{To: squad.Name}
		losses.Harm = a.gunnery().harmTerm("losses", experience, squad, -squad.Values[experience], false)
		if enemyHarm, known := c.Numbers[harm]; known {
			losses.Harm += enemyHarm
			return a.wounds().land([]blow{losses})
		}
		return a.wounds().askHarm([]blow{losses})
	}
	return nil
}
