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

func shoot(p play) error { return fire(p, 1) }

func burst(p play) error { return fire(p, p.number("times")) }

func melee(p play) error { return strike(p, 1) }

func frenzy(p play) error { return strike(p, p.number("times")) }

// attackByWeapon rules a bare "attack" as the shot or the blow that its weapon makes.
func attackByWeapon(p play) error {
	m, move := means{inMelee: true}, "melee"
	if p.Has("weapon") || !p.Has("unarmed") && !p.Actor.Has(blinded) && len(p.armoury().usable(p.Actor, isWeapon)) > 0 {
		var err error
		if m.weapon, err = p.armoury().weapon(isWeapon); err != nil {
			return err
		}
		if locked := p.combat().atArmsLength(); isRanged(*m.weapon) && (!isMelee(*m.weapon) || !locked) {
			m.shot, m.inMelee, move = true, locked, "shoot"
		}
	}
	if made := rulebook.Find(p.Book.Moves, move); made != nil {
		p.Ruling.Move = made.Named()
	}
	return fight(p, m, 1)
}

func fire(p play, times int) error {
	weapon, err := p.armoury().weapon(isRanged)
	if err != nil {
		return err
	}
	if times > 1 && weapon.Has("plasma") {
		return p.Refuse("no-plasma-burst", "item", weapon.Name)
	}
	return fight(p, means{weapon: weapon, shot: true, inMelee: p.combat().atArmsLength()}, times)
}

func strike(p play, times int) error {
	weapon, err := p.armoury().namedWeapon(isMelee)
	if err != nil {
		return err
	}
	blades := p.armoury().usable(p.Actor, isMelee)
	if weapon == nil && len(blades) > 0 && !p.Has("unarmed") && !p.Actor.Has(blinded) {
		p.Prompt("bare-hands-prompt", "item", blades[0].Name)
	}
	p.DoubtWeapon(p.Line("bare-hands"))
	return fight(p, means{weapon: weapon, inMelee: true}, times)
}

func fight(p play, m means, times int) error {
	at, err := p.combat().declare(m, 0, times)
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
		p.combat().rollAttack(at, "attack", true)
		p.Ruling.Total = new(at.hits)
		return at.outcome(at.hits, at.damage)
	})
	if !ok {
		return nil
	}
	p.Say("attack-" + outcome)
	at.fit(outcome)
	p.Ruling.Damage = new(at.damage)
	p.combat().land(at)
	if times > 1 {
		p.combat().expose(p.Actor)
	}
	return nil
}

// combat carries an attack from its declaration to its damage.
type combat struct{ play }

func (p play) combat() combat { return combat{p} }

// closedWith opens the mark that a charge leaves for the turn, before the name of its target.
const closedWith = "closed:"

// atArmsLength reports whether the actor and the target are in melee: the tag says so, or one has just charged the other.
func (c combat) atArmsLength() bool {
	if c.Has("in-melee") || c.Target == nil {
		return c.Has("in-melee")
	}
	charged := c.Used(c.Actor, closedWith+c.Target.Name, rulebook.Turn) || c.Used(c.Target, closedWith+c.Actor.Name, rulebook.Turn)
	return charged && c.within(c.Book.Number("melee-reach")) == nil
}

// declare checks the actor's attack on the target, and works out both pools.
func (c combat) declare(m means, fewer, times int) (*attack, error) {
	if err := c.needOther(); err != nil {
		return nil, err
	}
	reach := rulebook.MaxNumber
	if m.inMelee {
		reach = c.Book.Number("melee-reach")
	} else if stated := m.weapon.Values["range"]; stated > 0 {
		reach = stated
	}
	if err := c.within(reach); err != nil {
		return nil, err
	}
	if !m.inMelee && c.Has("distance") && c.within(c.Book.Number("melee-reach")) == nil {
		c.Prompt("close-shot-prompt", "distance", c.Number("distance", 0))
	}
	if c.Used(c.Actor, parried, rulebook.Turn) {
		return nil, c.Refuse("parry-or-attack")
	}
	dice, err := c.ownPool(m, fewer, times)
	if err != nil {
		return nil, err
	}
	c.Use(c.Actor, attacked, rulebook.Turn)
	return &attack{victim: c.Target, pool: dice, defence: c.guard().defenceOf(c.Target, c.Actor, m, dice.count, c.Term)}, nil
}

// ownPool is the actor's pool, in which the tag's modifiers are dice.
func (c combat) ownPool(m means, fewer, times int) (pool, error) {
	dice, sum := c.armoury().attackPool(c.Actor, m, c.Term), c.Line("sum-dice")
	first := len(c.Ruling.Terms)
	dice.count += c.ModifierTerms()
	for i := range c.Ruling.Terms[first:] {
		c.Ruling.Terms[first+i].Sum = sum
	}
	if fewer > 0 {
		dice.count += c.Term(game.Term{ID: "aim", Label: c.Move.Label(), Sum: sum, Value: -fewer})
	}
	if times > 1 && dice.count > 0 {
		dice.count += c.Term(game.Term{ID: "all-out", Label: c.Move.Label(), Sum: sum, Value: min(dice.count, mostDice) * (times - 1)})
	}
	c.Ruling.Formula = dice.String()
	return dice, c.checkPool(dice)
}

func (c combat) checkPool(dice pool) error {
	switch {
	case dice.count <= 0:
		return c.Refuse("no-dice")
	case dice.count > mostDice:
		return c.Refuse("too-many-dice", "most", mostDice)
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
	left := at.victim.Values[hp]
	switch outcome {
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
func (c combat) rollAttack(at *attack, purpose string, wounds bool) {
	faces := c.Roll(purpose, at.count, 6)
	at.hits = at.successes(faces)
	at.critical = at.hits > 0 && at.count >= c.Book.Number("critical-dice") && slices.Min(faces) == 6
	if !wounds || at.hits == 0 && !c.Book.On("defend-without-hits") {
		return
	}
	armor, cover := at.defence.armor, at.defence.cover
	saves := armor.successes(c.Roll("armor", armor.count, 6)) + cover.successes(c.Roll("cover", cover.count, 6))
	at.damage = at.defence.damage(at.hits, saves)
}

// land carries out a rolled attack.
func (c combat) land(at *attack) {
	if at.hits > 0 {
		c.Set(at.victim, parried, 0)
	}
	switch {
	case at.defence.immune && at.hits > 0 && at.damage == 0:
		c.Ruling.TellOf(at.victim.Name, c.Line("immune", "who", at.victim.Name))
	case at.defence.doubled && at.damage > 0:
		c.Ruling.TellOf(at.victim.Name, c.Line("doubled", "who", at.victim.Name))
	}
	c.body().wound(at.victim, at.damage)
	if !at.critical {
		return
	}
	c.Flag("critical")
	c.Say("critical")
	stuns := c.Book.Setting("critical-stuns")
	if stuns == "never" || at.victim.Has(down) || at.defence.immune {
		return
	}
	if stuns == "gm" {
		if chosen, _ := c.Choose(c.Offer("critical", 1)); len(chosen) == 0 {
			return
		}
	}
	c.body().inflict(at.victim, stunned)
}

func (c combat) expose(who *game.Actor) {
	if c.AddTag(who, exposed) {
		c.Say("exposed", "who", who.Name)
	}
}
