package tau

import (
	"slices"
	"strconv"

	"arbiter/internal/game"
)

// bear is the option of taking harm as it comes.
const bear = "bear"

// sayStep says the line for a clock's reading, such as "hits-3", if the book has one.
func (a act) sayStep(clock string, who *game.Actor, left int) {
	if key := clock + "-" + strconv.Itoa(left); !a.Book.Texts[key].IsZero() {
		a.Say(key, "who", who.Name)
	}
}

// critical reports whether the harm takes a character into the hits that worsen.
func (a act) critical(who *game.Actor, harm int) bool {
	return who.Values[hp] > a.Harm.Worsening && who.Values[hp]-harm <= a.Harm.Worsening
}

func (a act) woundCharacter(who *game.Actor, b blow, answers []blow) error {
	a.Set(who, lastHarm, b.Harm)
	a.Set(who, lastLoss, 0)
	if b.Harm > 0 && (a.critical(who, b.Harm) || members(who.Tags, debility) != nil) {
		c := keeping(a.offerTo(who, "wound"), func(id string) bool { return !who.Has(keyOf(debility, id)) })
		if len(c.Options) > 1 {
			c.Prompt = c.Prompt.Fill("harm", b.Harm, "left", max(who.Values[hp]-b.Harm, 0))
			return a.askWound(who, under("take-harm", carrying(c, append([]blow{b}, answers...))))
		}
	}
	a.sufferBlow(who, b, b.Harm)
	return a.land(answers)
}

// askWound explains why the choice is still open if the tag asked for a debility already taken.
func (a act) askWound(who *game.Actor, c game.Choice) error {
	var answered bool
	if c.Chosen, answered = a.Choose(c); answered {
		return a.woundChosen(who, c)
	}
	for _, wish := range a.All("choose") {
		if tag, ok := a.Book.FindTag(wish.Text); ok && who.Has(tag) {
			a.Doubt("debility-twice", a.Line("debility-twice", "who", who.Name), nil)
			break
		}
	}
	return nil
}

func (a act) woundChosen(who *game.Actor, c game.Choice) error {
	blows := blowsOf(c)
	if len(blows) == 0 || who.Has(dead) {
		return nil
	}
	hits, stat := blows[0].Harm, c.Chosen[0]
	if stat != bear {
		// Two wounds may be waiting at once, each with the same debilities on offer.
		if !a.AddTag(who, keyOf(debility, stat)) {
			return a.Refuse("debility-twice", "who", who.Name)
		}
		if a.Change(who, stat, -1) == 0 {
			a.AddTag(who, keyOf(floored, stat))
		}
		if hits = 0; a.critical(who, blows[0].Harm) {
			hits = who.Values[hp] - a.Harm.Worsening - 1
		}
	}
	a.sufferBlow(who, blows[0], hits)
	return a.land(blows[1:])
}

// sufferBlow takes the hits that a blow costs in the end.
func (a act) sufferBlow(who *game.Actor, b blow, hits int) {
	lost := a.loseHits(who, hits)
	a.Set(who, lastLoss, lost)
	if who.Has(dead) {
		return
	}
	if from := a.State.Actor(b.From); lost > 0 && !b.Accident && from != nil && from != who && from.Kind == game.Character {
		a.Say("knows-better", "who", who.Name, "other", from.Name)
		a.shiftHx(who, from.Name, lost)
	}
	if b.Harm > 0 {
		a.Prompt("may-roll-harm", "who", who.Name)
	}
}

// loseHits moves a character's clock on, and returns by how much.
func (a act) loseHits(who *game.Actor, hits int) int {
	if hits <= 0 {
		return 0
	}
	if who.Values[hp] <= 0 {
		a.AddTag(who, dead)
		a.Say("dies", "who", who.Name)
		return 0
	}
	lost := -a.Change(who, hp, -hits)
	a.RemoveTag(who, tended)
	a.sayStep("hits", who, who.Values[hp])
	if left := who.Values[hp]; left <= a.Harm.Lasting && left+lost > a.Harm.Lasting {
		a.Prompt("hampered", "who", who.Name)
	}
	if n := a.Harm.doses(who.Values[hp]) - who.Values[stimulants]; n > 0 {
		a.Say("needs-stimulants", "who", who.Name, "doses", n, "penalty", a.penalty("pain"))
	}
	return lost
}

func (a act) woundNPC(who *game.Actor, b blow) {
	a.Change(who, hp, -b.Harm)
	left := who.Values[hp]
	switch {
	case left > a.Harm.NPCDead:
		a.sayStep("npc", who, left)
	case left == a.Harm.NPCDead && !who.Has(agony) && a.lingers(who, b):
		a.AddTag(who, agony)
		a.Say("npc-agony", "who", who.Name)
	default:
		a.RemoveTag(who, agony)
		a.AddTag(who, dead)
		a.sayStep("npc", who, left)
	}
}

// lingers asks whether the GM wants an agony in place of a quick death.
func (a act) lingers(who *game.Actor, b blow) bool {
	if b.Agony {
		return true
	}
	chosen, _ := a.Choose(a.offerTo(who, agony))
	return slices.Contains(chosen, agony)
}
