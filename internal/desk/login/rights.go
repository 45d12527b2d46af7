package login

import (
	"context"
	"slices"
	"strings"

	"arbiter/internal/desk/access"
	"arbiter/internal/game"
	"arbiter/storage"
)

// Rights returns what a GM may see.
func (s *Service) Rights(ctx context.Context, l storage.Login) (access.Rights, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (access.Rights, error) { return access.Of(tx, l) })
}

// Seat is somebody who is a GM of an episode, or would be if they did not play in it.
type Seat struct {
	// Names are a login's own and then its accounts, or else one forum account.
	Names   []string
	IsLogin bool
	Playing bool
}

// Seats lists the logins that run an episode's campaign, and then the GMs on the forum who have none.
func (s *Service) Seats(ctx context.Context, c storage.Campaign, e storage.Episode) ([]Seat, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (seats []Seat, err error) {
		roles, err := access.RolesOf(tx, c, e)
		if err != nil {
			return nil, err
		}
		var seated game.Author
		add := func(isLogin bool, names ...string) {
			seats = append(seats, Seat{names, isLogin, game.Author{Accounts: names}.Among(roles.Playing)})
			seated.Accounts = append(seated.Accounts, names...)
		}
		logins, err := tx.Logins()
		for _, l := range logins {
			if l.Runs(c.ID) {
				isName := func(account string) bool { return strings.EqualFold(account, l.Name) }
				add(true, slices.Insert(slices.DeleteFunc(l.Accounts, isName), 0, l.Name)...)
			}
		}
		for _, account := range slices.Concat(roles.GMs, e.Settings.Playing) {
			if !seated.Among([]string{account}) {
				add(false, account)
			}
		}
		return seats, err
	})
}
