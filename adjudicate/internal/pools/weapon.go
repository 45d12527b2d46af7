package pools

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// An item with dice and neither tag, such as a rifle with a bayonet, serves both ways.
func isRanged(item game.Item) bool { return item.Has("ranged") || hasBareProfile(item) }

func isMelee(item game.Item) bool { return item.Has("melee") || hasBareProfile(item) }

func hasBareProfile(item game.Item) bool {
	return item.Values["hit"] > 0 && !item.Has("ranged") && !item.Has("melee") && !isGrenade(item)
}

func isWeapon(item game.Item) bool { return isRanged(item) || isMelee(item) }

func isGrenade(item game.Item) bool { return item.Has("grenade") }

func isArmor(item game.Item) bool {
	return item.Has("armor") || item.Values[saveRanged] > 0 || item.Values[saveMelee] > 0
}

func isBroken(who *game.Actor, item game.Item) bool { return who.Has(broken + item.Name) }

// usable lists the actor's unbroken items of a sort, each once.
func (p play) usable(who *game.Actor, sort func(game.Item) bool) []game.Item {
	var items []game.Item
	for i, item := range p.Cast.Carried(who) {
		if sort(item) && !isBroken(who, item) && slices.Index(who.Items, item.Name) == i {
			items = append(items, item)
		}
	}
	return items
}

// namedWeapon returns the weapon that the tag names, or nil if it names none.
func (p play) namedWeapon(sort func(game.Item) bool) (*game.Item, error) {
	switch weapon := p.Clause("weapon").Item; {
	case weapon == nil:
		return nil, nil
	case !sort(*weapon):
		return nil, p.Refuse("wrong-weapon", "item", weapon.Name, "move", p.Move.Label())
	case isBroken(p.Actor, *weapon):
		return nil, p.Refuse("broken-item", "item", weapon.Name)
	case p.Actor.Has(blinded):
		return nil, p.barredBy(blinded)
	default:
		return weapon, nil
	}
}

// weapon returns the weapon that the tag names, or else the only one that would do.
func (p play) weapon(sort func(game.Item) bool) (*game.Item, error) {
	if named, err := p.namedWeapon(sort); named != nil || err != nil {
		return named, err
	}
	switch choices := p.usable(p.Actor, sort); len(choices) {
	case 0:
		return nil, p.Refuse("no-weapon", "move", p.Move.Label())
	case 1:
		p.DoubtWeapon(msg.Raw(choices[0].Name))
		return &choices[0], nil
	}
	return nil, p.Words().Missing("weapon")
}

// A means is a way to attack.
type means struct {
	weapon *game.Item // nil for bare hands
	shot   bool
	// inMelee is true of every blow, and of a shot at arm's length.
	inMelee bool
}

// count turns a term into its worth. It is Act.Term for the attack that is
// made, and faceValue for those that are only weighed.
type count func(game.Term) int

func faceValue(t game.Term) int { return t.Value }

// attackPool is the attacker's dice, before modifiers and manoeuvres.
func (p play) attackPool(by *game.Actor, m means, count count) pool {
	dice, need := p.Line("sum-dice"), p.Line("sum-hit")
	own := game.Term{ID: "hit", Label: msg.Raw(by.Name), Sum: need, Value: by.Values["hit"]}
	attack := pool{count: count(game.Term{ID: "dice", Label: own.Label, Sum: dice, Value: by.Values["dice"]})}
	if m.weapon != nil {
		attack.count += count(game.Term{ID: "weapon", Label: msg.Raw(m.weapon.Name), Sum: dice, Value: m.weapon.Values["dice"]})
		if hit := m.weapon.Values["hit"]; m.inMelee && hit > 0 {
			own.Label, own.Value = msg.Raw(m.weapon.Name), hit
		}
	}
	if by.Has(inspired) {
		attack.count += count(game.Term{ID: inspired, Label: p.Book.TagLabel(inspired), Sum: dice, Value: p.Book.Number("inspired-dice"), Default: true})
	}
	attack.need = count(threshold(own))
	if m.shot && m.inMelee {
		attack.need += count(game.Term{ID: "in-melee", Label: p.Line("term-in-melee"), Sum: need, Value: 1})
	}
	return attack
}

// waysToAttack lists the actor's blows, bare hands first, and shots.
func (p play) waysToAttack(by *game.Actor, inMelee bool) (blows, shots []means) {
	blows = []means{{inMelee: true}}
	for _, weapon := range p.usable(by, func(item game.Item) bool { return isWeapon(item) && !by.Has(blinded) }) {
		if isMelee(weapon) {
			blows = append(blows, means{weapon: &weapon, inMelee: true})
		}
		if isRanged(weapon) {
			shots = append(shots, means{weapon: &weapon, shot: true, inMelee: inMelee})
		}
	}
	return blows, shots
}

// bestMeans picks the target's way that hurts the actor most on average, the first of equals.
func (p play) bestMeans(ways []means) means {
	best, most := means{}, -1.0
	for _, m := range ways {
		attack := p.attackPool(p.Target, m, faceValue)
		attack.count = min(max(attack.count, 0), mostDice)
		if mean := p.defenceOf(p.Actor, p.Target, m, attack.count, faceValue).damageDist(attack).Mean(); mean > most+1e-9 {
			best, most = m, mean
		}
	}
	return best
}
