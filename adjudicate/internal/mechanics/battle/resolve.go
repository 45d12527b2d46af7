package battle

import (
	"strconv"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/adjudicate/internal/reading/order"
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
	chance := round.Dice.Cup("battle", false)
	after := b.befall(chance.Roll("event", 1, battlefield.EventDie)[0], func(sides int) int {
		return chance.Roll("side", 1, sides)[0]
	}, round.Battle.Events)
	b.merge()
	b.noteOrders()
	b.noteCalls()

	battle := b.report(after)
	battle.Lines, battle.Effects = lines, append(b.effects(after), b.standingEffects(round.KeepsOrders)...)
	if !round.Battle.Closed {
		battle.Awaited = awaited(f, round.Declarations)
	}
	for i, u := range b.active {
		battle.Units[i].Overruled = u.Call != game.UnitCall{}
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

// Field returns the units, the map and the standing orders, with no round played.
func (r *Rules) Field(round game.Round) *game.Battle {
	f := battlefield.NewField(r.Section, round.State)
	battle := newFight(f).report(aftermath{})
	battle.Lines = giveOrders(f, standingLines(f, round), round.Battle)
	return battle
}

// muster reads a round's orders and plans them.
func (r *Rules) muster(round game.Round) (*battlefield.Field, []game.OrderLine) {
	f := battlefield.NewField(r.Section, round.State)
	read, problems := order.Read(r.vocabulary(), f, round.Declarations, round.Battle.Rewordings)
	f.Problems = append(f.Problems, problems...)
	lines := giveOrders(f, append(read, standingLines(f, round)...), round.Battle)
	overrule(f, round.Battle)
	makePlans(f)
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
			source += ".r" + strconv.Itoa(f.State.Scene.Values[game.BattleRoundKey]+1)
		}
		c[i] = table.Cup(source, u.Hidden)
	}
	return c
}

func (c cups) roll(u *battlefield.Unit, purpose string) int {
	faces := c[u.ID].Roll(purpose, 2, 6)
	return faces[0] + faces[1]
}
