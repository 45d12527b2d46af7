package fetch

import (
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"sync"
	"time"

	"arbiter/ingest/forum/internal/weburl"
)

// jar is a cookie jar that can be written out. The standard one does not tell
// its cookies' domains and paths, without which a new cookie would not replace a restored one.
type jar struct {
	*cookiejar.Jar
	mu       sync.Mutex
	received map[[3]string]KeptCookie
}

// KeptCookie is a Set-Cookie header and the address that sent it.
type KeptCookie struct {
	From   string `json:"from"`
	Header string `json:"header"`
}

func newJar() *jar {
	// No list of public suffixes is needed: the jar never serves another site.
	standard, _ := cookiejar.New(nil)
	return &jar{Jar: standard, received: map[[3]string]KeptCookie{}}
}

// receive stores the cookies of an answer.
func (j *jar) receive(from *url.URL, cookies []*http.Cookie) {
	j.SetCookies(from, cookies)
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, c := range cookies {
		if c.MaxAge > 0 {
			c.Expires, c.MaxAge = time.Now().Add(time.Duration(c.MaxAge)*time.Second), 0
		}
		j.received[[3]string{from.Host, c.Path, c.Name}] = KeptCookie{weburl.Origin(from) + from.EscapedPath(), c.String()}
	}
}

func (j *jar) Kept() []KeptCookie {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Collect(maps.Values(j.received))
}

func (j *jar) Restore(cookies []KeptCookie) {
	for _, kept := range cookies {
		from, badAddress := url.Parse(kept.From)
		if cookie, err := http.ParseSetCookie(kept.Header); err == nil && badAddress == nil {
			j.receive(from, []*http.Cookie{cookie})
		}
	}
}
