package fetch

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
)

const (
	robotsLifetime = 24 * time.Hour
	// refusalLifetime only spares one pass a request for each topic. The board's owner may be mending the file just now.
	refusalLifetime = time.Second
)

type robotsFile struct {
	robotRules
	fetched time.Time
}

// Allowed returns nil if robots.txt lets Arbiter read the address.
func (s *Session) Allowed(ctx context.Context, u *url.URL) error {
	return s.client.checkRobots(ctx, s.client.host(u), s.Board.Delay, u)
}

func (c *Client) checkRobots(ctx context.Context, h *host, delay *time.Duration, u *url.URL) error {
	h.mu.Lock()
	file := h.robots[weburl.Origin(u)]
	h.mu.Unlock()
	if age := time.Since(file.fetched); age > robotsLifetime || age > refusalLifetime && !file.allow(u) {
		rules, err := c.fetchRobots(ctx, delay, u)
		if err != nil {
			return err
		}
		file = robotsFile{rules, time.Now()}
		h.mu.Lock()
		h.robots[weburl.Origin(u)], h.crawlDelay = file, rules.delay
		h.mu.Unlock()
	}
	if !file.allow(u) {
		return msg.Err("access.robots", "url", weburl.Shown(u.String()), "file", weburl.Origin(u)+"/robots.txt", "cause", scrape.ErrRobots)
	}
	return nil
}

func (c *Client) fetchRobots(ctx context.Context, delay *time.Duration, u *url.URL) (none robotRules, err error) {
	address := &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/robots.txt"}
	got, err := c.NewSession(scrape.Board{Delay: delay}, address).Send(ctx, Request{Method: http.MethodGet, URL: address})
	switch {
	case errors.Is(err, scrape.ErrTooLarge), msg.Is(err, "forum.bad_redirect"):
		return none, nil
	case errors.Is(err, scrape.ErrUnreachable):
		return none, c.unreachable(u, errors.Unwrap(err))
	case err != nil:
		return none, err
	case got.Status >= http.StatusInternalServerError:
		// The rules are unknown, so nothing may be read yet. The page says why: an outage, or a challenge.
		from := got.SourceFor(scrape.Board{})
		from.URL = u.String()
		return none, scrape.WhyRefused(got.Body, from)
	case got.Status/100 != 2:
		return none, nil
	}
	return parseRobots(string(got.Body)), nil
}
