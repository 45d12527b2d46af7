// Package ingest finds a topic's new, edited and deleted posts, and the tags
// that players wrote in them.
package ingest

import (
	"context"
	"math"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/post"
)

// Reader fetches a page; a *forum.Client is one.
type Reader interface {
	Read(ctx context.Context, address string) (*forum.Page, error)
}

// Known is what is remembered of a post between polls.
type Known struct {
	ID string
	// Position orders a topic's posts. It never changes, and leaves room for
	// posts that turn up later between two others.
	Position int64
	Hash     string
	// Page is the address at which the post was last seen.
	Page     string
	AuthorID string
	Time     time.Time
	Edited   bool
	Deleted  bool
}

// The positions that lie outside every topic.
const (
	beforeAll int64 = 0
	afterAll  int64 = math.MaxInt64
)

// Memory holds one topic's posts. Its answers include all that Keep was given.
type Memory interface {
	// Find returns those of the posts that are known, deleted or not.
	Find(ctx context.Context, ids []string) (map[string]Known, error)
	// Between lists in order up to limit posts, not deleted, strictly between two positions.
	Between(ctx context.Context, after, before int64, limit int) ([]Known, error)
	// Count is the number of posts that Between could list.
	Count(ctx context.Context, after, before int64) (int, error)
	// Following returns the first post after a position, even a deleted one, or the zero Known.
	Following(ctx context.Context, after int64) (Known, error)
	// Keep stores the news of a page. The cursor must not be stored before it.
	Keep(ctx context.Context, page *forum.Page, news []Sighting, cursor Cursor) error
}

// Change is how a post differs from what was known of it.
type Change int

// Changes.
const (
	// Added is a post not seen before.
	Added Change = iota
	// Rewritten is a new version of a known post.
	Rewritten
	// Unchanged has the same words, but is on another page, has gained an edit
	// marker or an author's id, or is back after being deleted.
	Unchanged
)

// Sighting is a post that is new, or has changed, since the last poll.
type Sighting struct {
	Post     post.Post
	Change   Change
	Position int64
	Hash     string
	Page     string
}

// Cursor is where the reading of a topic stands. The zero value is a topic not yet read.
type Cursor struct {
	// Start is the topic's first page, TopicID the forum's id of it, and Opening that of its first post.
	Start   string `json:"start,omitempty"`
	TopicID string `json:"topic_id,omitempty"`
	Opening string `json:"opening,omitempty"`
	// Page is the furthest page read, Number its number, and Top the position of its first post.
	Page   string `json:"page,omitempty"`
	Number int    `json:"number,omitempty"`
	Top    int64  `json:"top,omitempty"`
	// Whole is set once the last page has been reached.
	Whole bool `json:"whole,omitempty"`
	// Shifted is set while posts have slid to earlier pages and the deletions behind that are not all found.
	Shifted bool `json:"shifted,omitempty"`
	// Reread is the position up to which old pages have been reread in the present pass.
	Reread int64 `json:"reread,omitempty"`
	// History is set while the pages before the tail are yet to be read.
	History History `json:"history,omitzero"`
	// InOrder is set once a first read has looked for a tail in vain.
	InOrder bool `json:"in_order,omitempty"`
}

// Walk is one poll of a topic. By itself it reads from the last page seen to the end.
type Walk struct {
	Reader Reader
	Memory Memory
	// URL is any page of the topic.
	URL    string
	Cursor Cursor
	// Watch lists posts to reread wherever they are.
	Watch []string
	// Full rereads every page.
	Full bool
	// OldPages is how many old pages to reread, going on from where the last walk stopped.
	OldPages int
	// OnPage, if set, is told of each page read towards the end. By returning
	// false it puts off the rest of a first read until the next walk.
	OnPage func(page *forum.Page) bool
	// BeginsAt, if set, lets a long first read start at the last page that holds such a post. The rest is Cursor.History.
	BeginsAt func(post.Post) (bool, error)
	// SkipHistory leaves the history to another walk.
	SkipHistory bool
}

// Outcome is what a walk found besides what it gave to Memory.
type Outcome struct {
	// Page is the furthest page read. It may be set after a failure too.
	Page *forum.Page
	// Deleted and Cursor must be stored together. Both are unset after a failure.
	Deleted []string
	Cursor  Cursor
}
