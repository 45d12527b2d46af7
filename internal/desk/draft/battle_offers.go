package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// CarryOut says that the condition of an order in a line is met, or takes that back. which counts the line's
// orders with a condition from 1, and may be 0 if there is only one. An order to a part makes its split too.
func CarryOut(number, which int, met bool) Edit {
	return withLine(number, func(calls *game.BattleCalls, line game.OrderLine) error {
		orders := slices.DeleteFunc(slices.Clone(line.Orders), func(o game.Order) bool { return !o.OnOffer() })
		if which == 0 && len(orders) > 1 {
			var list []string
			for i, o := range orders {
				list = append(list, fmt.Sprintf("%d — %s, %s", i+1, o.Unit, o.Condition))
			}
			return msg.Err("fight.which-condition", "number", number, "list", strings.Join(list, "; "))
		}
		if which < 0 || cmp.Or(which, 1) > len(orders) {
			return msg.Err("fight.no-condition", "number", number)
		}
		order := orders[cmp.Or(which, 1)-1]
		calls.SetTrigger(line.Trigger(order), met)
		for _, split := range line.Splits {
			if met && split.Unit == order.Whole {
				calls.SetSplit(line.Address(split.Unit), split.Parts)
			}
		}
		return nil
	})
}

// PartChange is what the GM would have in place of a proposed name and strength. What it leaves out stands.
type PartChange struct {
	Name     string
	Strength *int
}

// SplitUnit makes the split that a line offers, or changes one that is made. unit may be empty if the line splits only one.
func SplitUnit(number int, unit string, changes []PartChange) Edit {
	split := onSplit(number, unit, func(split game.Split) ([]game.Detachment, error) {
		if len(changes) > len(split.Parts) {
			return nil, msg.Err("fight.too-many-parts", "unit", split.Unit, "count", len(split.Parts))
		}
		parts := slices.Clone(split.Parts)
		for i, change := range changes {
			parts[i].Name = cmp.Or(oneLine(change.Name), parts[i].Name)
			parts[i].Strength = *cmp.Or(change.Strength, &parts[i].Strength)
		}
		return parts, nil
	})
	return func(r *round) error {
		if err := split(r); err != nil {
			return err
		}
		// The new names pass the same gate as any sheet's.
		was, _ := r.amendedState()
		now := was.Clone()
		now.Cast = now.Joined(r.draft.Reply.Verdict.Effects())
		return r.check(was, now)
	}
}

// UnsplitUnit takes a split back.
func UnsplitUnit(number int, unit string) Edit {
	return onSplit(number, unit, func(game.Split) ([]game.Detachment, error) { return nil, nil })
}

func onSplit(number int, unit string, partsOf func(game.Split) ([]game.Detachment, error)) Edit {
	return withLine(number, func(calls *game.BattleCalls, line game.OrderLine) error {
		if len(line.Splits) == 0 {
			return msg.Err("fight.no-split", "number", number)
		}
		var names []string
		for _, split := range line.Splits {
			names = append(names, split.Unit)
		}
		meant := unit
		if unit == "" && len(names) == 1 {
			meant = names[0]
		}
		name, err := findOne(meant, names)
		if err != nil {
			return err
		}
		parts, err := partsOf(line.Splits[slices.Index(names, name)])
		if err == nil {
			calls.SetSplit(line.Address(name), parts)
		}
		return err
	})
}
