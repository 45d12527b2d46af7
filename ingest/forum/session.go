package forum

import (
	"net/http"
	"net/url"
	"strings"
	"sync"
)

// session is Arbiter's visit to one board: its settings and its cookies.
type session struct {
	board Board
	root  *url.URL
	jar   *jar
	login login

	mu sync.Mutex
	// charset is that of the board's pages, and so of its forms.
	charset string
}

func newSession(board Board, root *url.URL) *session {
	s := &session{board: board, root: root, jar: newJar(), login: login{turn: make(chan struct{}, 1)}, charset: board.Charset}
	pasted := pastedCookies(board.Cookie)
	bare := strings.TrimPrefix(root.Host, "www.")
	for _, name := range []string{bare, "www." + bare} {
		s.jar.SetCookies(&url.URL{Scheme: root.Scheme, Host: name, Path: "/"}, pasted)
	}
	return s
}

// pastedCookies reads a Cookie header as a browser shows it, skipping what is not a cookie.
func pastedCookies(header string) (cookies []*http.Cookie) {
	if name, rest, _ := strings.Cut(header, ":"); strings.EqualFold(strings.TrimSpace(name), "cookie") {
		header = rest
	}
	for pair := range strings.SplitSeq(header, ";") {
		if parsed, err := http.ParseCookie(strings.TrimSpace(pair)); err == nil {
			cookies = append(cookies, parsed...)
		}
	}
	return cookies
}

// trusts reports whether the board's cookies and secrets may go to an address:
// the same site, and never from https down to http.
func (s *session) trusts(u *url.URL) bool {
	return site(u) == site(s.root) && (u.Scheme == "https" || s.root.Scheme == "http")
}

func (s *session) setCharset(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.charset = name
}

// session returns that of the innermost board that holds the address, or else a guest's.
func (c *Client) session(u *url.URL) *session {
	var found *session
	for _, s := range c.boards {
		folder := folderOf(s.root)
		if site(u) == site(s.root) && strings.HasPrefix(u.EscapedPath()+"/", folder) &&
			(found == nil || len(folder) > len(folderOf(found.root))) {
			found = s
		}
	}
	if found != nil {
		return found
	}
	return c.guest(u)
}

func (c *Client) guest(u *url.URL) *session {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.guests[origin(u)] == nil {
		c.guests[origin(u)] = newSession(Board{}, &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/"})
	}
	return c.guests[origin(u)]
}
