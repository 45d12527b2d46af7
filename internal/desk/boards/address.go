package boards

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/config"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// CheckAddress accepts an address as it is pasted, with or without its scheme.
func CheckAddress(written string) (string, error) {
	address := strings.TrimSpace(written)
	if lacksScheme(address) {
		address = "https://" + address
	}
	address, _, _ = strings.Cut(address, "#")
	u, err := url.Parse(address)
	switch {
	case strings.Contains(address, "@") && (err != nil || u.User != nil):
		return "", msg.Err("watch.password-in-address")
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return "", msg.Err("watch.bad-address", "url", written)
	}
	return address, nil
}

func lacksScheme(written string) bool {
	host, _, _ := strings.Cut(written, "/")
	return !strings.Contains(written, "://") && strings.Contains(host, ".")
}

// SchemeAdvice is for an address that gave no answer. It is empty unless CheckAddress had to guess the scheme.
func SchemeAdvice(written string) msg.Text {
	if !lacksScheme(written) {
		return msg.Text{}
	}
	return msg.T("address.try-http", "url", "http://"+strings.TrimSpace(written))
}

// LikelyRoot is the folder of the address's script, or else the site.
func LikelyRoot(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	folder := "/"
	if before, _, scripted := strings.Cut(u.Path, ".php"); scripted {
		folder = before[:strings.LastIndex(before, "/")+1]
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: folder}).String()
}

// RootOf returns the root of an episode's board: a guess, until its topic has been read.
func RootOf(e storage.Episode) string { return RootOfTopic(e.First()) }

// RootOfTopic is RootOf for any of an episode's topics.
func RootOfTopic(t storage.EpisodeTopic) string {
	if strings.HasSuffix(t.Board, "/") && config.Covers(t.Board, t.URL) {
		return t.Board
	}
	return LikelyRoot(t.URL)
}

// SameRoot reports whether two roots are one board's.
func SameRoot(a, b string) bool { return config.Covers(a, b) && config.Covers(b, a) }

// Host names the site of an address, whose boards share their delays and their lock.
func Host(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(u.Host), "www.")
}

// postInLink finds a post's id in the ways that engines put one in an address.
var postInLink = regexp.MustCompile(`(?:[?&;](?:p|pid|comment)=|[#./]msg|[#/]post-?|#(?:p|pid|comment-)?|/(?:p|posts)/)(\d+)`)

// PostsInLink lists the numbers in a link that may be a post's id, the likeliest first.
func PostsInLink(link string) (ids []string) {
	for _, match := range slices.Backward(postInLink.FindAllStringSubmatch(link, -1)) {
		ids = append(ids, match[1])
	}
	return ids
}
