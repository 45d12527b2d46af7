// Package scrape turns a forum's HTML page into its posts or topics. It makes no requests.
package scrape

import (
	"bytes"
	"net/http"
	"slices"
	"time"

	"arbiter/ingest/forum/internal/profile"
	"arbiter/internal/msg"
)

// MaxPageSize is the limit on a page, in bytes.
const MaxPageSize = 8 << 20

// Parse reads an HTML page that has been decoded from the charset. It returns a reading even with an error.
func Parse(text []byte, charset string, from Source) (*Reading, error) {
	if from.Now.IsZero() {
		from.Now = time.Now()
	}
	d, err := NewDocument(text, from)
	if err != nil {
		return &Reading{}, err
	}
	page := &Reading{Charset: charset, Served: text, IsGuests: d.IsGuests()}
	page.Engine, page.BoardURL, page.LoggedIn = d.Engine, d.Root(), d.IsMembers()
	if d.Address != nil {
		page.URL = d.Address.String()
	}
	return page, d.readInto(page, text)
}

func (d *Document) readInto(page *Reading, text []byte) error {
	page.IsSection = d.Posts.Length() == 0
	isBlank := page.IsSection && d.rows.Length() == 0 && !d.isEmptySection()
	if d.From.Status >= http.StatusBadRequest || isBlank {
		return d.Refusal()
	}
	page.Unclosed = isUnclosed(text)
	mayNeverClose := d.Engine == profile.Custom && d.broken == nil // as on a hand-made board
	// A script that died half-way leaves this, and the posts that it never wrote would look deleted.
	if page.Unclosed && !mayNeverClose && bytes.Contains(text, []byte("</head>")) {
		return msg.Err("forum.error_page", "url", NameOf(d.From), "said", msg.T("forum.cut_short"))
	}
	if d.broken != nil {
		return d.broken
	}
	page.Title = d.Frame.Value(d.Find["title"], d.Find["ignore"])
	read := d.readPosts
	if page.IsSection {
		read = d.readTopics
	}
	if err := read(page); err != nil {
		return err
	}
	d.readPaging(page)
	if page.pastEnd {
		return msg.Err("forum.no_page", "url", NameOf(d.From))
	}
	return nil
}

func isUnclosed(text []byte) bool {
	return !slices.ContainsFunc([]string{"</html>", "</body>", "</HTML>", "</BODY>"}, func(end string) bool {
		return bytes.LastIndex(text, []byte(end)) >= 0
	})
}
