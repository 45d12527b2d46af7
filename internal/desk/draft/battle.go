package draft

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// Battle returns the draft's round of orders or, if it has none, the field as it stands.
func (r Review) Battle() *game.Battle {
	if battle := r.Reply.Verdict.Battle; battle != nil {
		return battle
	}
	return r.Book.Field(r.State)
}

// Field returns an episode's units and map as approval has left them.
func (s *Service) Field(ctx context.Context, episode int64) (*game.Battle, error) {
	return look(ctx, s, episode, func(r *round) (*game.Battle, error) { return r.book.Field(r.state()), nil })
}

// Forecast estimates an open draft's orders without its dice.
func (r Review) Forecast(runs int) (game.Forecast, error) {
	if r.Status != storage.DraftOpen {
		return game.Forecast{}, notOpen(r.ID)
	}
	round := game.Round{State: r.Amended(), Battle: r.Work.Battle}
	for _, entry := range r.Work.Entries {
		if !entry.Held && !entry.Gone {
			round.Declarations = append(round.Declarations, entry.Declaration)
		}
	}
	return r.Book.Forecast(round, runs)
}

// CloseOrders stops waiting for orders, or takes that back.
func CloseOrders(closed bool) Edit {
	return onBattle(func(calls *game.BattleCalls, _ *game.Battle) error {
		calls.Closed = closed
		return nil
	})
}

// RewordLine has a line of orders, counted from 1, read as other words. No
// words strike it out.
func RewordLine(number int, text string) Edit {
	return onLine(number, func(game.OrderLine) string { return oneLine(text) })
}

// RestoreLine gives a line of orders its own words back.
func RestoreLine(number int) Edit {
	return onLine(number, func(line game.OrderLine) string { return line.Text })
}

func onLine(number int, wording func(game.OrderLine) string) Edit {
	return withLine(number, func(calls *game.BattleCalls, line game.OrderLine) error {
		now := wording(line)
		if line.Standing && now != "" && now != line.Text {
			return msg.Err("fight.standing-reworded")
		}
		if line.Source == "" { // the GM's own line is simply replaced
			calls.Reword(game.Rewording{Was: line.Text})
			line.Text = now
		}
		calls.Reword(game.Rewording{Source: line.Source, Was: line.Text, Now: now})
		return nil
	})
}

func withLine(number int, call func(*game.BattleCalls, game.OrderLine) error) Edit {
	return onBattle(func(calls *game.BattleCalls, battle *game.Battle) error {
		if number < 1 || number > len(battle.Lines) {
			return msg.Err("battle.no-line", "number", number, "count", len(battle.Lines))
		}
		return call(calls, battle.Lines[number-1])
	})
}

// GiveOrder adds a line of the GM's own, which outranks the players'.
func GiveOrder(text string) Edit {
	return onBattle(func(calls *game.BattleCalls, _ *game.Battle) error {
		if text = oneLine(text); text == "" {
			return msg.Err("draft.empty-action")
		}
		calls.Reword(game.Rewording{Was: text, Now: text})
		return nil
	})
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// OverruleUnit replaces what the GM has ruled for a unit. An empty call gives the unit back to the rules.
func OverruleUnit(unit string, call game.UnitCall) Edit {
	return ChangeResult(unit, func(game.UnitCall) game.UnitCall { return call })
}

// ChangeResult changes some of what the GM has ruled for a unit.
func ChangeResult(unit string, change func(was game.UnitCall) game.UnitCall) Edit {
	return func(r *round) error {
		return onBattle(func(calls *game.BattleCalls, battle *game.Battle) error {
			name, err := findUnit(battle, unit)
			if err != nil {
				return err
			}
			call := change(calls.Results[name])
			if call.Morale != nil && *call.Morale > 0 {
				if nearest := r.book.Clamp(game.Actor{Kind: game.Unit}, "morale", *call.Morale); nearest != *call.Morale {
					return msg.Err("fight.morale-bound", "value", *call.Morale, "nearest", nearest)
				}
			}
			calls.Overrule(name, call)
			return nil
		})(r)
	}
}

// CallEvent adds an event if call has no ID, and otherwise changes or drops that one, which may
// also be given by its number, from 1. A call with nothing but the ID puts a dropped event back.
func CallEvent(call game.EventCall) Edit {
	return onBattle(func(calls *game.BattleCalls, battle *game.Battle) (err error) {
		if call.Unit != "" {
			if call.Unit, err = findUnit(battle, call.Unit); err != nil {
				return err
			}
		}
		if side, err := FindSide(battle, call.Side); err == nil {
			call.Side = side
		}
		if call.ID == "" {
			calls.AddEvent(call)
			return nil
		}
		if n, err := strconv.Atoi(call.ID); err == nil && n >= 1 && n <= len(battle.Events) {
			call.ID = battle.Events[n-1].ID
		}
		isDrawn := slices.ContainsFunc(battle.Events, func(e game.BattleEvent) bool { return e.ID == call.ID })
		isCalled := slices.ContainsFunc(calls.Events, func(e game.EventCall) bool { return e.ID == call.ID })
		if !isDrawn && !isCalled {
			return msg.Err("battle.no-event", "id", call.ID)
		}
		old := calls.Event(call.ID)
		*old = old.Changed(call)
		return nil
	})
}

func findUnit(battle *game.Battle, written string) (string, error) {
	var names []string
	for _, u := range battle.Units {
		names = append(names, u.Name)
	}
	return findOne(written, names)
}

// FindSide returns the side of the battle that written names.
func FindSide(battle *game.Battle, written string) (string, error) {
	return findOne(written, battle.Sides())
}

func findOne(written string, known []string) (string, error) {
	var index words.Index[string]
	for _, name := range known {
		index.Add(name, name)
	}
	found := index.Find(written)
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) > 1 {
		known = found
	}
	return "", msg.Err("battle.which", "name", written, "names", strings.Join(known, ", "))
}

// onBattle makes a call on the battle, and refuses one that the rules cannot carry out.
func onBattle(call func(*game.BattleCalls, *game.Battle) error) Edit {
	return func(r *round) error {
		battle := cmp.Or(r.draft.Reply.Verdict.Battle, r.book.Field(r.state()))
		if len(battle.Units) == 0 {
			return msg.Err("battle.no-units")
		}
		before := r.draft.Reply.Verdict.Problems
		if err := call(&r.draft.Work.Battle, battle); err != nil {
			return err
		}
		if err := r.compute(); err != nil {
			return err
		}
		for _, p := range r.draft.Reply.Verdict.Problems {
			if p.Code == game.BadCall && !slices.Contains(before, p) {
				return msg.Err("battle.refused", "why", p.Message)
			}
		}
		return nil
	}
}
