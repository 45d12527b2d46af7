package forum

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"github.com/temoto/robotstxt"

	"arbiter/internal/msg"
)

const robotName = "Arbiter"

func (c *Client) checkRobots(ctx context.Context, h *host, delay *time.Duration, u *url.URL) error {
	h.mu.Lock()
	file := h.robots[origin(u)]
	h.mu.Unlock()
	if time.Since(file.fetched) > robotsLifetime {
		rules, err := c.fetchRobots(ctx, delay, u)
		if err != nil {
			return err
		}
		file = robotsFile{rules, time.Now()}
		h.mu.Lock()
		h.robots[origin(u)] = file
		if rules != nil {
			h.crawlDelay = min(rules.FindGroup(robotName).CrawlDelay, longestCrawl)
		}
		h.mu.Unlock()
	}
	if file.rules != nil && !file.rules.TestAgent(u.RequestURI(), robotName) {
		return msg.Err("forum.robots", "url", shown(u.String()))
	}
	return nil
}

// fetchRobots returns nil where the site sets no rules.
func (c *Client) fetchRobots(ctx context.Context, delay *time.Duration, u *url.URL) (*robotstxt.RobotsData, error) {
	address := &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/robots.txt"}
	got, err := c.send(ctx, newSession(Board{Delay: delay}, address), request{method: http.MethodGet, url: address})
	switch {
	case errors.Is(err, ErrTooLarge), msg.Is(err, "forum.bad_redirect"):
		return nil, nil
	case errors.Is(err, ErrUnreachable):
		return nil, msg.Err("forum.unreachable", "url", shown(u.String()), "cause", errors.Unwrap(err))
	case err != nil:
		return nil, err
	case got.status >= http.StatusInternalServerError:
		// The rules are unknown, so nothing may be read yet. The page says why: an outage, or a challenge.
		from := got.source(Board{})
		from.URL = u.String()
		_, err := parse(got.body, from)
		return nil, err
	case got.status != http.StatusOK:
		return nil, nil
	}
	return tolerantRobots(got.body), nil
}

var robotsLine = regexp.MustCompile(`(?im)^[ \t]*(?:(?:user-agent|(?:dis)?allow)[ \t]*:.*|crawl-delay[ \t]*:[ \t]*\d+(?:\.\d+)?)`)

// tolerantRobots keeps a sloppy file's good lines, where the library would refuse them all.
func tolerantRobots(file []byte) *robotstxt.RobotsData {
	lines := robotsLine.FindAll(bytes.TrimPrefix(file, utf8Mark), -1)
	for len(lines) > 0 && !bytes.Contains(bytes.ToLower(lines[0]), []byte("user-agent")) {
		lines = lines[1:]
	}
	rules, _ := robotstxt.FromBytes(bytes.Join(lines, []byte("\n")))
	return rules
}
