package storage

import (
	"encoding/json"
	"time"

	"arbiter/internal/msg"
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
}

// Bookmark returns an episode's bookmark, which is zero before the first poll.
func (tx *Tx) Bookmark(episode int64) (Bookmark, error) {
	return one(tx, func(b *Bookmark) []any {
		return []any{asJSON{&b.Cursor}, &b.Locked, &b.SectionURL, &b.Stamp, asUnix{&b.Reread}}
	}, nil, `SELECT cursor, locked, section_url, stamp, reread FROM bookmarks WHERE episode = ?`, episode)
}

// SaveBookmark stores an episode's bookmark.
func (tx *Tx) SaveBookmark(episode int64, b Bookmark) error {
	return tx.exec(`INSERT OR REPLACE INTO bookmarks (episode, cursor, locked, section_url, stamp, reread) VALUES (?, ?, ?, ?, ?, ?)`,
		episode, asJSON{b.Cursor}, b.Locked, b.SectionURL, b.Stamp, asUnix{&b.Reread})
}

// SaveEpisodeError records why an episode could not be brought up to date.
func (tx *Tx) SaveEpisodeError(episode int64, failure msg.Text) error {
	return tx.exec(`UPDATE episodes SET error = ? WHERE id = ?`, asJSON{failure}, episode)
}

// SaveEpisodeURL gives an episode its topic's canonical address.
func (tx *Tx) SaveEpisodeURL(episode int64, url string) error {
	return tx.exec(`UPDATE episodes SET url = ? WHERE id = ?`, url, episode)
}

// DiscardEpisode removes an episode of which nothing was ever read. It fails for any other.
func (tx *Tx) DiscardEpisode(episode int64) error {
	if err := tx.exec(`DELETE FROM bookmarks WHERE episode = ?`, episode); err != nil {
		return err
	}
	return tx.exec(`DELETE FROM episodes WHERE id = ?`, episode)
}

// PostMark is as much of a post as a poll compares with the forum.
type PostMark struct {
	ID       string
	Position int64
	Hash     string
	Page     string
	AuthorID string
	Time     time.Time
	Edited   bool
	Deleted  bool
}

const selectMarks = `SELECT forum_id, position, hash, page, author_id, time, edited, deleted != 0 FROM posts `

func markColumns(m *PostMark) []any {
	return []any{&m.ID, &m.Position, &m.Hash, &m.Page, &m.AuthorID, asUnix{&m.Time}, &m.Edited, &m.Deleted}
}

// PostMarks returns those of the posts that are stored, deleted or not.
func (tx *Tx) PostMarks(episode int64, ids []string) ([]PostMark, error) {
	return all(tx, markColumns, selectMarks+`WHERE episode = ? AND forum_id IN (SELECT value FROM json_each(?))`, episode, asJSON{ids})
}

const liveBetween = `WHERE episode = ? AND position > ? AND position < ? AND deleted = 0`

// PostMarksBetween lists in order up to limit posts, not deleted, strictly between two positions.
func (tx *Tx) PostMarksBetween(episode, after, before int64, limit int) ([]PostMark, error) {
	return all(tx, markColumns, selectMarks+liveBetween+` ORDER BY position LIMIT ?`, episode, after, before, limit)
}

// CountPostsBetween is the number of posts that PostMarksBetween could list.
func (tx *Tx) CountPostsBetween(episode, after, before int64) (int, error) {
	return one(tx, itself[int], nil, `SELECT count(*) FROM posts `+liveBetween, episode, after, before)
}

// PostMarkAfter returns the first post after a position, even a deleted one, or the zero mark.
func (tx *Tx) PostMarkAfter(episode, position int64) (PostMark, error) {
	return one(tx, markColumns, nil, selectMarks+`WHERE episode = ? AND position > ? ORDER BY position LIMIT 1`, episode, position)
}
