package people

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Hand gives an actor to an account through a day, or with no day for good. It ends any earlier loan.
// A name in quotation marks is taken as written, even if nobody has seen it on the forum.
func (s *Service) Hand(ctx context.Context, campaign int64, character, to, day string) error {
	return s.change(ctx, campaign, func(t *table) error {
		actor, err := t.actor(character)
		if err != nil {
			return err
		}
		known, err := t.accounts()
		if err != nil {
			return err
		}
		h := game.Handover{Since: t.tx.Now, ForGood: strings.TrimSpace(day) == ""}
		if h.To, err = known.meant(to); err != nil {
			return err
		}
		if playsAlone(h.To, actor) {
			return msg.Err("people.own-already", "actor", actor.Name, "player", h.To)
		}
		if !h.ForGood {
			if h.Until, err = t.endOf(day); err != nil {
				return err
			}
		}
		if err := t.makeWay(actor, h, known); err != nil || playsAlone(h.To, actor) {
			return err
		}
		h.From = actor.Players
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

func playsAlone(account string, actor *game.Actor) bool {
	return len(actor.Players) == 1 && strings.EqualFold(actor.Players[0], account)
}

// makeWay ends the handover in force if it is a loan, or if the next one corrects it:
// its account is unknown, or is replaced for good before it has written anything.
func (t *table) makeWay(actor *game.Actor, next game.Handover, known accounts) error {
	h := actor.Handed(t.tx.Now)
	if h == nil {
		return nil
	}
	if h.ForGood && known.find(h.To) != "" {
		if wrote, err := t.wroteSince(h.To, h.Since); err != nil || wrote || !next.ForGood {
			return err
		}
	}
	t.end(actor, h, known)
	return nil
}

// end forgets a handover to an account that nobody has seen, so that a slip does not stay among the players.
func (t *table) end(actor *game.Actor, h *game.Handover, known accounts) {
	h.Until = t.tx.Now
	if h.ForGood {
		actor.Players = h.From
	}
	if to := h.To; known.find(to) == "" {
		actor.Handovers = slices.DeleteFunc(slices.Clone(actor.Handovers), func(old game.Handover) bool {
			return old.To == to && !old.Lasts(t.tx.Now)
		})
	}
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
		known, err := t.accounts()
		if err == nil {
			t.end(actor, h, known)
		}
		return err
	})
}
