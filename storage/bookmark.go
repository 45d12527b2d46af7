package storage

import (
	"encoding/json"
	"time"
)

// Bookmark is what one poll of a topic leaves for the next.
type Bookmark struct {
	// Cursor is the topic walker's own.
	Cursor json.RawMessage
	Locked bool
	// SectionURL is the section that the topic's pages say it is in.
	SectionURL string
	// Stamp is what a section's list said of the topic before its last good poll.
	Stamp string
	// Reread is when old pages were last reread.
	Reread time.Time
	// Fresh is when the topic was last read with no failure.
	Fresh time.Time
}

// Bookmark returns an episode's bookmark, which is zero before the first poll.
func (tx *Tx) Bookmark(episode int64) (Bookmark, error) {
	return one(tx, func(b *Bookmark) []any {
		return []any{asJSON{&b.Cursor}, &b.Locked, &b.SectionURL, &b.Stamp, asUnix{&b.Reread}, asUnix{&b.Fresh}}
	}, nil, `SELECT cursor, locked, section_url, stamp, reread, fresh FROM bookmarks WHERE episode = ?`, episode)
}

// SaveBookmark stores an episode's bookmark.
func (tx *Tx) SaveBookmark(episode int64, b Bookmark) error {
	return tx.exec(`INSERT OR REPLACE INTO bookmarks (episode, cursor, locked, section_url, stamp, reread, fresh)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		episode, asJSON{b.Cursor}, b.Locked, b.SectionURL, b.Stamp, asUnix{&b.Reread}, asUnix{&b.Fresh})
}
