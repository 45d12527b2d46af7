package fetch

import (
	"net/http"
	"net/url"
	"strings"
	"sync"

	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
)

// Session is Arbiter's visit to one board: its settings and its cookies.
type Session struct {
	Board  scrape.Board
	Root   *url.URL
	Jar    *jar
	client *Client

	mu sync.Mutex
	// charset is that of the board's pages, and so of its forms.
	charset string
	pasted  pastedCookies
}

// NewSession begins a visit to the board at root, with the cookies that its settings hold.
func (c *Client) NewSession(board scrape.Board, root *url.URL) *Session {
	s := &Session{Board: board, Root: root, Jar: newJar(), client: c, charset: board.Charset}
	s.pasted.values = map[string]string{}
	for _, cookie := range PastedCookies(board.Cookie) {
		s.paste(cookie)
	}
	return s
}

// Sign makes a request the session's own. Some engines tie a login to the User-Agent.
func (s *Session) Sign(req *http.Request) {
	s.recallPasted()
	req.Header.Set("User-Agent", userAgent)
	for _, cookie := range s.Jar.Cookies(req.URL) {
		req.AddCookie(cookie)
	}
}

// Receive takes the cookies of an answer.
func (s *Session) Receive(from *url.URL, cookies []*http.Cookie) {
	s.followPasted(cookies)
	s.Jar.receive(from, cookies)
}

// PastedCookies reads a Cookie header as a browser shows it, skipping what is not a cookie.
func PastedCookies(header string) (cookies []*http.Cookie) {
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

// Trusts reports whether the board's cookies and secrets may go to an address:
// the same site, and never from https down to http.
func (s *Session) Trusts(u *url.URL) bool {
	return weburl.Site(u) == weburl.Site(s.Root) && (u.Scheme == "https" || s.Root.Scheme == "http")
}

func (s *Session) SetCharset(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.charset = name
}
