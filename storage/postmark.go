package storage

import "time"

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
