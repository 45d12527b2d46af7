// Package weburl cleans and compares forum addresses.
package weburl

import (
	"cmp"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/idna"

	"arbiter/internal/idle"
	"arbiter/internal/msg"
)

// Parse accepts what a person may paste, and drops any secret in it.
func Parse(address string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, msg.Err("forum.bad_address", "url", userInfo.ReplaceAllString(address, "//"))
	}
	u.User, u.Fragment, u.RawFragment, u.Host = nil, "", "", strings.ToLower(u.Host)
	u.Path = cmp.Or(u.Path, "/")
	u.RawQuery = strings.ReplaceAll(WithoutSession(u.RawQuery), " ", "%20")
	return u, nil
}

// Shown returns an address without its secrets, and anything else as it is.
func Shown(address string) string {
	if u, err := Parse(address); err == nil {
		return u.String()
	}
	return address
}

var (
	userInfo  = regexp.MustCompile(`//[^/]*@`)
	sessionID = idle.Regexp(`(?i)(^|[&;])(?:(?:sid|s)=[0-9a-f]{32}|(?:phpsessid|csrfkey|_xftoken|my_post_key)=[^&;]*)[&;]?`)
)

// WithoutSession edits the query as text, since SMF's semicolons do not survive url.Values.
func WithoutSession(query string) string {
	if len(query) < len("phpsessid=") || !sessionID().MatchString(query) {
		return query
	}
	return WithoutSession(strings.TrimRight(sessionID().ReplaceAllString(query, "$1"), "&;"))
}

func Origin(u *url.URL) string {
	if u.Host == "" {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// Folder returns the path's folder, taking a last part with no dot to be a folder too.
func Folder(u *url.URL) string {
	folder := cmp.Or(u.EscapedPath(), "/")
	if strings.Contains(path.Base(folder), ".") && !strings.HasSuffix(folder, "/") {
		folder = path.Dir(folder)
	}
	return strings.TrimSuffix(folder, "/") + "/"
}

// Site is the host as a person means it: with or without www, by http or https.
func Site(u *url.URL) string {
	name := strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")
	if ascii, err := idna.ToASCII(name); err == nil {
		name = ascii
	}
	if port := u.Port(); port != "" && port != "80" && port != "443" {
		return name + ":" + port
	}
	return name
}

func IsLoopback(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return u.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

// IsLocal reports whether the address names this machine or its own network outright.
func IsLocal(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return IsLoopback(u) || err == nil && (ip.IsPrivate() || !ip.IsGlobalUnicast())
}
