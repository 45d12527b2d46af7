package wargame

import (
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// resolve answers a round that holds only declarations of orders. It returns no
// battle if nobody has given any, and the GM has decided nothing. It fails only
// when scripted dice do not fit.
func (r *Rules) resolve(round game.Round) (*game.Battle, []game.Problem, error) {
	if len(round.Declarations) == 0 && round.Battle.IsZero() {
		return nil, nil, nil
	}
	f := r.muster(round)
	if len(f.units) == 0 {
		return nil, noUnits(round.Declarations), nil
	}
	cups := newCups(f, round.Dice)
	b := f.play(cups.roll)
	overruled := b.overrule(round.Battle.Results)
	chance := round.Dice.Cup("battle", false)
	after := b.befall(chance.Roll("event", 1, eventDie)[0], func(sides int) int { return chance.Roll("side", 1, sides)[0] }, round.Battle.Events)

	battle := b.report(after)
	battle.Lines, battle.Effects = f.lines, b.effects(after)
	if !round.Battle.Closed {
		battle.Awaited = f.awaited(round.Declarations)
	}
	for i, u := range b.active {
		battle.Units[i].Overruled = slices.Contains(overruled, u)
		for _, roll := range cups[u.id].Rolls() {
			battle.Units[i].Rolls = append(battle.Units[i].Rolls, roll.Label)
			battle.Rolls = append(battle.Rolls, roll)
		}
		if err := cups[u.id].Err(); err != nil {
			return nil, nil, err
		}
	}
	battle.Rolls = append(battle.Rolls, chance.Rolls()...)
	return battle, f.problems, chance.Err()
}

// Field returns the units and the map as they stand, with no round played.
func (r *Rules) Field(state game.State) *game.Battle {
	f := r.newField(state)
	return f.newFight().report(aftermath{})
}

// muster reads a round's orders and plans them.
func (r *Rules) muster(round game.Round) *field {
	f := r.newField(round.State)
	f.read(round.Declarations, round.Battle.Rewordings)
	f.makePlans()
	return f
}

func noUnits(declarations []game.Declaration) []game.Problem {
	var problems []game.Problem
	for _, d := range declarations {
		problems = append(problems, game.Problem{Code: "unknown-unit", Source: d.Source, Post: d.Post, Private: d.Private, Message: msg.T("wargame.no-units")})
	}
	return problems
}

// cups hold each unit's dice.
type cups []*dice.Cup

func newCups(f *field, table *dice.Table) cups {
	c := make(cups, len(f.units))
	for i, u := range f.units {
		source := u.source()
		if u.hidden { // the private key lasts the whole episode
			source += ".r" + strconv.Itoa(f.state.Scene.Values[roundKey]+1)
		}
		c[i] = table.Cup(source, u.hidden)
	}
	return c
}

func (c cups) roll(u *unit, purpose string) int {
	faces := c[u.id].Roll(purpose, 2, 6)
	return faces[0] + faces[1]
}

// overrule puts the GM's results in place of the rules', and returns the units changed.
func (b *fight) overrule(calls map[string]game.UnitCall) []*force {
	var changed []*force
	for _, name := range rulebook.SortedKeys(calls) {
		call, to := calls[name], b.grid.cell(calls[name].Sector)
		var flaw msg.Text
		switch given := b.unit(name); {
		case given == nil || given.strength == 0:
			flaw = msg.T("wargame.no-such-unit", "name", name)
		case call.Sector != "" && to == nowhere:
			flaw = msg.T("wargame.no-such-sector", "sector", call.Sector)
		case call.Loss != nil && (*call.Loss < 0 || *call.Loss > given.strength):
			flaw = msg.T("wargame.out-of-bounds", "value", *call.Loss, "low", 0, "high", given.strength)
		case call.Morale != nil && *call.Morale < 0:
			flaw = msg.T("wargame.below-zero")
		default:
			b.force(given).obey(call, to)
			changed = append(changed, b.force(given))
			continue
		}
		b.problems = append(b.problems, game.Problem{Code: game.BadCall, Private: true, Message: msg.T("wargame.bad-result", "unit", name, "what", flaw)})
	}
	return changed
}

func (u *force) obey(call game.UnitCall, to cell) {
	if call.Loss != nil {
		u.note("gm-loss", nowhere, "was", u.strength-u.left, "now", *call.Loss)
		u.left = u.strength - *call.Loss
	}
	if call.Morale != nil {
		u.note("gm-morale", nowhere, "was", u.spirit, "now", *call.Morale)
		u.spirit = *call.Morale
	}
	if to != nowhere && to != u.at {
		placed := []string{"took", "repulsed", "blocked", "held", "under-way", "driven-out", "dug-in"}
		u.notes = slices.DeleteFunc(u.notes, func(n note) bool { return slices.Contains(placed, n.key) })
		u.note("gm-sector", to)
		if u.at, u.trenches = to, 0; to == u.start {
			u.trenches = u.dugIn
		}
	}
	if call.Note != "" {
		u.note("gm-note", nowhere, "note", call.Note)
	}
}
