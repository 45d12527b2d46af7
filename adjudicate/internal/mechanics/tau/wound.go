package tau

import (
	"slices"
	"strconv"

	"arbiter/internal/game"
)

// bear is the id of the option to take harm in full.
const bear = "bear"

// wounds deals harm that has been reckoned, to characters, NPCs and squads.
type wounds struct{ act }

func (a act) wounds() wounds { return wounds{a} }

// sayStep says the line for a clock's reading, such as "hits-3", if the book has one. It tells how much is left.
func (w wounds) sayStep(clock string, who *game.Actor, left int) {
	if key := clock + "-" + strconv.Itoa(left); !w.Book.Texts[key].IsZero() {
		w.Ruling.TellOf(who.Name, w.Line(key, "who", who.Name))
	}
}

// critical reports whether the harm takes a character into the hits that worsen.
func (w wounds) critical(who *game.Actor, harm int) bool {
	return who.Values[hp] > w.Harm.Worsening && who.Values[hp]-harm <= w.Harm.Worsening
}

func (w wounds) woundCharacter(who *game.Actor, b blow, answers []blow) error {
	w.Set(who, lastHarm, b.Harm)
	w.Set(who, lastLoss, 0)
	if b.Harm > 0 && (w.critical(who, b.Harm) || members(who.Tags, debility) != nil) {
		c := keeping(w.offerTo(who, "wound"), func(id string) bool { return !who.Has(keyOf(debility, id)) })
		if len(c.Options) > 1 {
			c.Prompt = c.Prompt.Fill("harm", b.Harm, "left", max(who.Values[hp]-b.Harm, 0))
			return w.askWound(who, under("take-harm", carrying(c, append([]blow{b}, answers...))))
		}
	}
	w.sufferBlow(who, b, b.Harm)
	return w.land(answers)
}

// askWound explains why the choice is still open if the tag asked for a debility already taken.
func (w wounds) askWound(who *game.Actor, c game.Choice) error {
	var answered bool
	if c.Chosen, answered = w.Choose(c); answered {
		return w.woundChosen(who, c)
	}
	for _, wish := range w.All("choose") {
		if tag, ok := w.Book.FindTag(wish.Text); ok && who.Has(tag) {
			w.Doubt("debility-twice", w.Line("debility-twice", "who", who.Name), nil)
			break
		}
	}
	return nil
}

func (w wounds) woundChosen(who *game.Actor, c game.Choice) error {
	blows := blowsOf(c)
	if len(blows) == 0 || who.Has(dead) {
		return nil
	}
	hits, stat := blows[0].Harm, c.Chosen[0]
	if stat != bear {
		// Two wounds may be waiting at once, each with the same debilities on offer.
		if !w.AddTag(who, keyOf(debility, stat)) {
			return w.Refuse("debility-twice", "who", who.Name)
		}
		if w.Change(who, stat, -1) == 0 {
			w.AddTag(who, keyOf(floored, stat))
		}
		hits = 0
		if w.critical(who, blows[0].Harm) {
			hits = who.Values[hp] - w.Harm.Worsening - 1
		}
	}
	w.sufferBlow(who, blows[0], hits)
	return w.land(blows[1:])
}

// sufferBlow takes the hits that a blow costs in the end.
func (w wounds) sufferBlow(who *game.Actor, b blow, hits int) {
	lost := w.loseHits(who, hits)
	w.Set(who, lastLoss, lost)
	if who.Has(dead) {
		return
	}
	if from := w.State.Actor(b.From); lost > 0 && !b.Accident && from != nil && from != who && from.Kind == game.Character {
		w.Say("knows-better", "who", who.Name, "other", from.Name)
		w.growth().shiftHx(who, from.Name, lost)
	}
	if b.Harm > 0 {
		w.Prompt("may-roll-harm", "who", who.Name)
	}
}

// loseHits moves a character's clock on, and returns by how much.
func (w wounds) loseHits(who *game.Actor, hits int) int {
	if hits <= 0 {
		return 0
	}
	if who.Values[hp] <= 0 {
		w.AddTag(who, dead)
		w.Say("dies", "who", who.Name)
		return 0
	}
	lost := -w.Change(who, hp, -hits)
	w.RemoveTag(who, tended)
	w.sayStep("hits", who, who.Values[hp])
	if left := who.Values[hp]; left <= w.Harm.Lasting && left+lost > w.Harm.Lasting {
		w.Prompt("hampered", "who", who.Name)
	}
	if n := w.Harm.doses(who.Values[hp]) - who.Values[stimulants]; n > 0 {
		w.Say("needs-stimulants", "who", who.Name, "doses", n, "penalty", w.nerves().penalty("pain"))
	}
	return lost
}

func (w wounds) woundNPC(who *game.Actor, b blow) {
	w.Change(who, hp, -b.Harm)
	left := who.Values[hp]
	switch {
	case left > w.Harm.NPCDead:
		w.sayStep("npc", who, min(left, w.Harm.NPCFull-1)) // a tougher NPC has more steps than there are lines
	case left == w.Harm.NPCDead && !who.Has(agony) && w.lingers(who, b):
		w.AddTag(who, agony)
		w.Say("npc-agony", "who", who.Name)
	default:
		w.RemoveTag(who, agony)
		w.AddTag(who, dead)
		w.sayStep("npc", who, left)
	}
}

// lingers asks whether the GM wants an agony in place of a quick death.
func (w wounds) lingers(who *game.Actor, b blow) bool {
	if b.Agony {
		return true
	}
	chosen, _ := w.Choose(w.offerTo(who, agony))
	return slices.Contains(chosen, agony)
}
