package forum

import (
	"context"
	"errors"

	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
)

// TryLogin reads a topic or a front page as the board's account, even if its password was
// refused before. ErrLoginRefused is the board's no; any other error leaves the question open.
func (c *Client) TryLogin(ctx context.Context, address string) error {
	u, err := weburl.Parse(address)
	if err != nil {
		return err
	}
	a := c.accountAt(u)
	if err := a.Forgive(ctx); err != nil {
		return err
	}
	page, err := c.readAsMember(ctx, a, u)
	// A cookie or a key goes with every request, so there is no form to turn it down.
	hasKey := page.Engine == profile.Discourse && page.LoggedIn
	takenForGuest := errors.Is(err, ErrLoginWall) || wasShown(err) && page.IsGuests
	switch {
	case page.LoggedIn && !hasKey:
		return nil
	case takenForGuest && (hasKey || !a.CanLogIn()):
		return msg.Err("forum.secret_refused", "url", a.Root.String(), "cause", ErrLoginRefused)
	case !wasShown(err):
		return err
	case hasKey || a.HasLoggedIn():
		return nil
	}
	return msg.Err("forum.login_unseen", "url", u.String())
}

// LoginBlock returns why the account for an address may not log in just now, or nil. It asks no forum.
func (c *Client) LoginBlock(address string) error {
	u, err := weburl.Parse(address)
	if err != nil {
		return err
	}
	return c.accountAt(u).Blocked()
}
