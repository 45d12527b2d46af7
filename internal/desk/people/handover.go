package people

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// longestAccount is in bytes, and far above what any forum allows.
const longestAccount = 300

// Hand gives an actor to an account through a day, or with no day for good. It ends any earlier loan.
func (s *Service) Hand(ctx context.Context, campaign int64, character, to, day string) error {
	return s.change(ctx, campaign, func(t *table) error {
		actor, err := t.actor(character)
		if err != nil {
			return err
		}
		h := game.Handover{
			From: actor.Players, To: strings.TrimPrefix(strings.Join(strings.Fields(to), " "), "@"),
			Since: t.tx.Now, ForGood: strings.TrimSpace(day) == "",
		}
		switch {
		case h.To == "" || len(h.To) > longestAccount || strings.ContainsAny(h.To, ",;"):
			return msg.Err("people.to-whom")
		case len(h.From) == 1 && strings.EqualFold(h.From[0], h.To):
			return msg.Err("people.own-already", "actor", actor.Name, "player", h.To)
		case !h.ForGood:
			if h.Until, err = t.endOf(day); err != nil {
				return err
			}
		}
		if loan := actor.Handed(t.tx.Now); loan != nil && !loan.ForGood {
			loan.Until = t.tx.Now
		}
		if actor.Kind == game.Unit && actor.Side == "" { // its players have stood for its side, which must not change with them
			actor.Side = cmp.Or(strings.Join(actor.Players, ", "), "—")
		}
		if h.ForGood {
			actor.Players = []string{h.To}
		}
		actor.Handovers = append(slices.Clip(actor.Handovers), h)
		return nil
	})
}

// TakeBack returns an actor to the players that it had before the handover in force.
func (s *Service) TakeBack(ctx context.Context, campaign int64, character string) error {
	return s.change(ctx, campaign, func(t *table) error {
		actor, err := t.actor(character)
		if err != nil {
			return err
		}
		h := actor.Handed(t.tx.Now)
		if h == nil {
			return msg.Err("people.not-handed", "actor", actor.Name)
		}
		if h.Until = t.tx.Now; h.ForGood {
			actor.Players = h.From
		}
		return nil
	})
}
