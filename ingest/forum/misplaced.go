package forum

import (
	"context"
	"errors"
	"net/url"

	"arbiter/ingest/forum/internal/api"
	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
)

// isMisplaced reports whether the address that a page gives as its own is
// missing from the board, as on a mirror, or behind a proxy that adds a folder.
// The address that was asked for is then the one to go by.
func (c *Client) isMisplaced(ctx context.Context, s *fetch.Session, page *scrape.Reading, asked *url.URL) bool {
	p := profile.Of(page.Engine)
	own, err := weburl.Parse(page.Canonical)
	if p == nil || err != nil || page.ID == "" {
		return false
	}
	if at, ok := p.Locate(asked, page.IsSection); ok && at.Root == page.BoardURL && at.ID == page.ID {
		return false
	}
	if known, ok := c.misplaced.Load(page.Canonical); ok {
		return known.(bool)
	}
	got, err := s.Get(ctx, own, nil)
	if err != nil {
		return false
	}
	_, err = api.Parse(got.Body, got.SourceFor(s.Board))
	missing := errors.Is(err, ErrNoTopic)
	if missing || err == nil {
		c.misplaced.Store(page.Canonical, missing)
	}
	return missing
}
