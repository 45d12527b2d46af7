package forum

import (
	"context"
	"errors"
	"net/url"
)

// isMisplaced reports whether the address that a page gives as its own is
// missing from the board, as on a mirror, or behind a proxy that adds a folder.
// The address that was asked for is then the one to go by.
func (c *Client) isMisplaced(ctx context.Context, s *session, page *Page, asked *url.URL) bool {
	p := profiles()[page.Engine]
	own, err := parseAddress(page.Canonical)
	if p == nil || err != nil || page.ID == "" {
		return false
	}
	if at, ok := p.locate(asked, page.IsSection); ok && at.root == page.BoardURL && at.id == page.ID {
		return false
	}
	if known, ok := c.misplaced.Load(page.Canonical); ok {
		return known.(bool)
	}
	got, err := c.get(ctx, s, own, nil)
	if err != nil {
		return false
	}
	_, err = parse(got.body, got.source(s.board))
	missing := errors.Is(err, ErrNoTopic)
	if missing || err == nil {
		c.misplaced.Store(page.Canonical, missing)
	}
	return missing
}
