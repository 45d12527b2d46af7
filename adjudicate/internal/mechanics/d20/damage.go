package d20

import (
	"fmt"

	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func harms(item game.Item) bool { return item.Values["sides"] > 0 || item.Values["damage"] > 0 }

// readDamage returns what a hit rolls, or nil if the attack has no damage.
func (k *attack) readDamage() (*dice.Expr, error) {
	notation := k.Clause("damage").Text
	if notation == "" {
		// A blow with a bow or a rifle's butt does not do what its shot would.
		if k.weapon == nil || !harms(*k.weapon) || k.manner != shot && k.shoots(*k.weapon) && !k.wielded(*k.weapon) {
			return nil, nil
		}
		values := k.weapon.Values
		notation = fmt.Sprint(values["damage"])
		if values["sides"] > 0 {
			notation = rules.Formula(fmt.Sprintf("%dd%d", max(values["dice"], 1), values["sides"]), values["damage"])
		}
	}
	damage, err := dice.Parse(notation)
	if err == nil {
		damage, err = damage.With(func(name string) (int, error) {
			if key, ok := k.Cast.FindValue(k.Actor, name); ok {
				return k.Actor.Values[key], nil
			}
			return 0, msg.Err("dice.no-value", "name", name)
		})
	}
	if err != nil {
		return nil, k.RefuseWith("bad-clause", msg.Explain(err), nil)
	}
	return damage, nil
}

// deal rolls the damage of a hit, and takes it from a target that has hit points.
func (k *attack) deal(damage *dice.Expr, outcome string) error {
	_, tracked := k.Target.Values["hp"]
	if damage == nil {
		if tracked && outcome == hit {
			k.Prompt("no-damage")
		}
		return nil
	}
	k.Ruling.Damage = new(0)
	if outcome != hit {
		return nil
	}
	rolled, err := k.RollExpr("damage", damage)
	if err != nil {
		return err
	}
	t := game.Term{ID: "damage", Label: k.Ruling.Move.Name, Value: rolled.Total, Sum: k.Line("damage"), Claimed: k.Has("damage")}
	t.Of = k.Target.Name
	if k.weapon != nil {
		t.Label = msg.Raw(k.weapon.Name)
	}
	if len(rolled.Throws) > 0 {
		t.Working = damage.String()
	}
	dealt := max(k.Term(t), 0)
	k.Ruling.Damage = &dealt
	k.Ruling.TellOf(k.Target.Name, k.Line("dealt", "damage", dealt))
	if t.Claimed && !k.Author.GM {
		k.Doubt("claimed-damage", k.Line("claimed-damage", "damage", damage.String()), k.Words().Without(k.Clause("damage").Written))
	}
	if !tracked {
		k.Prompt("untracked")
	} else if k.Change(k.Target, "hp", -dealt) != 0 && k.Target.Values["hp"] <= 0 {
		k.Prompt("no-hp")
	}
	return nil
}
