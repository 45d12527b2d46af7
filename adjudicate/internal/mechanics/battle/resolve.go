package battle

import (
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/adjudicate/internal/reading/order"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Resolve answers a round that holds only declarations of orders. It returns no
// battle if nobody has given any, and the GM has decided nothing. It fails only
// when scripted dice do not fit.
func (r *Rules) Resolve(round game.Round) (*game.Battle, []game.Problem, error) {
	if len(round.Declarations) == 0 && round.Battle.IsZero() {
		return nil, nil, nil
	}
	f, lines := r.muster(round)
	if len(f.Units) == 0 {
		return nil, noUnits(round.Declarations), nil
	}
	cups := newCups(f, round.Dice)
	b := play(f, vicinityOf(f), cups.roll)
	overruled := b.overrule(round.Battle.Results)
	chance := round.Dice.Cup("battle", false)
	after := b.befall(chance.Roll("event", 1, battlefield.EventDie)[0], func(sides int) int {
		return chance.Roll("side", 1, sides)[0]
	}, round.Battle.Events)

	battle := b.report(after)
	battle.Lines, battle.Effects = lines, b.effects(after)
	if !round.Battle.Closed {
		battle.Awaited = awaited(f, round.Declarations)
	}
	for i, u := range b.active {
		battle.Units[i].Overruled = slices.Contains(overruled, u)
		for _, roll := range cups[u.ID].Rolls() {
			battle.Units[i].Rolls = append(battle.Units[i].Rolls, roll.Label)
			battle.Rolls = append(battle.Rolls, roll)
		}
		if err := cups[u.ID].Err(); err != nil {
			return nil, nil, err
		}
	}
	battle.Rolls = append(battle.Rolls, chance.Rolls()...)
	return battle, f.Problems, chance.Err()
}

// Field returns the units and the map as they stand, with no round played.
func (r *Rules) Field(state game.State) *game.Battle {
	f := battlefield.NewField(r.Section, state)
	return newFight(f).report(aftermath{})
}

// muster reads a round's orders and plans them.
func (r *Rules) muster(round game.Round) (*battlefield.Field, []game.OrderLine) {
	f := battlefield.NewField(r.Section, round.State)
	read, problems := order.Read(r.vocabulary, f, round.Declarations, round.Battle.Rewordings)
	f.Problems = append(f.Problems, problems...)
	lines := giveOrders(f, read)
	planner{f}.makePlans()
	return f, lines
}

func noUnits(declarations []game.Declaration) []game.Problem {
	var problems []game.Problem
	for _, d := range declarations {
		problems = append(problems, game.Problem{
			Code: "unknown-unit", Source: d.Source, Post: d.Post, Private: d.Private, Message: msg.T("wargame.no-units"),
		})
	}
	return problems
}

// cups hold each unit's dice.
type cups []*dice.Cup

func newCups(f *battlefield.Field, table *dice.Table) cups {
	c := make(cups, len(f.Units))
	for i, u := range f.Units {
		source := u.Source()
		if u.Hidden { // the private key lasts the whole episode
			source += ".r" + strconv.Itoa(f.State.Scene.Values[battlefield.RoundKey]+1)
		}
		c[i] = table.Cup(source, u.Hidden)
	}
	return c
}

func (c cups) roll(u *battlefield.Unit, purpose string) int {
	faces := c[u.ID].Roll(purpose, 2, 6)
	return faces[0] + faces[1]
}

// overrule puts the GM's results in place of the rules', and returns the units changed.
func (b *fight) overrule(calls map[string]game.UnitCall) []*force {
	var changed []*force
	for _, name := range rulebook.SortedKeys(calls) {
		call, to := calls[name], b.Grid.Cell(calls[name].Sector)
		var flaw msg.Text
		switch given := b.Unit(name); {
		case given == nil || given.Strength == 0:
			flaw = msg.T("wargame.no-such-unit", "name", name)
		case call.Sector != "" && to == battlefield.Nowhere:
			flaw = msg.T("wargame.no-such-sector", "sector", call.Sector)
		case call.Loss != nil && (*call.Loss < 0 || *call.Loss > given.Strength):
			flaw = msg.T("wargame.out-of-bounds", "value", *call.Loss, "low", 0, "high", given.Strength)
		case call.Morale != nil && *call.Morale < 0:
			flaw = msg.T("wargame.below-zero")
		default:
			b.force(given).obey(call, to)
			changed = append(changed, b.force(given))
			continue
		}
		b.Problems = append(b.Problems, game.Problem{
			Code: game.BadCall, Private: true, Message: msg.T("wargame.bad-result", "unit", name, "what", flaw),
		})
	}
	return changed
}

func (u *force) obey(call game.UnitCall, to battlefield.Cell) {
	if call.Loss != nil {
		u.note("gm-loss", battlefield.Nowhere, "was", u.Strength-u.left, "now", *call.Loss)
		u.left = u.Strength - *call.Loss
	}
	if call.Morale != nil {
		u.note("gm-morale", battlefield.Nowhere, "was", u.spirit, "now", *call.Morale)
		u.spirit = *call.Morale
	}
	if to != battlefield.Nowhere && to != u.at {
		placed := []string{"took", "repulsed", "blocked", "held", "under-way", "driven-out", "dug-in"}
		u.notes = slices.DeleteFunc(u.notes, func(n note) bool { return slices.Contains(placed, n.key) })
		u.note("gm-sector", to)
		u.at, u.trenches = to, 0
		if to == u.Start {
			u.trenches = u.DugIn
		}
	}
	if call.Note != "" {
		u.note("gm-note", battlefield.Nowhere, "note", call.Note)
	}
}
