package fetch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
)

const (
	userAgent      = "Arbiter/1.0 (a game master's assistant for forum role-playing games)"
	requestTimeout = 30 * time.Second
	mostRedirects  = 8
	mostAttempts   = 3
)

// Request is sent with a session's cookies.
type Request struct {
	Method string
	URL    *url.URL
	// Header goes only to the session's own site, so it may hold secrets.
	Header http.Header
	Body   string
	// crawling makes it subject to robots.txt. What a GM does through their own account, such as logging in, is not.
	crawling bool
}

// Response is the answer at the end of any redirects, whatever its status.
type Response struct {
	URL    *url.URL
	Status int
	Header http.Header
	Body   []byte
	// MovedTo is where permanent redirects led, before any other kind, or nil.
	MovedTo *url.URL
}

func (r *Response) SourceFor(board scrape.Board) scrape.Source {
	// The forum's clock decides what its "yesterday" means.
	now, _ := http.ParseTime(r.Header.Get("Date"))
	return scrape.Source{URL: r.URL.String(), ContentType: r.Header.Get("Content-Type"), Status: r.Status, Now: now, Board: board}
}

// Get fetches a page that robots.txt allows.
func (s *Session) Get(ctx context.Context, u *url.URL, header http.Header) (*Response, error) {
	return s.Send(ctx, Request{Method: http.MethodGet, URL: u, Header: header, crawling: true})
}

// PostForm submits a form once.
func (s *Session) PostForm(ctx context.Context, action, referer *url.URL, form url.Values) (*Response, error) {
	r, err := FormRequest(s, action, referer, form)
	if err != nil {
		return nil, err
	}
	return s.Send(ctx, r)
}

// FormRequest encodes a form in the board's charset. Letters that the charset lacks go as &#N;.
func FormRequest(s *Session, action, referer *url.URL, form url.Values) (Request, error) {
	s.mu.Lock()
	encoding, _ := charset.Lookup(cmp.Or(s.charset, scrape.UTF8))
	s.mu.Unlock()
	if encoding == nil {
		return Request{}, msg.Err("forum.bad_charset", "name", s.Board.Charset)
	}
	encoded := url.Values{}
	for name, values := range form {
		for _, value := range values {
			value, err := encoding.NewEncoder().String(value)
			if err != nil {
				return Request{}, err
			}
			encoded.Add(name, value)
		}
	}
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Referer": {referer.String()}}
	return Request{Method: http.MethodPost, URL: action, Header: header, Body: encoded.Encode()}, nil
}

// Send follows redirects itself, so that each step waits its turn and only the board's own site sees its secrets.
func (s *Session) Send(ctx context.Context, r Request) (*Response, error) {
	asked := r.URL
	var movedTo *url.URL
	permanent := true
	for range mostRedirects {
		visitor := s
		if !s.Trusts(r.URL) {
			if r.Method != http.MethodGet {
				return nil, msg.Err("forum.foreign_form", "url", weburl.Origin(r.URL))
			}
			visitor, r.Header = s.client.Guest(r.URL), nil
		}
		got, err := s.client.sendPolitely(ctx, visitor, s.Board.Delay, r)
		if err != nil {
			return nil, err
		}
		got.MovedTo = movedTo
		location := got.Header.Get("Location")
		if got.Status/100 != 3 || location == "" {
			return got, nil
		}
		next, err := r.URL.Parse(location)
		if err != nil || !mayRedirect(asked, next) {
			break
		}
		next.User, r.URL = nil, next
		permanent = permanent && (got.Status == http.StatusMovedPermanently || got.Status == http.StatusPermanentRedirect)
		if permanent {
			movedTo = next
		}
		if got.Status != http.StatusTemporaryRedirect && got.Status != http.StatusPermanentRedirect {
			r.Method, r.Body = http.MethodGet, ""
		}
	}
	return nil, msg.Err("forum.bad_redirect", "url", weburl.Shown(asked.String()))
}

// mayRedirect keeps a public site from sending Arbiter into the GM's own network.
func mayRedirect(asked, next *url.URL) bool {
	isWeb := next.Scheme == "http" || next.Scheme == "https"
	return isWeb && (weburl.IsLocal(asked) || !weburl.IsLocal(next))
}

// SendOnce neither follows a redirect nor tries again. It reports whether the request may have reached the forum.
func (s *Session) SendOnce(ctx context.Context, r Request) (got *Response, left bool, err error) {
	got, err = s.client.host(r.URL).inTurn(ctx, s.Board.Delay, func() (*Response, error) {
		left = true
		return s.client.roundTrip(ctx, s, r)
	})
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		left = false
	}
	return got, left, err
}

// sendPolitely asks again for a page after a passing failure. It never repeats a form.
func (c *Client) sendPolitely(ctx context.Context, s *Session, delay *time.Duration, r Request) (*Response, error) {
	h := c.host(r.URL)
	if r.crawling {
		if err := c.checkRobots(ctx, h, delay, r.URL); err != nil {
			return nil, err
		}
	}
	for attempt := 1; ; attempt++ {
		got, err := h.inTurn(ctx, delay, func() (*Response, error) { return c.roundTrip(ctx, s, r) })
		dropped := errors.Is(err, scrape.ErrUnreachable) && !errors.Is(err, context.DeadlineExceeded)
		failedOnce := attempt == 1 && (dropped || err == nil && got.isOutage())
		isPassing := failedOnce || err == nil && got.isThrottling()
		if isPassing && r.Method == http.MethodGet && attempt < mostAttempts {
			continue
		}
		if err == nil && got.isThrottling() {
			return nil, h.throttled()
		}
		return got, err
	}
}

func (r *Response) isThrottling() bool {
	return r.Status == http.StatusTooManyRequests || r.Status == http.StatusServiceUnavailable && r.Header.Get("Retry-After") != ""
}

func (r *Response) isOutage() bool {
	return r.Status >= http.StatusBadGateway && r.Status <= http.StatusGatewayTimeout
}

func (c *Client) roundTrip(parent context.Context, s *Session, r Request) (*Response, error) {
	ctx, cancel := context.WithTimeout(parent, requestTimeout)
	defer cancel()
	name := weburl.Shown(r.URL.String())
	failed := func(cause error) error {
		return cmp.Or(parent.Err(), c.unreachable(r.URL, cause))
	}
	req, err := http.NewRequestWithContext(ctx, r.Method, r.URL.String(), strings.NewReader(r.Body))
	if err != nil {
		return nil, msg.Err("forum.bad_address", "url", name)
	}
	maps.Copy(req.Header, r.Header)
	s.Sign(req)
	cached := c.cache.offer(s, req)
	resp, err := c.Transport.RoundTrip(req)
	if err != nil {
		return nil, failed(err)
	}
	defer func() { _ = resp.Body.Close() }()
	s.Receive(r.URL, resp.Cookies())
	if cached != nil && resp.StatusCode == http.StatusNotModified {
		return cached, nil
	}
	got := &Response{URL: r.URL, Status: resp.StatusCode, Header: resp.Header}
	if resp.ContentLength <= scrape.MaxPageSize {
		if got.Body, err = io.ReadAll(io.LimitReader(resp.Body, scrape.MaxPageSize+1)); err != nil {
			return nil, failed(err)
		}
	}
	if resp.ContentLength > scrape.MaxPageSize || len(got.Body) > scrape.MaxPageSize {
		return nil, msg.Err("forum.too_large", "url", name)
	}
	c.cache.keep(s, req, got)
	return new(*got), nil
}
