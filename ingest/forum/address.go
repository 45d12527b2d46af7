package forum

import (
	"cmp"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/idna"

	"arbiter/internal/msg"
)

// parseAddress accepts what a person may paste, and drops any secret in it.
func parseAddress(address string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, msg.Err("forum.bad_address", "url", userInfo.ReplaceAllString(address, "//"))
	}
	u.User, u.Fragment, u.RawFragment, u.Host = nil, "", "", strings.ToLower(u.Host)
	u.Path = cmp.Or(u.Path, "/")
	u.RawQuery = strings.ReplaceAll(withoutSession(u.RawQuery), " ", "%20")
	return u, nil
}

// shown returns an address without its secrets, and anything else as it is.
func shown(address string) string {
	if u, err := parseAddress(address); err == nil {
		return u.String()
	}
	return address
}

var (
	userInfo  = regexp.MustCompile(`//[^/]*@`)
	sessionID = regexp.MustCompile(`(?i)(^|[&;])(?:(?:sid|s)=[0-9a-f]{32}|(?:phpsessid|csrfkey|_xftoken|my_post_key)=[^&;]*)[&;]?`)
)

// withoutSession edits the query as text, since SMF's semicolons do not survive url.Values.
func withoutSession(query string) string {
	if len(query) < len("phpsessid=") || !sessionID.MatchString(query) {
		return query
	}
	return withoutSession(strings.TrimRight(sessionID.ReplaceAllString(query, "$1"), "&;"))
}

func origin(u *url.URL) string {
	if u.Host == "" {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// folderOf returns the path's folder, taking a last part with no dot to be a folder too.
func folderOf(u *url.URL) string {
	folder := cmp.Or(u.EscapedPath(), "/")
	if strings.Contains(path.Base(folder), ".") && !strings.HasSuffix(folder, "/") {
		folder = path.Dir(folder)
	}
	return strings.TrimSuffix(folder, "/") + "/"
}

// site is the host as a person means it: with or without www, by http or https.
func site(u *url.URL) string {
	name := strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")
	if ascii, err := idna.ToASCII(name); err == nil {
		name = ascii
	}
	if port := u.Port(); port != "" && port != "80" && port != "443" {
		return name + ":" + port
	}
	return name
}

func isLoopback(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return u.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

// isLocal reports whether the address names this machine or its own network outright.
func isLocal(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return isLoopback(u) || err == nil && (ip.IsPrivate() || !ip.IsGlobalUnicast())
}
