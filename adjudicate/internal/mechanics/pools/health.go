package pools

import (
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
)

// Conditions.
const (
	down, dead, stable          = "down", "dead", "stable"
	justFell, playingDead       = "just-fell", "playing-dead"
	stunned, blinded, concussed = "stunned", "blinded", "concussed"
	bleeding                    = "bleeding"
)

// clock opens the keys that count the turns spent in a condition.
const clock = "clock:"

// changed follows a change that the GM or a house rule made.
func (p play) changed(who *game.Actor, key string) {
	switch key {
	case hp:
		p.body().checkHealth(who)
	case stress:
		p.psyche().checkMind(who)
	}
}

// body keeps the wounds and afflictions of actors, down to their death.
type body struct{ play }

func (p play) body() body { return body{p} }

func (b body) wound(who *game.Actor, damage int) {
	if damage > 0 {
		b.RemoveTag(who, stable)
		b.Change(who, hp, -damage)
		b.checkHealth(who)
	}
}

func takeDamage(p play) error {
	if p.Actor.Has(dead) {
		return p.barredBy(dead)
	}
	p.Ruling.Damage = new(p.Number("damage", 0))
	p.Ruling.TellOf(p.Actor.Name, p.Line("takes-damage", "n", *p.Ruling.Damage))
	p.body().wound(p.Actor, *p.Ruling.Damage)
	return nil
}

func (b body) checkHealth(who *game.Actor) {
	switch {
	case who.Has(dead):
	case who.Values[hp] > 0:
		if getUp(b.play, who) {
			b.Say("gets-up", "who", who.Name)
		}
	case b.AddTag(who, down):
		b.Set(who, clock+down, 0)
		if !b.Book.On("fall-turn-counts") {
			b.AddTag(who, justFell)
		}
		b.Say("falls", "who", who.Name, "n", b.Book.Number("dying-turns"))
	}
}

func getUp(p play, who *game.Actor) bool {
	p.RemoveTag(who, playingDead)
	p.RemoveTag(who, stable)
	p.Set(who, clock+down, 0)
	return p.RemoveTag(who, down)
}

// afflict gives a condition that passes by itself.
func (b body) afflict(who *game.Actor, tag string) {
	b.Set(who, clock+tag, 0)
	b.AddTagFor(who, tag, b.Book.Number("condition-turns"))
}

// inflict gives a passing condition, and says so in the reply.
func (b body) inflict(who *game.Actor, tag string) {
	b.afflict(who, tag)
	b.Say("is-"+tag, "who", who.Name)
}

func endTurn(p play) {
	for _, who := range p.Everyone() {
		// Dying comes first, so that whoever a drain fells now has all their turns left.
		p.body().tickDying(who)
		for _, drain := range p.Drains {
			if p.body().tick(who, drain.ID, drain.Every) && who.Values[hp] > 0 {
				p.Say("drained", "who", who.Name, "tag", p.Book.TagLabel(drain.ID), "n", drain.Loss)
				p.body().wound(who, drain.Loss)
			}
		}
		for _, tag := range p.Brief {
			untimed := !rules.Timed(who, tag) && p.body().tick(who, tag, p.Book.Number("condition-turns")) && p.RemoveTag(who, tag)
			if (untimed || rules.RunsOut(who, tag)) && !who.Has(dead) {
				p.Say("wears-off", "who", who.Name, "tag", p.Book.TagLabel(tag))
			}
		}
	}
}

// tick counts a turn in a condition, and reports whether that completes so many.
func (b body) tick(who *game.Actor, tag string, turns int) bool {
	if !who.Has(tag) || who.Has(dead) {
		b.Set(who, clock+tag, 0)
		return false
	}
	passed := (who.Values[clock+tag] + 1) % max(turns, 1)
	b.Set(who, clock+tag, passed)
	return passed == 0
}

func (b body) tickDying(who *game.Actor) {
	turns := b.Book.Number("dying-turns")
	switch {
	case who.Has(justFell) || who.Has(stable):
	case b.tick(who, down, turns):
		b.die(who)
		b.Say("dies", "who", who.Name)
	case who.Has(down) && !who.Has(dead):
		b.Say("dying", "who", who.Name, "n", turns-who.Values[clock+down])
	}
}

func (b body) die(who *game.Actor) {
	getUp(b.play, who)
	b.AddTag(who, dead)
}

func newScene(p play) {
	for _, who := range p.Everyone() {
		p.guard().dropCover(who)
		p.Set(who, parried, 0)
		for _, tag := range p.Brief {
			p.RemoveTag(who, tag)
			p.Set(who, clock+tag, 0)
		}
		if who.Has(down) && !who.Has(stable) && !who.Has(dead) {
			p.Prompt("left-dying-prompt", "who", who.Name)
		}
	}
}

func isMedkit(item game.Item) bool { return item.Has("medkit") }

func aid(p play) error {
	if !p.Has("target") {
		p.Target, p.Ruling.Target = p.Actor, p.Actor.Name
	}
	if p.Target != p.Actor {
		if err := p.needOther(); err != nil {
			return err
		}
		if p.Actor.Has(down) {
			return p.barredBy(down)
		}
	}
	kit, err := medkit(p)
	if err != nil {
		return err
	}
	healed := game.Term{ID: "healed", Label: p.Move.Label(), Sum: p.Book.ValueLabel(p.Target.Kind, hp), Of: p.Target.Name, Default: true}
	if p.Target.Has(down) || kit != nil {
		healed.Value = p.Book.Number("aid-hp")
	} else if !p.Target.Has(bleeding) {
		return p.Refuse("needs-no-aid")
	}
	if kit != nil {
		if heal, stated := kit.Values["heal"]; stated {
			healed.Value, healed.Default = heal, false
		}
		p.Give(p.Actor, kit.Name, -1)
	}
	p.Say("done")
	p.RemoveTag(p.Target, bleeding)
	p.Set(p.Target, clock+bleeding, 0)
	p.Change(p.Target, hp, max(p.Term(healed), 0))
	p.body().checkHealth(p.Target)
	if p.Target.Has(down) && p.AddTag(p.Target, stable) {
		p.Say("stabilised")
	}
	return nil
}

// medkit returns the kit that the tag names. The fallen cannot help themselves without one.
func medkit(p play) (*game.Item, error) {
	if kit := p.Clause("item").Item; kit != nil {
		if !isMedkit(*kit) {
			return nil, p.Refuse("wrong-weapon", "item", kit.Name, "move", p.Move.Label())
		}
		return kit, nil
	}
	if !p.Actor.Has(down) {
		return nil, nil
	}
	if kits := p.armoury().usable(p.Actor, isMedkit); len(kits) > 0 {
		return &kits[0], nil
	}
	return nil, p.Refuse("no-medkit")
}
