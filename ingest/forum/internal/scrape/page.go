package scrape

import (
	"slices"
	"time"

	"arbiter/internal/post"
)

// Page is one page of a topic, or of a section's list of topics. Its addresses
// are absolute and hold no session id; one that is not known is empty.
type Page struct {
	Engine string
	Title  string
	// IsSection is set for a list of topics.
	IsSection bool
	// ID is the forum's id of the topic or section.
	ID string
	// Canonical is the first page, the same whichever page or post was asked for.
	// A board with no profile may not tell; its Number may then be 1 on every page.
	Canonical string
	// BoardURL is the board's root, ending in a slash.
	BoardURL string
	// SectionURL is the canonical address of the section that holds the topic.
	SectionURL string

	// Number counts from 1. Count is the number of pages, as far as this one tells.
	Number, Count int
	// URL is this page. Prev is empty on the first page, Next on the last.
	URL, Prev, Next, Last string

	Locked bool
	// Unclosed reports a page with no closing tags. It was cut short, or its board never writes them.
	Unclosed bool
	// LoggedIn reports that the page was served to a member.
	LoggedIn bool

	// Zone is the one that its dates were read in, if they needed one.
	Zone *time.Location

	// Posts are in the page's order. The opening post may head every page.
	Posts  []post.Post
	Topics []Topic

	pager pager
}

// Reading is a page, with what else was learnt in reading it. After an error
// it still names the engine and the board, which is what logging in needs.
type Reading struct {
	Page
	// pastEnd is set if a page after the last was asked for.
	pastEnd bool
	// IsGuests is set where the page says outright that a guest is reading.
	IsGuests bool
	// Charset is the name of the page's encoding, which its forms expect back.
	Charset string
	// ZoneFrom is how the page's Zone was chosen.
	ZoneFrom zoneSource
	// Skipped counts what looked like a post but had no id or no body.
	Skipped int
	// Served is the page itself, as UTF-8, for Exam.
	Served []byte
}

// HidesText reports whether any post has a block of hidden text.
func (p *Reading) HidesText() bool {
	return slices.ContainsFunc(p.Posts, func(p post.Post) bool { return p.Body.Holds(post.Hidden) })
}

// Topic is a row of a section's list.
type Topic struct {
	ID string
	// URL equals the Canonical of the topic's own pages.
	URL   string
	Title string
	// LastPost is the id of the newest post, where the list tells it.
	LastPost string
	// LastTime is when that post was made. It is zero for "5 minutes ago", which drifts.
	LastTime time.Time
	// Replies is -1 where the list does not tell.
	Replies               int
	Locked, Moved, Pinned bool
}
