package config

import (
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/idna"
	"golang.org/x/text/encoding/htmlindex"

	"arbiter/internal/msg"
)

// Forum is one board's table. What the file leaves out is nil, "" or 0, and
// is then for the web desk's settings to decide.
type Forum struct {
	// URL is the board's root.
	URL     string         `toml:"url"`
	Zone    *time.Location `toml:"-"`
	Delay   *time.Duration `toml:"-"`
	Publish *bool          `toml:"publish"`
	Engine  string         `toml:"engine"`
	Charset string         `toml:"charset"`
	// MaxReply is the most characters that the board takes in one post.
	MaxReply       int               `toml:"max_reply"`
	DiceMultiplier int               `toml:"dice_multiplier"`
	Selectors      map[string]string `toml:"selectors"`

	Username    string `toml:"username"`
	PasswordEnv Env    `toml:"password_env"`
	CookieEnv   Env    `toml:"cookie_env"`
	APIKeyEnv   Env    `toml:"api_key_env"`

	written
}

// written holds the fields that check turns into Zone and Delay.
type written struct {
	ZoneText  string `toml:"timezone"`
	DelayText any    `toml:"delay"`
}

// Bounds on a board's settings.
const (
	LongestDelay  = 10 * time.Minute
	ShortestReply = 500 // characters
)

// Forum returns the table of the board that an address is on: the one with
// the longest root, whatever the scheme and with or without www.
func (c Config) Forum(address string) (Forum, bool) {
	var found Forum
	longest, page := 0, addressKey(address)
	for _, forum := range c.Forums {
		if root := addressKey(forum.URL); len(root) > longest && strings.HasPrefix(page, root) {
			found, longest = forum, len(root)
		}
	}
	return found, longest > 0
}

// Covers reports whether an address is at or under a board's root, whatever the scheme and with or without www.
func Covers(root, address string) bool {
	_, ok := Config{Forums: []Forum{{URL: root}}}.Forum(address)
	return ok
}

func parseAddress(address string) (*url.URL, bool) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	return parsed, err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Hostname() != ""
}

// addressKey is the host and path, ending in a slash, or "" for what is no web address.
func addressKey(address string) string {
	parsed, ok := parseAddress(address)
	if !ok {
		return ""
	}
	host := strings.TrimPrefix(strings.ToLower(parsed.Hostname()), "www.")
	if ascii, err := idna.ToASCII(host); err == nil {
		host = ascii
	}
	if port := parsed.Port(); port != "" && port != "80" && port != "443" {
		host += ":" + port
	}
	return host + strings.TrimSuffix(path.Clean("/"+parsed.Path), "/") + "/"
}

// script matches the page at the end of an address copied from the browser.
var script = regexp.MustCompile(`/[^/]+\.(php|html?)$`)

func (f *Forum) check(note func(key string, err error)) {
	if root, ok := parseAddress(f.URL); !ok || root.User != nil {
		note("url", msg.Err("config.forum-url"))
	} else {
		root.Path, root.RawPath, root.RawQuery, root.Fragment = script.ReplaceAllString(root.Path, "/"), "", "", ""
		f.URL = root.String()
	}
	var err error
	if f.ZoneText != "" {
		f.Zone, err = ParseZone(f.ZoneText)
		note("timezone", err)
	}
	if f.DelayText != nil {
		f.Delay, err = parseDelay(f.DelayText)
		note("delay", err)
	}
	f.Engine = lower(f.Engine)
	f.Charset = lower(f.Charset)
	if f.Charset != "" {
		if _, err := htmlindex.Get(f.Charset); err != nil {
			note("charset", msg.Err("config.charset", "value", f.Charset))
		}
	}
	if f.MaxReply != 0 && f.MaxReply < ShortestReply {
		note("max_reply", msg.Err("config.too-small", "key", "max_reply", "least", ShortestReply))
	}
	if f.DiceMultiplier < 0 {
		note("dice_multiplier", msg.Err("config.too-small", "key", "dice_multiplier", "least", 1))
	}
	note("password_env", f.PasswordEnv.check())
	note("cookie_env", f.CookieEnv.check())
	note("api_key_env", f.APIKeyEnv.check())
}

var offset = regexp.MustCompile(`^(?i:UTC|GMT)? ?([+-])(\d{1,2})(?::?([0-5]\d))?$`)

// ParseZone reads a time zone as boards state it: Europe/Moscow, UTC+3 or +03:00.
func ParseZone(text string) (*time.Location, error) {
	text = strings.TrimSpace(text)
	if parts := offset.FindStringSubmatch(text); parts != nil {
		span, err := time.ParseDuration(parts[1] + parts[2] + "h0" + parts[3] + "m")
		if err == nil && span.Abs() <= 14*time.Hour {
			return time.FixedZone(text, int(span.Seconds())), nil
		}
	} else if zone, err := time.LoadLocation(text); err == nil {
		return zone, nil
	}
	return nil, msg.Err("config.timezone", "value", text)
}

// parseDelay reads "1500ms", "2s", or a number of seconds.
func parseDelay(value any) (*time.Duration, error) {
	var text string
	switch v := value.(type) {
	case string:
		text = strings.NewReplacer(" ", "", ",", ".").Replace(v)
	case int64:
		text = strconv.FormatInt(v, 10)
	case float64:
		text = strconv.FormatFloat(v, 'f', -1, 64)
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	delay, err := time.ParseDuration(text)
	if err != nil || delay < 0 || delay > LongestDelay {
		return nil, msg.Err("config.delay", "limit", int(LongestDelay.Minutes()))
	}
	return &delay, nil
}
