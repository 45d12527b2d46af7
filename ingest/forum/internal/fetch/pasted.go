package fetch

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/wholefile"
)

// pastedCookies are those that the GM copied from a browser, as they now stand. A board may
// replace one every few minutes and forget the old value, so every run must learn the new one.
type pastedCookies struct {
	mu     sync.Mutex
	values map[string]string
	// path is the file through which runs share the values, or "".
	path string
}

// KeepPasted shares the pasted cookies' new values with other runs, until the GM pastes others.
func (s *Session) KeepPasted(folder string) {
	name := sha256.Sum256([]byte(weburl.Site(s.Root) + "\n" + s.Board.Cookie))
	s.pasted.path = filepath.Join(folder, fmt.Sprintf("pasted-%x.json", name[:8]))
}

// paste sets a cookie for the whole site, with and without www. The caller holds s.pasted.mu.
func (s *Session) paste(cookie *http.Cookie) {
	s.pasted.values[cookie.Name] = cookie.Value
	bare := strings.TrimPrefix(s.Root.Host, "www.")
	for _, name := range []string{bare, "www." + bare} {
		s.Jar.SetCookies(&url.URL{Scheme: s.Root.Scheme, Host: name, Path: "/"}, []*http.Cookie{cookie})
	}
}

// recallPasted takes in the values that other runs were given.
func (s *Session) recallPasted() {
	if s.pasted.path == "" {
		return
	}
	s.pasted.mu.Lock()
	defer s.pasted.mu.Unlock()
	var saved map[string]string
	if data, err := os.ReadFile(s.pasted.path); err != nil || json.Unmarshal(data, &saved) != nil {
		return
	}
	for name, value := range saved {
		if value != s.pasted.values[name] {
			s.paste(&http.Cookie{Name: name, Value: value})
		}
	}
}

// followPasted notes the new values in an answer. It does its best: a folder that cannot be written must not stop the reading.
func (s *Session) followPasted(cookies []*http.Cookie) {
	s.pasted.mu.Lock()
	defer s.pasted.mu.Unlock()
	changed := false
	for _, c := range cookies {
		isRemoval := c.Value == "" || c.MaxAge < 0 || !c.Expires.IsZero() && c.Expires.Before(time.Now())
		if was, isPasted := s.pasted.values[c.Name]; isPasted && was != c.Value && !isRemoval {
			s.paste(&http.Cookie{Name: c.Name, Value: c.Value, Quoted: c.Quoted})
			changed = true
		}
	}
	if changed && s.pasted.path != "" && os.MkdirAll(filepath.Dir(s.pasted.path), 0o700) == nil {
		_ = wholefile.Write(s.pasted.path, 0o600, func(out io.Writer) error { return json.NewEncoder(out).Encode(s.pasted.values) })
	}
}
