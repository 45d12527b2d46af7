package forum

import (
	"context"
	"errors"
	"net/url"

	"arbiter/ingest/forum/internal/api"
	"arbiter/ingest/forum/internal/member"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
)

// Parse reads a page that is already at hand, HTML or JSON.
func Parse(data []byte, from Source) (*Page, error) {
	return publicPart(api.Parse(data, from))
}

// Read fetches and parses a page of a topic or a section.
func (c *Client) Read(ctx context.Context, address string) (*Page, error) {
	u, err := weburl.Parse(address)
	if err != nil {
		return nil, err
	}
	a := c.accountAt(u)
	if u, err = allowedTopic(ctx, a, u); err != nil {
		return nil, err
	}
	page, err := c.readAsMember(ctx, a, u)
	// A failed login does not stop a public topic, unless a guest would miss its hidden text.
	if errors.As(err, new(loginFailure)) && ctx.Err() == nil && !page.HidesText() {
		err = nil
	}
	return publicPart(page, err)
}

// publicPart holds back what was learnt of a page that could not be read.
func publicPart(read *scrape.Reading, err error) (*Page, error) {
	servedAnother := errors.Is(err, ErrNoPage) && read.Number != 0
	if err != nil && !servedAnother {
		return nil, err
	}
	return new(read.Page), err
}

// readAsMember logs in even where a guest may read: a guest sees no hidden text.
func (c *Client) readAsMember(ctx context.Context, a *member.Account, u *url.URL) (page *scrape.Reading, err error) {
	var visitErr error
	err = a.AsMember(ctx, func() (engine, root string, err error) {
		hasLogin := a.HasLoggedIn()
		page, visitErr = c.read(ctx, a, u)
		readAsGuest := wasShown(visitErr) && (page.IsGuests || !hasLogin)
		if !page.LoggedIn && (readAsGuest || isShutOut(visitErr)) {
			return page.Engine, page.BoardURL, visitErr
		}
		return "", "", visitErr
	})
	if err != nil && visitErr == nil {
		return page, loginFailure{err}
	}
	return page, err
}

// loginFailure comes with a page that was read well, but as a guest.
type loginFailure struct{ error }

func (f loginFailure) Unwrap() error { return f.error }

func isShutOut(err error) bool { return errors.Is(err, ErrLoginWall) || errors.Is(err, ErrNoTopic) }

// wasShown reports whether the forum served its own page, with or without posts.
func wasShown(err error) bool { return err == nil || errors.Is(err, scrape.ErrFrontPage) }

// read returns what it could make of the text, even when it also returns an error.
func (c *Client) read(ctx context.Context, a *member.Account, u *url.URL) (*scrape.Reading, error) {
	if readJSON := api.ReaderFor(a.Session, u); readJSON != nil {
		page, err := readJSON(ctx, a.Session, u)
		if err == nil && api.IsMybbRuAPI(u) && !page.IsSection && c.isMisplaced(ctx, a.Session, page, u) {
			api.KeepToMybbRuAPI(page)
		}
		if !errors.Is(err, api.ErrOtherEngine) {
			return page, err
		}
	}
	return c.readHTML(ctx, a, u)
}

func (c *Client) readHTML(ctx context.Context, a *member.Account, u *url.URL) (*scrape.Reading, error) {
	got, err := a.Get(ctx, u, nil)
	if err != nil {
		return &scrape.Reading{}, err
	}
	from := got.SourceFor(a.Board)
	page, err := api.Parse(got.Body, from)
	if err == nil && c.isMisplaced(ctx, a.Session, page, got.URL) {
		page, err = api.Parse(got.Body, scrape.AsMisplaced(from))
	}
	if page.Charset != "" && page.Engine != profile.Custom {
		a.SetCharset(page.Charset)
	}
	cookieLapsed := err == nil && a.Board.Cookie != "" && !a.CanLogIn() && page.IsGuests
	if cookieLapsed && page.HidesText() {
		// The declarations in it would seem to have been edited away.
		return page, msg.Err("forum.login_wall", "url", u.String())
	}
	if page.Engine == profile.MybbRu && errors.Is(err, ErrUnknownLayout) {
		// The API does not care what the board's theme has done to its pages.
		if viaAPI, apiErr := api.ReadMybbRu(ctx, a.Session, got.URL); apiErr == nil || errors.Is(apiErr, ErrNoPage) {
			return viaAPI, apiErr
		}
	}
	return page, err
}

// MovedTo returns the address to which permanent redirects lead from this one, or "".
func (c *Client) MovedTo(ctx context.Context, address string) string {
	u, err := weburl.Parse(address)
	if err != nil {
		return ""
	}
	got, err := c.accountAt(u).Get(ctx, u, nil)
	if err != nil || got.MovedTo == nil {
		return ""
	}
	return weburl.Shown(got.MovedTo.String())
}
