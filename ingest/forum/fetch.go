package forum

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"arbiter/internal/msg"
)

const (
	userAgent      = "Arbiter/1.0 (a game master's assistant for forum role-playing games)"
	requestTimeout = 30 * time.Second
	mostRedirects  = 8
	mostAttempts   = 3
)

// request is sent with a session's cookies.
type request struct {
	method string
	url    *url.URL
	// header goes only to the session's own site, so it may hold secrets.
	header http.Header
	body   string
	// crawling makes it subject to robots.txt. What a GM does through their own account, such as logging in, is not.
	crawling bool
}

// response is the answer at the end of any redirects, whatever its status.
type response struct {
	url    *url.URL
	status int
	header http.Header
	body   []byte
	// redirects are the addresses that it was sent on to, in order, with their fragments.
	redirects []*url.URL
}

func (r *response) source(board Board) Source {
	// The forum's clock decides what its "yesterday" means.
	now, _ := http.ParseTime(r.header.Get("Date"))
	return Source{URL: r.url.String(), ContentType: r.header.Get("Content-Type"), Status: r.status, Now: now, Board: board}
}

// get fetches a page that robots.txt allows.
func (c *Client) get(ctx context.Context, s *session, u *url.URL, header http.Header) (*response, error) {
	return c.send(ctx, s, request{method: http.MethodGet, url: u, header: header, crawling: true})
}

// postForm submits a form once.
func (c *Client) postForm(ctx context.Context, s *session, action, referer *url.URL, form url.Values) (*response, error) {
	r, err := formRequest(s, action, referer, form)
	if err != nil {
		return nil, err
	}
	return c.send(ctx, s, r)
}

// formRequest encodes a form in the board's charset. Letters that the charset lacks go as &#N;.
func formRequest(s *session, action, referer *url.URL, form url.Values) (request, error) {
	s.mu.Lock()
	encoding, _ := charset.Lookup(cmp.Or(s.charset, utf8Name))
	s.mu.Unlock()
	if encoding == nil {
		return request{}, msg.Err("forum.bad_charset", "name", s.board.Charset)
	}
	encoded := url.Values{}
	for name, values := range form {
		for _, value := range values {
			value, err := encoding.NewEncoder().String(value)
			if err != nil {
				return request{}, err
			}
			encoded.Add(name, value)
		}
	}
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Referer": {referer.String()}}
	return request{method: http.MethodPost, url: action, header: header, body: encoded.Encode()}, nil
}

// send follows redirects itself, so that each step waits its turn and only the board's own site sees its secrets.
func (c *Client) send(ctx context.Context, s *session, r request) (*response, error) {
	asked := r.url
	var redirects []*url.URL
	for range mostRedirects {
		visitor := s
		if !s.trusts(r.url) {
			if r.method != http.MethodGet {
				return nil, msg.Err("forum.foreign_form", "url", origin(r.url))
			}
			visitor, r.header = c.guest(r.url), nil
		}
		got, err := c.sendPolitely(ctx, visitor, s.board.Delay, r)
		if err != nil {
			return nil, err
		}
		got.redirects = redirects
		location := got.header.Get("Location")
		if got.status/100 != 3 || location == "" {
			return got, nil
		}
		next, err := r.url.Parse(location)
		if err != nil || next.Scheme != "http" && next.Scheme != "https" || isLocal(next) && !isLocal(asked) {
			break
		}
		next.User, redirects = nil, append(redirects, next)
		if r.url = next; got.status != http.StatusTemporaryRedirect && got.status != http.StatusPermanentRedirect {
			r.method, r.body = http.MethodGet, ""
		}
	}
	return nil, msg.Err("forum.bad_redirect", "url", shown(asked.String()))
}

// sendPolitely asks again for a page after a passing failure. It never repeats a form.
func (c *Client) sendPolitely(ctx context.Context, s *session, delay *time.Duration, r request) (*response, error) {
	h := c.host(r.url)
	if r.crawling {
		if err := c.checkRobots(ctx, h, delay, r.url); err != nil {
			return nil, err
		}
	}
	for attempt := 1; ; attempt++ {
		got, err := h.inTurn(ctx, delay, func() (*response, error) { return c.roundTrip(ctx, s, r) })
		isPassing := errors.Is(err, ErrUnreachable) && !errors.Is(err, context.DeadlineExceeded) && attempt == 1 ||
			err == nil && (got.isThrottling() || got.isOutage() && attempt == 1)
		if isPassing && r.method == http.MethodGet && attempt < mostAttempts {
			continue
		}
		if err == nil && got.isThrottling() {
			return nil, h.throttled()
		}
		return got, err
	}
}

func (r *response) isThrottling() bool {
	return r.status == http.StatusTooManyRequests || r.status == http.StatusServiceUnavailable && r.header.Get("Retry-After") != ""
}

func (r *response) isOutage() bool {
	return r.status >= http.StatusBadGateway && r.status <= http.StatusGatewayTimeout
}

func (c *Client) roundTrip(parent context.Context, s *session, r request) (*response, error) {
	ctx, cancel := context.WithTimeout(parent, requestTimeout)
	defer cancel()
	name := shown(r.url.String())
	failed := func(cause error) error {
		return cmp.Or(parent.Err(), msg.Err("forum.unreachable", "url", name, "cause", cause))
	}
	req, err := http.NewRequestWithContext(ctx, r.method, r.url.String(), strings.NewReader(r.body))
	if err != nil {
		return nil, msg.Err("forum.bad_address", "url", name)
	}
	maps.Copy(req.Header, r.header)
	req.Header.Set("User-Agent", userAgent)
	for _, cookie := range s.jar.Cookies(r.url) {
		req.AddCookie(cookie)
	}
	cached := c.cache.offer(s, req)
	resp, err := c.transport.RoundTrip(req)
	if err != nil {
		return nil, failed(err)
	}
	defer func() { _ = resp.Body.Close() }()
	s.jar.receive(r.url, resp.Cookies())
	if cached != nil && resp.StatusCode == http.StatusNotModified {
		return cached, nil
	}
	got := &response{url: r.url, status: resp.StatusCode, header: resp.Header}
	if resp.ContentLength <= MaxPageSize {
		if got.body, err = io.ReadAll(io.LimitReader(resp.Body, MaxPageSize+1)); err != nil {
			return nil, failed(err)
		}
	}
	if resp.ContentLength > MaxPageSize || len(got.body) > MaxPageSize {
		return nil, msg.Err("forum.too_large", "url", name)
	}
	c.cache.keep(s, req, got)
	return new(*got), nil
}
