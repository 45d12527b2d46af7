package storage

import "time"

// selectWritten takes the forum's time, unless it gives none or one after the post was first read.
const selectWritten = `SELECT iif(p.time BETWEEN 1 AND v.seen, p.time, v.seen)
	FROM posts p JOIN post_versions v ON v.post = p.id AND v.version = 1 WHERE p.episode = ? `

func timeColumn(t *time.Time) []any { return []any{asUnix{t}} }

// Written returns when a post was written, or the zero time if there is no such post.
func (tx *Tx) Written(episode int64, post string) (time.Time, error) {
	return one(tx, timeColumn, nil, selectWritten+`AND p.forum_id = ?`, episode, post)
}

// WrittenBy returns when each of an account's posts in an episode was written.
func (tx *Tx) WrittenBy(episode int64, authorID string) ([]time.Time, error) {
	return all(tx, timeColumn, selectWritten+`AND p.author_id = ?`, episode, authorID)
}

// Written is when the post was written, as Tx.Written tells it.
func (p Posting) Written() time.Time {
	if p.Time.IsZero() || p.Time.After(p.Seen) {
		return p.Seen
	}
	return p.Time
}
