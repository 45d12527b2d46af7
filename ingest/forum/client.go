package forum

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"time"

	"arbiter/internal/msg"
)

// Client reads forums politely. It is safe for concurrent use: requests to one
// host take turns, and no host waits for another.
type Client struct {
	transport http.RoundTripper

	boards []*session
	mu     sync.Mutex
	guests map[string]*session
	hosts  map[string]*host
	cache  pageCache
	// pauses is the folder of KeepPauses.
	pauses string
	// misplaced holds what isMisplaced has found, by address.
	misplaced sync.Map
}

// NewClient returns a client that knows the given boards' settings. It reads other boards as a guest.
func NewClient(boards ...Board) *Client {
	c := &Client{
		transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true,
			IdleConnTimeout: time.Minute, MaxResponseHeaderBytes: 256 << 10,
		},
		guests: map[string]*session{}, hosts: map[string]*host{},
	}
	for _, board := range boards {
		if root, err := parseAddress(board.URL); err == nil {
			c.boards = append(c.boards, newSession(board, root))
		}
	}
	return c
}

// Board returns the settings that apply to an address.
func (c *Client) Board(address string) Board {
	u, err := parseAddress(address)
	if err != nil {
		return Board{}
	}
	return c.session(u).board
}

// Read fetches and parses a page of a topic or a section.
func (c *Client) Read(ctx context.Context, address string) (*Page, error) {
	u, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	return published(c.readAsMember(ctx, c.session(u), u))
}

// readAsMember logs in even where a guest may read: a guest sees no hidden text.
func (c *Client) readAsMember(ctx context.Context, s *session, u *url.URL) (page *Page, err error) {
	err = c.asMember(ctx, s, func() (engine, root string, err error) {
		hasLogin := s.login.count() > 0
		page, err = c.read(ctx, s, u)
		if mayHelp := err == nil && (page.isGuests || !hasLogin) || errors.Is(err, ErrLoginWall) || errors.Is(err, ErrNoTopic); page.LoggedIn || !mayHelp {
			return "", "", err
		}
		return page.Engine, page.BoardURL, err
	})
	return page, err
}

// read, like parse, returns a page even with an error.
func (c *Client) read(ctx context.Context, s *session, u *url.URL) (*Page, error) {
	if readJSON := c.jsonReader(s, u); readJSON != nil {
		if page, err := readJSON(ctx, s, u); !errors.Is(err, errOtherEngine) {
			return page, err
		}
	}
	got, err := c.get(ctx, s, u, nil)
	if err != nil {
		return &Page{}, err
	}
	page, err := parse(got.body, got.source(s.board))
	if err == nil && c.isMisplaced(ctx, s, page, got.url) {
		from := got.source(s.board)
		from.misplaced = true
		page, err = parse(got.body, from)
	}
	if page.charset != "" && page.Engine != customEngine {
		s.setCharset(page.charset)
	}
	if err == nil && s.board.Cookie != "" && !s.canLogIn() && page.isGuests && page.hidesText() {
		// The declarations in it would seem to have been edited away.
		return page, msg.Err("forum.login_wall", "url", u.String())
	}
	if page.Engine == mybbRuEngine && errors.Is(err, ErrUnknownLayout) {
		// The API does not care what the board's theme has done to its pages.
		if viaAPI, apiErr := c.readMybbRu(ctx, s, got.url); apiErr == nil || errors.Is(apiErr, ErrNoPage) {
			return viaAPI, apiErr
		}
	}
	return page, err
}
