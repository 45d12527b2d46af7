package pools

import (
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// distance checks the stated distance against the move's range, and returns it as the GM corrected it.
func distance(p play) (int, error) {
	term := p.clauseTerm("distance", 0)
	term.Label, term.Sum = p.Line("sum-distance"), p.Line("sum-distance")
	metres := p.Term(term)
	if limit := p.number("range"); metres > limit {
		return 0, p.Refuse("out-of-range", "distance", metres, "limit", limit)
	}
	p.Ruling.Against = &metres
	return metres, nil
}

// decideReach rules a throw or a dash, which field experience spares the roll.
func decideReach(p play, reaches func(metres int) bool) (string, bool) {
	if p.gifted(p.Actor, fieldExperience) {
		return p.decideCertain(fieldExperience)
	}
	return p.decideSum(sum{min(max(p.number("dice"), 1), mostDice), 6, p.ModifierTerms()}, func(total int) string {
		return passIf(reaches(total))
	})
}

func charge(p play) error {
	if err := p.needOther(); err != nil {
		return err
	}
	distance, err := distance(p)
	if err != nil {
		return err
	}
	outcome, ok := decideReach(p, func(metres int) bool { return metres >= distance })
	p.guard().dropCover(p.Actor)
	if outcome == success {
		p.Use(p.Actor, closedWith+p.Target.Name, rulebook.Turn)
	}
	switch {
	case !ok:
	case outcome == success && p.Has("behind"):
		p.body().inflict(p.Target, stunned)
	case outcome == success:
		p.body().inflict(p.Target, concussed)
	case p.helpless(p.Target):
		p.Say("no-free-attack")
	default:
		if run := p.Ruling.Total; run != nil {
			distance -= *run
		}
		blows, shots := p.armoury().waysToAttack(p.Target, false)
		if distance > p.Book.Number("melee-reach") && len(shots) > 0 {
			blows = nil
		}
		at := freeAttack(p, p.armoury().bestMeans(append(blows, shots...)), 1)
		p.combat().rollAttack(at, "free-attack", true)
		landFree(p, at)
	}
	return nil
}

// freeAttack sets up the target's attack on the actor.
func freeAttack(p play, m means, times int) *attack {
	count := func(t game.Term) int {
		t.ID = "free-" + t.ID
		return p.Term(t)
	}
	dice := p.armoury().attackPool(p.Target, m, count)
	if times > 1 {
		dice.count += count(game.Term{
			ID: "all-out", Label: p.Line("term-frenzy"), Sum: p.Line("sum-dice"), Value: dice.count * (times - 1),
		})
	}
	dice.count = min(max(dice.count, 0), mostDice)
	with := p.Line("bare-hands")
	if m.weapon != nil {
		with = msg.Raw(m.weapon.Name)
	}
	p.Say("free-attack", "weapon", with, "pool", dice.String())
	return &attack{victim: p.Actor, pool: dice, defence: p.guard().defenceOf(p.Actor, p.Target, m, dice.count, count)}
}

func landFree(p play, at *attack) {
	p.Ruling.Damage = new(at.damage)
	if at.damage > 0 {
		p.Ruling.TellOf(p.Actor.Name, p.Line("takes-damage", "n", at.damage))
	} else {
		p.Say("free-misses")
	}
	p.combat().land(at)
}

func disengage(p play) error {
	if err := p.needOther(); err != nil {
		return err
	}
	p.guard().dropCover(p.Actor)
	run := sum{2, 6, p.ModifierTerms()}
	var at *attack
	odds, times := map[string]float64{success: 1}, 1
	if p.helpless(p.Target) {
		p.Say("no-free-attack")
	} else {
		blows, shots := p.armoury().waysToAttack(p.Target, true)
		if enemyFrenzies(p) {
			times, shots = p.number("frenzy-times"), nil
		}
		at = freeAttack(p, p.armoury().bestMeans(append(blows, shots...)), times)
		odds = chances(at.defence.damageDist(at.pool), func(damage int) string { return passIf(damage == 0) })
	}
	outcome, ok := p.Decide(p.Odds(odds), func() string {
		if at != nil {
			p.combat().rollAttack(at, "free-attack", true)
		}
		return passIf(at == nil || at.damage == 0)
	})
	if ok && at != nil {
		at.damage = max(at.damage, 1)
		if outcome == success {
			at.damage = 0
		}
		landFree(p, at)
	}
	if times > 1 {
		p.combat().expose(p.Target)
	}
	if outcome == success {
		p.Ruling.Formula, p.Ruling.Total = run.String(), new(max(p.throw("run", run), 0))
		p.Say("ran", "n", *p.Ruling.Total)
	} else {
		p.Say("held")
	}
	return nil
}

func enemyFrenzies(p play) bool {
	if p.Has("enemy-frenzy") {
		return true
	}
	chosen, _ := p.Choose(p.Offer("free-attack", 1))
	return len(chosen) > 0
}

func grenade(p play) error {
	grenade, err := grenadeInHand(p)
	if err != nil {
		return err
	}
	if err := p.needOther(); err != nil {
		return err
	}
	distance, err := distance(p)
	if err != nil {
		return err
	}
	outcome, _ := decideReach(p, func(metres int) bool {
		if p.Book.Setting("grenade-lands") == "near" {
			return max(metres-distance, distance-metres) <= p.number("near")
		}
		return metres >= distance
	})
	p.Give(p.Actor, grenade.Name, -1)
	if outcome != success {
		return nil
	}
	condition := concussed
	if grenade.Has("photon") {
		condition = blinded
	}
	p.body().inflict(p.Target, condition)
	for _, other := range p.All("also") {
		p.body().inflict(other.Actor, condition)
	}
	return nil
}

// grenadeInHand takes "a grenade" to mean an ordinary one, if the actor has any.
// Few sheets count grenades, so a throw with none listed is left to the GM to cancel.
func grenadeInHand(p play) (*game.Item, error) {
	if !p.Has("weapon") && len(p.armoury().usable(p.Actor, isGrenade)) == 0 {
		p.Doubt("no-grenade", p.Line("no-grenade"), nil)
		return &game.Item{}, nil
	}
	ordinary := func(item game.Item) bool { return isGrenade(item) && !item.Has("photon") }
	if !p.Has("weapon") && len(p.armoury().usable(p.Actor, ordinary)) > 0 {
		return p.armoury().weapon(ordinary)
	}
	return p.armoury().weapon(isGrenade)
}
