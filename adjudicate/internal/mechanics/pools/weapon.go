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

// armoury picks the weapon of an attack, and the dice that it gives.
type armoury struct{ play }

func (p play) armoury() armoury { return armoury{p} }

// usable lists the actor's unbroken items of a sort, each once.
func (a armoury) usable(who *game.Actor, sort func(game.Item) bool) []game.Item {
	var items []game.Item
	for i, item := range a.Cast.Carried(who) {
		if sort(item) && !isBroken(who, item) && slices.Index(who.Items, item.Name) == i {
			items = append(items, item)
		}
	}
	return items
}

// namedWeapon returns the weapon that the tag names, or nil if it names none.
func (a armoury) namedWeapon(sort func(game.Item) bool) (*game.Item, error) {
	switch weapon := a.Clause("weapon").Item; {
	case weapon == nil:
		return nil, nil
	case !sort(*weapon):
		return nil, a.Refuse("wrong-weapon", "item", weapon.Name, "move", a.Move.Label())
	case isBroken(a.Actor, *weapon):
		return nil, a.Refuse("broken-item", "item", weapon.Name)
	case a.Actor.Has(blinded):
		return nil, a.barredBy(blinded)
	default:
		return weapon, nil
	}
}

// weapon returns the weapon that the tag names, or else the only one that would do.
func (a armoury) weapon(sort func(game.Item) bool) (*game.Item, error) {
	if named, err := a.namedWeapon(sort); named != nil || err != nil {
		return named, err
	}
	switch choices := a.usable(a.Actor, sort); len(choices) {
	case 0:
		return nil, a.Refuse("no-weapon", "move", a.Move.Label())
	case 1:
		a.DoubtWeapon(msg.Raw(choices[0].Name))
		return &choices[0], nil
	}
	return nil, a.Words().Missing("weapon")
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

// of marks the terms that it counts as part of someone's defence.
func (c count) of(who *game.Actor) count {
	return func(t game.Term) int {
		t.Of = who.Name
		return c(t)
	}
}

func faceValue(t game.Term) int { return t.Value }

// attackPool is the attacker's dice, before modifiers and manoeuvres.
func (a armoury) attackPool(by *game.Actor, m means, count count) pool {
	dice, need := a.Line("sum-dice"), a.Line("sum-hit")
	own := game.Term{ID: "hit", Label: msg.Raw(by.Name), Sum: need, Value: by.Values["hit"]}
	attack := pool{count: count(game.Term{ID: "dice", Label: own.Label, Sum: dice, Value: by.Values["dice"]})}
	if m.weapon != nil {
		attack.count += count(game.Term{ID: "weapon", Label: msg.Raw(m.weapon.Name), Sum: dice, Value: m.weapon.Values["dice"]})
		if hit := m.weapon.Values["hit"]; m.inMelee && hit > 0 {
			own.Label, own.Value = msg.Raw(m.weapon.Name), hit
		}
	}
	if by.Has(inspired) {
		attack.count += count(game.Term{
			ID: inspired, Label: a.Book.TagLabel(inspired), Sum: dice, Value: a.Book.Number("inspired-dice"), Default: true,
		})
	}
	attack.need = count(threshold(own))
	if m.shot && m.inMelee {
		attack.need += count(game.Term{ID: "in-melee", Label: a.Line("term-in-melee"), Sum: need, Value: 1})
	}
	return attack
}

// waysToAttack lists the actor's blows, bare hands first, and shots.
func (a armoury) waysToAttack(by *game.Actor, inMelee bool) (blows, shots []means) {
	blows = []means{{inMelee: true}}
	for _, weapon := range a.usable(by, func(item game.Item) bool { return isWeapon(item) && !by.Has(blinded) }) {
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
func (a armoury) bestMeans(ways []means) means {
	best, most := means{}, -1.0
	for _, m := range ways {
		attack := a.attackPool(a.Target, m, faceValue)
		attack.count = min(max(attack.count, 0), mostDice)
		if mean := a.guard().defenceOf(a.Actor, a.Target, m, attack.count, faceValue).damageDist(attack).Mean(); mean > most+1e-9 {
			best, most = m, mean
		}
	}
	return best
}
