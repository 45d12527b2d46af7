package tau

import (
	"slices"

	"arbiter/internal/game"
)

// woundSquad lets the commander trade morale for lives when the harm is grave.
func (w wounds) woundSquad(squad *game.Actor, b blow, answers []blow) error {
	had, s := squad.Values[hp], w.Squads
	if had < s.HoldAt || had-b.Harm > s.HoldAt || squad.Values[morale] < s.HoldPrice {
		return w.thinOut(squad, b.Harm, false, answers)
	}
	c := under("take-harm", carrying(w.offerTo(squad, "hold"), append([]blow{b}, answers...)))
	c.Prompt = c.Prompt.Fill("left", max(had-b.Harm, 0))
	if had-b.Harm < s.HoldAt || w.Book.Setting("hold-price") == "instead" {
		return w.ask(c)
	}
	// Paying would save nobody, so the harm does not wait for an answer.
	c.Optional = true
	chosen, _ := w.Choose(c)
	return w.thinOut(squad, b.Harm, slices.Contains(chosen, morale), answers)
}

func (w wounds) holdChosen(squad *game.Actor, c game.Choice) error {
	blows := blowsOf(c)
	if len(blows) == 0 || gone(squad) {
		return nil
	}
	return w.thinOut(squad, blows[0].Harm, c.Chosen[0] != bear, blows[1:])
}

// thinOut takes a squad's hits with the morale that goes with them, and then lands its answers.
func (w wounds) thinOut(squad *game.Actor, hits int, held bool, answers []blow) error {
	had := squad.Values[hp]
	if held {
		hits = min(hits, max(had-w.Squads.HoldAt, 0))
	}
	w.Change(squad, hp, -hits)
	left, fright := squad.Values[hp], 0
	w.sayStep("squad", squad, left)
	for _, step := range w.Squads.Losses {
		if left <= step.Left && step.Left < had && !slices.ContainsFunc(step.Unless, squad.Has) {
			fright++
		}
	}
	if held && w.Book.Setting("hold-price") == "instead" {
		fright = 0
	}
	if held {
		fright += w.Squads.HoldPrice
	}
	if left <= 0 {
		w.AddTag(squad, destroyed)
	}
	if err := w.nerves().shake(squad, fright); err != nil {
		return err
	}
	for _, who := range w.characters() {
		if held && (who.Has(keyOf(inSquad, squad.Name)) || w.serves(who, squad)) {
			if err := w.nerves().shake(who, w.Squads.HoldPrice); err != nil {
				return err
			}
		}
	}
	return w.land(answers)
}

// serves reports whether the tag has a character fighting together with the squad.
func (w wounds) serves(who, squad *game.Actor) bool {
	if w.Actor == nil {
		return false
	}
	party := w.party(w.Actor)
	return slices.Contains(party, who) && slices.Contains(party, squad)
}

var routs = []string{"fleeing", "yielding", "raging", "withdrawn"}

func (w wounds) shakeSquad(squad *game.Actor, points int) error {
	before := w.sizes().sizeOf(squad)
	if w.Change(squad, morale, -points) == 0 || squad.Has(destroyed) {
		return nil
	}
	if now := w.sizes().sizeOf(squad); now < before {
		w.Say("shrinks", "who", squad.Name, "size", now)
	}
	if squad.Values[morale] > 0 {
		return nil
	}
	w.Say("breaks", "who", squad.Name)
	return w.ask(under("lose-morale", w.offerTo(squad, "rout")))
}
