package pools

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

const attacked = "attack"

// The outcomes of an attack.
const miss, saved, wounded, felled = "miss", "saved", "wounded", "felled"

// An attack is one pool against one defence. Its last fields are set by the roll.
type attack struct {
	victim *game.Actor
	pool
	defence defence

	hits, damage int
	critical     bool
}

func (p play) shoot() error { return p.fire(1) }

func (p play) burst() error { return p.fire(p.number("times")) }

func (p play) melee() error { return p.strike(1) }

func (p play) frenzy() error { return p.strike(p.number("times")) }

// attackByWeapon rules a bare "attack" as the shot or the blow that its weapon makes.
func (p play) attackByWeapon() error {
	m, move := means{inMelee: true}, "melee"
	if p.Has("weapon") || !p.Has("unarmed") && !p.Actor.Has(blinded) && len(p.usable(p.Actor, isWeapon)) > 0 {
		var err error
		if m.weapon, err = p.weapon(isWeapon); err != nil {
			return err
		}
		if isRanged(*m.weapon) && (!isMelee(*m.weapon) || !p.Has("in-melee")) {
			m.shot, m.inMelee, move = true, p.Has("in-melee"), "shoot"
		}
	}
	if made := rulebook.Find(p.Book.Moves, move); made != nil {
		p.Ruling.Move = made.Named()
	}
	return p.fight(m, 1)
}

func (p play) fire(times int) error {
	weapon, err := p.weapon(isRanged)
	if err != nil {
		return err
	}
	if times > 1 && weapon.Has("plasma") {
		return p.Refuse("no-plasma-burst", "item", weapon.Name)
	}
	return p.fight(means{weapon: weapon, shot: true, inMelee: p.Has("in-melee")}, times)
}

func (p play) strike(times int) error {
	weapon, err := p.namedWeapon(isMelee)
	if err != nil {
		return err
	}
	if blades := p.usable(p.Actor, isMelee); weapon == nil && len(blades) > 0 && !p.Has("unarmed") && !p.Actor.Has(blinded) {
		p.Prompt("bare-hands-prompt", "item", blades[0].Name)
	}
	p.DoubtWeapon(p.Line("bare-hands"))
	return p.fight(means{weapon: weapon, inMelee: true}, times)
}

func (p play) fight(m means, times int) error {
	at, err := p.declare(m, 0, times)
	if err != nil {
		return err
	}
	odds := map[string]float64{}
	saves := at.defence.savesDist()
	for _, hits := range at.dist() {
		for _, save := range saves {
			odds[at.outcome(hits.Value, at.defence.damage(hits.Value, save.Value))] += hits.P * save.P
		}
	}
	outcome, ok := p.Decide(p.Odds(odds), func() string {
		p.rollAttack(at, "attack", true)
		p.Ruling.Total = new(at.hits)
		return at.outcome(at.hits, at.damage)
	})
	if !ok {
		return nil
	}
	p.Say("attack-" + outcome)
	at.fit(outcome)
	p.Ruling.Damage = new(at.damage)
	p.land(at)
	if times > 1 {
		p.expose(p.Actor)
	}
	return nil
}

// declare checks the actor's attack on the target, and works out both pools.
func (p play) declare(m means, fewer, times int) (*attack, error) {
	if err := p.needOther(); err != nil {
		return nil, err
	}
	reach := rulebook.MaxNumber
	if m.inMelee {
		reach = p.Book.Number("melee-reach")
	} else if stated := m.weapon.Values["range"]; stated > 0 {
		reach = stated
	}
	if err := p.within(reach); err != nil {
		return nil, err
	}
	if p.Used(p.Actor, parried, rulebook.Turn) {
		return nil, p.Refuse("parry-or-attack")
	}
	dice, err := p.ownPool(m, fewer, times)
	if err != nil {
		return nil, err
	}
	p.Use(p.Actor, attacked, rulebook.Turn)
	return &attack{victim: p.Target, pool: dice, defence: p.defenceOf(p.Target, p.Actor, m, dice.count, p.Term)}, nil
}

// ownPool is the actor's pool, in which the tag's modifiers are dice.
func (p play) ownPool(m means, fewer, times int) (pool, error) {
	dice, sum := p.attackPool(p.Actor, m, p.Term), p.Line("sum-dice")
	first := len(p.Ruling.Terms)
	dice.count += p.ModifierTerms()
	for i := range p.Ruling.Terms[first:] {
		p.Ruling.Terms[first+i].Sum = sum
	}
	if fewer > 0 {
		dice.count += p.Term(game.Term{ID: "aim", Label: p.Move.Label(), Sum: sum, Value: -fewer})
	}
	if times > 1 && dice.count > 0 {
		dice.count += p.Term(game.Term{ID: "all-out", Label: p.Move.Label(), Sum: sum, Value: min(dice.count, mostDice) * (times - 1)})
	}
	p.Ruling.Formula = dice.String()
	return dice, p.checkPool(dice)
}

func (p play) checkPool(dice pool) error {
	switch {
	case dice.count <= 0:
		return p.Refuse("no-dice")
	case dice.count > mostDice:
		return p.Refuse("too-many-dice", "most", mostDice)
	}
	return nil
}

func (at *attack) outcome(hits, damage int) string {
	switch left := at.victim.Values[hp]; {
	case hits == 0:
		return miss
	case damage == 0:
		return saved
	case left > 0 && damage >= left:
		return felled
	}
	return wounded
}

// fit changes the damage as little as will suit an outcome that the GM set.
func (at *attack) fit(outcome string) {
	if outcome == at.outcome(at.hits, at.damage) {
		return
	}
	at.critical = false
	switch left := at.victim.Values[hp]; outcome {
	case miss:
		at.hits, at.damage = 0, 0
	case saved:
		at.damage = 0
	case wounded:
		at.damage = max(min(at.damage, left-1), 1)
	case felled:
		at.damage = max(left, 1)
	}
}

// rollAttack throws the attacker's dice and then, if the attack wounds, armour and cover.
func (p play) rollAttack(at *attack, purpose string, wounds bool) {
	faces := p.Roll(purpose, at.count, 6)
	at.hits = at.successes(faces)
	at.critical = at.hits > 0 && at.count >= p.Book.Number("critical-dice") && slices.Min(faces) == 6
	if !wounds || at.hits == 0 && !p.Book.On("defend-without-hits") {
		return
	}
	armor, cover := at.defence.armor, at.defence.cover
	saves := armor.successes(p.Roll("armor", armor.count, 6)) + cover.successes(p.Roll("cover", cover.count, 6))
	at.damage = at.defence.damage(at.hits, saves)
	if at.hits > 0 {
		p.Say("tally", "hits", at.hits, "stopped", min(saves+at.defence.parry, at.hits))
	}
}

// land carries out a rolled attack.
func (p play) land(at *attack) {
	if at.hits > 0 {
		p.Set(at.victim, parried, 0)
	}
	switch {
	case at.defence.immune && at.hits > 0 && at.damage == 0:
		p.Say("immune", "who", at.victim.Name)
	case at.defence.doubled && at.damage > 0:
		p.Say("doubled", "who", at.victim.Name)
	}
	p.wound(at.victim, at.damage)
	if !at.critical {
		return
	}
	p.Flag("critical")
	p.Say("critical")
	stuns := p.Book.Setting("critical-stuns")
	if stuns == "never" || at.victim.Has(down) || at.defence.immune {
		return
	}
	if stuns == "gm" {
		if chosen, _ := p.Choose(p.Offer("critical", 1)); len(chosen) == 0 {
			return
		}
	}
	p.inflict(at.victim, stunned)
}

func (p play) expose(who *game.Actor) {
	if p.AddTag(who, exposed) {
		p.Say("exposed", "who", who.Name)
	}
}
