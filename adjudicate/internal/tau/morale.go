package tau

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

var breakdowns = []string{paralysis, terror, rage}

func (a act) penalty(id string) string { return msg.Signed(a.Bonuses[id]) }

// points is the amount that a tag names, whichever way it is signed.
func (a act) points() int {
	n := a.Number("points", 1)
	return max(n, -n)
}

func (a act) loseMorale() error {
	for _, who := range a.subjects() {
		if err := a.fit(who, "has-no-morale", game.Character, game.Squad); err != nil {
			return err
		}
		if err := a.shake(who, a.points()); err != nil {
			return err
		}
	}
	return nil
}

func (a act) restoreMorale() error {
	for _, who := range a.subjects() {
		if err := a.fit(who, "has-no-morale", game.Character, game.Squad); err != nil {
			return err
		}
		a.hearten(who, a.points())
	}
	return nil
}

// shake takes morale from a squad or a character.
func (a act) shake(who *game.Actor, points int) error {
	switch {
	case points <= 0 || who.Has(mad):
		return nil
	case who.Kind != game.Character:
		return a.shakeSquad(who, points)
	}
	beyond := points > who.Values[morale]
	a.Change(who, morale, -points)
	a.RemoveTag(who, comforted)
	if beyond {
		a.AddTag(who, mad)
		a.Say("goes-mad", "who", who.Name)
		return nil
	}
	left := who.Values[morale]
	a.sayStep(morale, who, left)
	if n := a.Morale.doses(left) - who.Values[stabilisers]; n > 0 {
		a.Say("needs-stabilisers", "who", who.Name, "doses", n, "penalty", a.penalty("fear"))
	}
	if left > 0 {
		return nil
	}
	return a.ask(under("lose-morale", a.offerTo(who, "breakdown")))
}

// breakDown gives the tag that was chosen, unless morale has come back while the choice waited.
func (a act) breakDown(who *game.Actor, tag string) {
	if who.Values[morale] > 0 {
		a.Say("recovered", "who", who.Name)
		return
	}
	a.AddTag(who, tag)
	a.settleResource(who)
}

// hearten gives morale back.
func (a act) hearten(who *game.Actor, points int) {
	if who.Kind != game.Character && who.Kind != game.Squad {
		return
	}
	if gained := a.Change(who, morale, points); gained > 0 {
		a.Say("heartened", "who", who.Name, "points", gained)
	} else {
		a.Say("in-good-heart", "who", who.Name)
	}
	a.tend(who, morale, a.Morale.clock, comforted)
	a.settleClocks(who)
}

// talkRound is help or manipulation that has worked: it restores morale unless
// the fear is too deep for the move, and even then stops it from growing.
func (a act) talkRound() (restored bool) {
	if a.Target.Has(terror) && a.Target.Values[keyOf(hx, a.Actor.Name)] < a.Morale.TerrorHx {
		a.Prompt("distrusts")
	}
	if a.Target.Values[morale] < a.Move.Numbers["reaches"] {
		a.Say("too-deep")
		a.tend(a.Target, morale, a.Morale.clock, comforted)
		return false
	}
	a.hearten(a.Target, a.Move.Numbers[morale])
	return true
}

// comfort is help with the clause "morale".
func (a act) comfort() error {
	if err := a.fitTarget("not-a-character", game.Character); err != nil {
		return err
	}
	outcome, ok := a.rollHx()
	if !ok {
		return nil
	}
	a.Say("morale-" + outcome)
	if outcome != miss {
		a.talkRound()
	}
	return a.shake(a.Actor, a.figure("toll", outcome))
}

// reassure is manipulation with the clause "morale".
func (a act) reassure() error {
	if err := a.fitTarget("not-a-character", game.Character); err != nil {
		return err
	}
	outcome, ok := a.rollStat()
	if !ok {
		return nil
	}
	a.Say("morale-" + outcome)
	if outcome != miss && a.talkRound() {
		a.Prompt("relapse-" + outcome)
	}
	return a.shake(a.Target, a.figure("toll", outcome))
}

// settleClocks drops what no longer applies to someone whose hits or morale have come back.
func (a act) settleClocks(who *game.Actor) {
	hits, heart := who.Values[hp], who.Values[morale]
	a.Set(who, stimulants, min(who.Values[stimulants], a.Harm.doses(hits)))
	a.Set(who, stabilisers, min(who.Values[stabilisers], a.Morale.doses(heart)))
	if hits > a.Harm.Worsening {
		a.RemoveTag(who, tended)
	}
	if heart > a.Morale.Worsening {
		a.RemoveTag(who, comforted)
	}
	if heart > 0 {
		for _, tag := range slices.Concat(breakdowns, routs) {
			a.RemoveTag(who, tag)
		}
	}
}
