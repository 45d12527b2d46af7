// Package fetch makes requests as a polite visitor: with pauses, robots.txt and each board's
// cookies.
package fetch

import (
	"net/http"
	"net/url"
	"sync"
	"time"

	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
)

// Client makes requests politely. It is safe for concurrent use: requests to
// one host take turns, and no host waits for another.
type Client struct {
	Transport http.RoundTripper
	// Pauses is the folder through which runs share each host's pause, or "".
	Pauses string

	mu     sync.Mutex
	guests map[string]*Session
	hosts  map[string]*host
	cache  pageCache
}

// NewClient returns a client that honours the environment's proxy.
func NewClient() *Client {
	return &Client{Transport: NewTransport(http.ProxyFromEnvironment), guests: map[string]*Session{}, hosts: map[string]*host{}}
}

// NewTransport returns a Client's transport for a choice of proxy.
func NewTransport(proxy func(*http.Request) (*url.URL, error)) *http.Transport {
	return &http.Transport{Proxy: proxy, ForceAttemptHTTP2: true, IdleConnTimeout: time.Minute, MaxResponseHeaderBytes: 256 << 10}
}

// Guest returns the session that visits a site with no settings.
func (c *Client) Guest(u *url.URL) *Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.guests[weburl.Origin(u)] == nil {
		c.guests[weburl.Origin(u)] = c.NewSession(scrape.Board{}, &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/"})
	}
	return c.guests[weburl.Origin(u)]
}

func (c *Client) host(u *url.URL) *host {
	c.mu.Lock()
	defer c.mu.Unlock()
	name := weburl.Site(u)
	if c.hosts[name] == nil {
		c.hosts[name] = &host{
			name: name, path: pausePath(c.Pauses, name), loopback: weburl.IsLoopback(u),
			turn: make(chan struct{}, 1), robots: map[string]robotsFile{},
		}
	}
	return c.hosts[name]
}
