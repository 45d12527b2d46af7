package tau

import (
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// rollAndPick rules a move whose outcomes and options are only words.
func (a act) rollAndPick() error {
	_, err := a.rollWithOptions()
	return err
}

func (a act) rollWithOptions() (succeeded bool, err error) {
	outcome, ok := a.rollStat()
	if !ok {
		return false, nil
	}
	a.promptFor(outcome)
	if len(a.Move.Choices) > 0 {
		err = a.ask(a.Offer(a.Move.Choices[0].ID, a.picks(outcome)))
	}
	return outcome != miss, err
}

// promptFor gives the GM the move's reminder for an outcome, if it has one.
func (a act) promptFor(outcome string) {
	if key := "prompt-" + outcome; !a.Move.Texts[key].IsZero() {
		a.Prompt(key)
	}
}

func (a act) underPressure() error {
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

func (a act) readPerson() error {
	succeeded, err := a.rollWithOptions()
	if succeeded {
		a.AddTag(a.Actor, informed)
	}
	return err
}

// readSituation takes a scene for one situation, unless the tag names another.
func (a act) readSituation() error {
	situation := a.Clause("situation")
	if a.Ruling.Target = situation.Text; situation.Actor != nil {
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
	succeeded, err := a.rollWithOptions()
	if succeeded {
		a.AddTag(a.Actor, informed)
		a.AddTag(a.Actor, read)
	}
	return err
}

func (a act) manipulate() error {
	if a.Has(morale) {
		return a.reassure()
	}
	outcome, ok := a.rollStat()
	if ok {
		a.Say("said-" + outcome)
	}
	return nil
}

func (a act) assignTask() error {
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
	if _, arms, known := a.danger(); known && c.Picks > 0 {
		c = counting(c, harm, a.Term(arms.term("losses", a.Line("sum-harm", "who", a.Target.Name))))
	}
	return a.ask(c)
}

func (a act) taskChosen(squad *game.Actor, c game.Choice) error {
	switch c.Chosen[0] {
	case morale:
		return a.shake(squad, 1)
	case supplies:
		a.Change(squad, supplies, -1)
	case "losses":
		// Experience stands in for armour here.
		losses := blow{To: squad.Name}
		losses.Harm = a.harmTerm("losses", experience, squad, -squad.Values[experience], false)
		if enemyHarm, known := c.Numbers[harm]; known {
			losses.Harm += enemyHarm
			return a.land([]blow{losses})
		}
		return a.askHarm([]blow{losses})
	}
	return nil
}
