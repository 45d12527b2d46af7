// Package forum does all the talking with a forum: it reads topics and sections, posts replies,
// and examines a page that will not read. An HTML engine is a profile file.
package forum

import (
	"net/http"
	"net/url"
	"strings"
	"sync"

	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/member"
	"arbiter/ingest/forum/internal/weburl"
)

// Client reads forums politely. It is safe for concurrent use: requests to one
// host take turns, and no host waits for another.
type Client struct {
	web    *fetch.Client
	boards []*member.Account
	// misplaced holds what isMisplaced has found, by address.
	misplaced sync.Map
}

// NewClient returns a client that knows the given boards' settings. It reads other boards as a guest.
func NewClient(boards ...Board) *Client {
	c := &Client{web: fetch.NewClient()}
	for _, board := range boards {
		if root, err := weburl.Parse(board.URL); err == nil {
			c.boards = append(c.boards, member.NewAccount(c.web.NewSession(board, root)))
		}
	}
	return c
}

// KeepLogins makes the client share its logins, and its record of refused ones,
// with other runs through files in a private folder. Call it before the first request.
func (c *Client) KeepLogins(folder string) *Client {
	for _, a := range c.boards {
		if a.CanLogIn() {
			a.KeepIn(folder)
		}
		if a.Board.Cookie != "" {
			a.KeepPasted(folder)
		}
	}
	return c
}

// KeepPauses makes the client share with other runs, through files in a folder,
// each host's delay and the pause that it asked for. Call it before the first request.
func (c *Client) KeepPauses(folder string) *Client {
	c.web.Pauses = folder
	return c
}

// Through makes the client ask proxy, and not the environment, how to reach an address. Call it before the first request.
func (c *Client) Through(proxy func(*http.Request) (*url.URL, error)) *Client {
	c.web.Transport = fetch.NewTransport(proxy)
	return c
}

// Board returns the settings that apply to an address.
func (c *Client) Board(address string) Board {
	u, err := weburl.Parse(address)
	if err != nil {
		return Board{}
	}
	return c.accountAt(u).Board
}

// accountAt returns the account on the innermost board that holds the address, or else a guest's.
func (c *Client) accountAt(u *url.URL) *member.Account {
	var found *member.Account
	for _, a := range c.boards {
		folder := weburl.Folder(a.Root)
		holds := weburl.Site(u) == weburl.Site(a.Root) && strings.HasPrefix(u.EscapedPath()+"/", folder)
		if holds && (found == nil || len(folder) > len(weburl.Folder(found.Root))) {
			found = a
		}
	}
	if found != nil {
		return found
	}
	return member.NewAccount(c.web.Guest(u))
}
