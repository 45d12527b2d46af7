package people

import (
	"cmp"
	"context"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// Away excuses a player through a day. For one who is already away it changes the day.
func (s *Service) Away(ctx context.Context, campaign int64, player, day string) error {
	return s.change(ctx, campaign, func(t *table) error {
		who, err := t.player(player)
		if err != nil {
			return err
		}
		until, err := t.endOf(day)
		if err != nil {
			return err
		}
		if absence := t.Settings.Away.Between(who, t.tx.Now, t.tx.Now); absence != nil {
			absence.Until = until
			return nil
		}
		t.Settings.Away = append(t.Settings.Away, storage.Absence{Player: who.Name, Accounts: who.Accounts, Since: t.tx.Now, Until: until})
		return nil
	})
}

// Back ends a player's absence now.
func (s *Service) Back(ctx context.Context, campaign int64, player string) error {
	return s.change(ctx, campaign, func(t *table) error {
		who, unknown := t.player(player) // one whose episodes have closed is known only by the absence
		for i, a := range t.Settings.Away {
			if a.Until.After(t.tx.Now) && (a.Player == player || who.Among(a.Accounts)) {
				t.Settings.Away[i].Until = t.tx.Now
				return nil
			}
		}
		return cmp.Or(unknown, msg.Err("people.not-away", "player", who.Name))
	})
}
