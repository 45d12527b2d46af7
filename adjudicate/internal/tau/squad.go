package tau

import (
	"slices"

	"arbiter/internal/game"
)

// woundSquad lets the commander trade morale for lives when the harm is grave.
func (a act) woundSquad(squad *game.Actor, b blow, answers []blow) error {
	had, s := squad.Values[hp], a.Squads
	if had < s.HoldAt || had-b.Harm > s.HoldAt || squad.Values[morale] < s.HoldPrice {
		return a.thinOut(squad, b.Harm, false, answers)
	}
	c := under("take-harm", carrying(a.offerTo(squad, "hold"), append([]blow{b}, answers...)))
	c.Prompt = c.Prompt.Fill("left", max(had-b.Harm, 0))
	if had-b.Harm < s.HoldAt || a.Book.Setting("hold-price") == "instead" {
		return a.ask(c)
	}
	// Paying would save nobody, so the harm does not wait for an answer.
	c.Optional = true
	chosen, _ := a.Choose(c)
	return a.thinOut(squad, b.Harm, slices.Contains(chosen, morale), answers)
}

func (a act) holdChosen(squad *game.Actor, c game.Choice) error {
	blows := blowsOf(c)
	if len(blows) == 0 || gone(squad) {
		return nil
	}
	return a.thinOut(squad, blows[0].Harm, c.Chosen[0] != bear, blows[1:])
}

// thinOut takes a squad's hits with the morale that goes with them, and then lands its answers.
func (a act) thinOut(squad *game.Actor, hits int, held bool, answers []blow) error {
	had := squad.Values[hp]
	if held {
		hits = min(hits, max(had-a.Squads.HoldAt, 0))
	}
	a.Change(squad, hp, -hits)
	left, fright := squad.Values[hp], 0
	a.sayStep("squad", squad, left)
	for _, step := range a.Squads.Losses {
		if left <= step.Left && step.Left < had && !slices.ContainsFunc(step.Unless, squad.Has) {
			fright++
		}
	}
	if held && a.Book.Setting("hold-price") == "instead" {
		fright = 0
	}
	if held {
		fright += a.Squads.HoldPrice
	}
	if left <= 0 {
		a.AddTag(squad, destroyed)
	}
	if err := a.shake(squad, fright); err != nil {
		return err
	}
	for _, who := range a.characters() {
		if held && (who.Has(keyOf(inSquad, squad.Name)) || a.serves(who, squad)) {
			if err := a.shake(who, a.Squads.HoldPrice); err != nil {
				return err
			}
		}
	}
	return a.land(answers)
}

// serves reports whether the tag has a character fighting together with the squad.
func (a act) serves(who, squad *game.Actor) bool {
	if a.Actor == nil {
		return false
	}
	party := a.party(a.Actor)
	return slices.Contains(party, who) && slices.Contains(party, squad)
}

var routs = []string{"fleeing", "yielding", "raging", "withdrawn"}

func (a act) shakeSquad(squad *game.Actor, points int) error {
	before := a.sizeOf(squad)
	if a.Change(squad, morale, -points) == 0 || squad.Has(destroyed) {
		return nil
	}
	if now := a.sizeOf(squad); now < before {
		a.Say("shrinks", "who", squad.Name, "size", now)
	}
	if squad.Values[morale] > 0 {
		return nil
	}
	a.Say("breaks", "who", squad.Name)
	return a.ask(under("lose-morale", a.offerTo(squad, "rout")))
}
