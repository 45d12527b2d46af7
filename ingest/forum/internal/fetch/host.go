package fetch

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/msg"
)

const (
	// defaultDelay is the pause between requests to one host.
	defaultDelay = 2 * time.Second
	// longestWait is how long a request waits for a host that has asked for a pause or keeps failing.
	// Past that it fails at once, and a later pass tries again.
	longestWait    = 15 * time.Second
	longestBackoff = 15 * time.Minute
	longestPause   = 24 * time.Hour
	longestCrawl   = time.Minute
)

// host spaces out the requests to one site.
type host struct {
	name     string
	loopback bool
	// path is the file of its pauseRecord, if it has one.
	path string
	// turn is held for the length of a request.
	turn chan struct{}

	mu       sync.Mutex
	lastDone time.Time
	// askedTill ends the pause that the host asked for, and pausedTill the one after failures.
	askedTill  time.Time
	pausedTill time.Time
	failures   int
	robots     map[string]robotsFile
	crawlDelay time.Duration
	// silence is the last request's error, if it got no answer.
	silence error
}

// inTurn makes a request once the pause since the last one to this host is over.
func (h *host) inTurn(ctx context.Context, setting *time.Duration, send func() (*Response, error)) (*Response, error) {
	select {
	case h.turn <- struct{}{}:
		defer func() { <-h.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	delay := defaultDelay
	if setting != nil {
		delay = *setting
	} else if h.loopback {
		delay = 0
	}
	h.mu.Lock()
	h.recall()
	pause, rest := h.pause(), time.Until(h.lastDone.Add(max(delay, h.crawlDelay)))
	silence := h.silence
	h.mu.Unlock()
	if pause > max(longestWait, rest) {
		return nil, cmp.Or(silence, h.throttled()) // a host that was never reached has asked for nothing
	}
	if wait := max(pause, rest); wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	got, err := send()
	h.note(got, err, delay)
	return got, err
}

// note doubles the pause with each failure in a row, unless the host named its own.
func (h *host) note(got *Response, err error, delay time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastDone, h.silence = time.Now(), nil
	if errors.Is(err, scrape.ErrUnreachable) {
		h.silence = err
	}
	throttled := err == nil && got.isThrottling()
	if throttled || max(delay, h.crawlDelay) > 0 {
		defer h.record()
	}
	failed := throttled || errors.Is(err, scrape.ErrUnreachable) || err == nil && got.isOutage()
	if !failed {
		h.failures = 0
		return
	}
	if throttled {
		if pause, ok := RetryAfter(got.Header); ok {
			h.askedTill = h.lastDone.Add(pause)
			return
		}
		delay = max(delay, time.Second)
	}
	h.failures = min(h.failures+1, 12)
	h.pausedTill = h.lastDone.Add(min(min(delay, longestBackoff)<<h.failures, longestBackoff))
}

func (h *host) pause() time.Duration { return max(time.Until(h.askedTill), time.Until(h.pausedTill)) }

func (h *host) throttled() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return msg.Err("forum.throttled", "host", h.name, "minutes", max(1, int(math.Ceil(h.pause().Minutes()))))
}

func RetryAfter(header http.Header) (time.Duration, bool) {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, longestPause), true
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return min(until.Sub(now), longestPause), true
}
