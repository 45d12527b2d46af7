package tau

import (
	"arbiter/internal/game"
)

func useStimulant(a act) error { return inject(a, hp, stimulants, a.Harm.clock) }

func useStabiliser(a act) error { return inject(a, morale, stabilisers, a.Morale.clock) }

// inject spends the actor's resource on doses, for themselves or for the target.
func inject(a act, track, taken string, c clock) error {
	who := a.subjects()[0]
	if err := a.fit(who, "not-a-character", game.Character); err != nil {
		return err
	}
	needed := c.doses(who.Values[track]) - who.Values[taken]
	if needed <= 0 {
		return a.Refuse("no-need", "who", who.Name)
	}
	doses := min(max(a.points(), 1), needed)
	if err := a.purse().pay(a.Actor, doses*c.DoseCost); err != nil {
		return err
	}
	a.Change(who, taken, doses)
	if doses < needed {
		a.Say("more-needed", "who", who.Name, "doses", needed-doses)
	} else {
		a.Say("relieved", "who", who.Name)
	}
	return nil
}

// tend stops a clock that would otherwise run down by itself.
func tend(a act, who *game.Actor, track string, c clock, tag string) {
	if who.Kind == game.Character && who.Values[track] <= c.Worsening {
		a.AddTag(who, tag)
	}
}

func heal(a act) error {
	for _, who := range a.subjects() {
		if err := a.fit(who, "has-no-hits", fighters...); err != nil {
			return err
		}
		if a.Has(debility) {
			if err := cure(a, who, a.Clause(debility).Text); err != nil {
				return err
			}
		}
		if a.Has("points") || !a.Has(debility) {
			hits := a.points()
			if who.Kind == game.NPC {
				hits = min(hits, max(max(a.Harm.NPCFull, who.Values[maxHP])-who.Values[hp], 0))
			}
			a.Change(who, hp, hits)
			a.Say("healed", "who", who.Name, "left", who.Values[hp])
		}
		a.RemoveTag(who, agony)
		a.RemoveTag(who, out)
		tend(a, who, hp, a.Harm.clock, tended)
		a.nerves().settleClocks(who)
	}
	return nil
}

func cure(a act, who *game.Actor, stat string) error {
	name := a.Book.TagLabel(keyOf(debility, stat))
	if who.Has(keyOf(incurable, stat)) {
		return a.Refuse(incurable, "who", who.Name, debility, name)
	}
	if !a.RemoveTag(who, keyOf(debility, stat)) {
		return a.Refuse("no-such-debility", "who", who.Name, debility, name)
	}
	if !a.RemoveTag(who, keyOf(floored, stat)) {
		a.Change(who, stat, 1)
	}
	a.Say("cured", "who", who.Name, debility, name)
	return nil
}

func rest(a act) error {
	a.Say("said")
	for _, who := range a.subjects() {
		catchBreath(a, who)
	}
	return nil
}

func catchBreath(a act, who *game.Actor) {
	a.Change(who, ongoing, -a.Set(who, fatigue, 0))
	a.RemoveTag(who, out)
}

// timePasses mends what mends by itself, and worsens what nobody has seen to.
func timePasses(a act) error {
	a.Say("said")
	for _, who := range a.Everyone() {
		if who.Has(agony) && a.Actor == nil && a.Target == nil {
			a.wounds().woundNPC(who, blow{Harm: 1})
		}
	}
	for _, who := range a.subjects() {
		if who.Kind != game.Character || gone(who) {
			continue
		}
		catchBreath(a, who)
		if hits := who.Values[hp]; hits > a.Harm.Lasting {
			a.Set(who, hp, max(hits, a.Harm.Full))
		} else if hits <= a.Harm.Worsening && !who.Has(tended) {
			a.wounds().loseHits(who, 1)
		}
		// A breakdown lasts until someone helps: time alone drives nobody mad.
		if heart := who.Values[morale]; heart > a.Morale.Lasting {
			a.Set(who, morale, max(heart, a.Morale.Full))
		} else if heart > 0 && heart <= a.Morale.Worsening && !who.Has(comforted) && !gone(who) {
			if err := a.nerves().shake(who, 1); err != nil {
				return err
			}
		}
	}
	return nil
}
