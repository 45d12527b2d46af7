package scrape

import (
	"net/url"
	"time"

	"arbiter/ingest/forum/internal/weburl"
)

// Source says where a page came from. The zero value suits a saved file.
type Source struct {
	// URL is the page's address. For a saved page it may be the file's name.
	URL         string
	ContentType string
	// Status is the HTTP status, or 0.
	Status int
	// Now is the moment that "yesterday" counts from; the present if zero.
	Now   time.Time
	Board Board
	// misplaced means that the page's links to itself are not to be trusted.
	misplaced bool
}

// AsMisplaced marks a page to be known by the address that it came from, whatever its own links say.
func AsMisplaced(from Source) Source {
	from.misplaced = true
	return from
}

// NameOf is how errors speak of the page.
func NameOf(s Source) string { return weburl.Shown(s.URL) }

// AddressOf is where the page came from, or for a saved one the root of a nameless site.
func AddressOf(s Source) *url.URL {
	if u, err := weburl.Parse(s.URL); err == nil {
		return u
	}
	return &url.URL{Path: "/"}
}
