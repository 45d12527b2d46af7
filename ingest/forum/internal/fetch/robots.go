package fetch

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"github.com/temoto/robotstxt"

	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
)

const robotName = "Arbiter"

func (c *Client) checkRobots(ctx context.Context, h *host, delay *time.Duration, u *url.URL) error {
	h.mu.Lock()
	file := h.robots[weburl.Origin(u)]
	h.mu.Unlock()
	if time.Since(file.fetched) > robotsLifetime {
		rules, err := c.fetchRobots(ctx, delay, u)
		if err != nil {
			return err
		}
		file = robotsFile{rules, time.Now()}
		h.mu.Lock()
		h.robots[weburl.Origin(u)] = file
		if rules != nil {
			h.crawlDelay = min(rules.FindGroup(robotName).CrawlDelay, longestCrawl)
		}
		h.mu.Unlock()
	}
	if file.rules != nil && !file.rules.TestAgent(u.RequestURI(), robotName) {
		return msg.Err("forum.robots", "url", weburl.Shown(u.String()))
	}
	return nil
}

// fetchRobots returns nil where the site sets no rules.
func (c *Client) fetchRobots(ctx context.Context, delay *time.Duration, u *url.URL) (*robotstxt.RobotsData, error) {
	address := &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/robots.txt"}
	got, err := c.NewSession(scrape.Board{Delay: delay}, address).Send(ctx, Request{Method: http.MethodGet, URL: address})
	switch {
	case errors.Is(err, scrape.ErrTooLarge), msg.Is(err, "forum.bad_redirect"):
		return nil, nil
	case errors.Is(err, scrape.ErrUnreachable):
		return nil, msg.Err("forum.unreachable", "url", weburl.Shown(u.String()), "cause", errors.Unwrap(err))
	case err != nil:
		return nil, err
	case got.Status >= http.StatusInternalServerError:
		// The rules are unknown, so nothing may be read yet. The page says why: an outage, or a challenge.
		from := got.SourceFor(scrape.Board{})
		from.URL = u.String()
		return nil, scrape.WhyRefused(got.Body, from)
	case got.Status != http.StatusOK:
		return nil, nil
	}
	return tolerantRobots(got.Body), nil
}

var robotsLine = regexp.MustCompile(`(?im)^[ \t]*(?:(?:user-agent|(?:dis)?allow)[ \t]*:.*|crawl-delay[ \t]*:[ \t]*\d+(?:\.\d+)?)`)

// tolerantRobots keeps a sloppy file's good lines, where the library would refuse them all.
func tolerantRobots(file []byte) *robotstxt.RobotsData {
	lines := robotsLine.FindAll(bytes.TrimPrefix(file, []byte("\ufeff")), -1)
	for len(lines) > 0 && !bytes.Contains(bytes.ToLower(lines[0]), []byte("user-agent")) {
		lines = lines[1:]
	}
	rules, _ := robotstxt.FromBytes(bytes.Join(lines, []byte("\n")))
	return rules
}
