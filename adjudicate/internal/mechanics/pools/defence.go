package pools

import (
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const (
	saveRanged, saveMelee = "save-ranged", "save-melee"
	cover, coverSave      = "cover", "cover-save"
	parried               = "parry"
	exposed               = "exposed"
)

// A defence is all that stands between hits and wounds.
type defence struct {
	armor, cover pool
	parry        int
	doubled      bool
	immune       bool
}

func (d defence) damage(hits, saves int) int {
	wounds := max(hits-saves-d.parry, 0)
	switch {
	case d.immune:
		return 0
	case d.doubled:
		return 2 * wounds
	}
	return wounds
}

func (d defence) savesDist() dice.Dist {
	return d.armor.dist().Combine(d.cover.dist(), func(a, b int) int { return a + b })
}

func (d defence) damageDist(attack pool) dice.Dist {
	return attack.dist().Combine(d.savesDist(), d.damage)
}

// guard works out what stands between a target and an attack.
type guard struct{ play }

func (p play) guard() guard { return guard{p} }

func (g guard) defenceOf(who, attacker *game.Actor, m means, attackDice int, count count) defence {
	if who.Has("absolute-armor") && attacker.Values["rank"] <= who.Values["rank"] {
		return defence{immune: true}
	}
	var d defence
	count = count.of(who)
	save := saveRanged
	if m.inMelee && (!m.shot || g.Book.Setting("shot-in-melee-save") == "melee") {
		save = saveMelee
	}
	worn, armored := g.armorOf(who, save)
	if worn.Value > 0 {
		if need := count(threshold(worn)); need > 0 {
			d.armor = pool{attackDice, need}
		}
	}
	d.doubled = who.Has(exposed) && !armored
	d.cover = g.coverOf(who, count)
	if n := who.Values[parried]; n > 0 {
		d.parry = max(count(game.Term{ID: parried, Label: g.Book.ValueLabel(who.Kind, parried), Sum: g.Line("sum-saves"), Value: n}), 0)
	}
	return d
}

// armorOf returns the best save that counts now, 0 if none does, and whether
// the actor has any armour at all. A sheet's own saves are hide or plating.
func (g guard) armorOf(who *game.Actor, save string) (best game.Term, armored bool) {
	best = game.Term{ID: "armor", Sum: g.Line("sum-armor")}
	pieces := g.armoury().usable(who, isArmor)
	if own := (game.Item{Name: who.Name, Values: who.Values}); isArmor(own) {
		pieces = append(pieces, own)
	}
	for _, piece := range pieces {
		holds := !who.Has(exposed) || piece.Has("power") || piece.Has("terminator")
		if need := piece.Values[save]; holds && need > 0 && (best.Value == 0 || need < best.Value) {
			best.Label, best.Value = msg.Raw(piece.Name), need
		}
	}
	return best, len(pieces) > 0
}

// coverOf takes the target's cover from the tag, or else from the sheet.
func (g guard) coverOf(who *game.Actor, count count) pool {
	dice, need := who.Values[cover], who.Values[coverSave]
	if who == g.Target {
		if g.Has(coverSave) {
			dice = max(dice, 1)
		}
		dice, need = g.Number(cover, dice), g.Number(coverSave, need)
	}
	if dice <= 0 {
		return pool{}
	}
	sum, save := g.Line("sum-cover"), g.Book.ValueLabel(who.Kind, coverSave)
	dice = count(game.Term{ID: cover, Label: sum, Sum: sum, Value: dice})
	if dice > 0 && g.gifted(who, fieldExperience) {
		dice += count(game.Term{ID: fieldExperience, Label: g.Book.TagLabel(fieldExperience), Sum: sum, Value: dice})
	}
	saves := game.Term{ID: coverSave, Label: save, Sum: save, Value: need}
	if need == 0 {
		saves.Value, saves.Default = g.Book.Number(coverSave), true
	}
	if need = count(threshold(saves)); need <= 0 {
		return pool{}
	}
	return pool{min(max(dice, 0), mostDice), need}
}

func takeCover(p play) error {
	dice := p.Term(p.clauseTerm(cover, 1))
	p.Set(p.Actor, cover, dice)
	p.Set(p.Actor, coverSave, p.Number(coverSave, 0))
	p.Say("done", "n", p.Actor.Values[cover])
	return nil
}

func leaveCover(p play) error {
	if p.Actor.Values[cover] == 0 {
		return p.Refuse("not-in-cover")
	}
	p.guard().dropCover(p.Actor)
	p.Say("done")
	return nil
}

func (g guard) dropCover(who *game.Actor) {
	g.Set(who, cover, 0)
	g.Set(who, coverSave, 0)
}

func parry(p play) error {
	sort := isMelee
	if p.Has("weapon") || len(p.armoury().usable(p.Actor, isMelee)) == 0 {
		sort = isWeapon
	}
	weapon, err := p.armoury().weapon(sort)
	if err != nil {
		return err
	}
	if err := p.within(p.Book.Number("melee-reach")); err != nil {
		return err
	}
	if p.Used(p.Actor, attacked, rulebook.Turn) || p.Used(p.Actor, parried, rulebook.Turn) {
		return p.Refuse("parry-or-attack")
	}
	guard, err := p.combat().ownPool(means{weapon: weapon, shot: !isMelee(*weapon), inMelee: true}, 0, 1)
	if err != nil {
		return err
	}
	successes := 0
	outcome, ok := p.Decide(p.Odds(chances(guard.dist(), func(n int) string { return passIf(n > 0) })), func() string {
		successes = guard.successes(p.Roll("parry", guard.count, 6))
		p.Ruling.Total = new(successes)
		return passIf(successes > 0)
	})
	if !ok {
		return nil
	}
	successes = max(successes, 1)
	if outcome == success {
		p.Say("guard", "n", successes)
	} else {
		successes = 0
	}
	p.Set(p.Actor, parried, successes)
	p.Use(p.Actor, parried, rulebook.Turn)
	return nil
}
