package storage

import (
	"errors"
	"time"

	"arbiter/internal/game"
)

// Slot is the permanent place of one tag of a post. Its source names the tag's dice.
type Slot struct {
	Source string `json:"source"`
	// Tag is as last seen.
	Tag game.Tag `json:"tag"`
	// Gone is set while the post no longer holds the tag.
	Gone bool `json:"gone,omitempty"`
	// Answered is set while an approved ruling, or the GM's word, has settled it.
	Answered bool `json:"answered,omitempty"`
}

// Slots returns a post's slots, in the order of its tags. taken is false for a
// post that no draft has taken in.
func (tx *Tx) Slots(post int64) (slots []Slot, taken bool, err error) {
	rows, err := all(tx, fromJSON[[]Slot], `SELECT slots FROM slots WHERE post = ?`, post)
	if len(rows) == 0 {
		return nil, false, err
	}
	return rows[0], true, err
}

// SaveSlots stores a post's slots.
func (tx *Tx) SaveSlots(post int64, slots []Slot) error {
	return tx.exec(`INSERT OR REPLACE INTO slots (post, slots) VALUES (?, ?)`, post, asJSON{slots})
}

// DirtyPosts lists, in order, up to limit posts that are new, edited or deleted
// since SetDirty last cleared them.
func (tx *Tx) DirtyPosts(episode int64, limit int) ([]Post, error) {
	return all(tx, postColumns, selectPosts+`WHERE p.id IN
		(SELECT id FROM posts INDEXED BY posts_dirty WHERE episode = ? AND dirty ORDER BY position LIMIT ?) ORDER BY p.position`,
		episode, limit)
}

// SetDirty says whether the draft has yet to look at a post.
func (tx *Tx) SetDirty(post int64, dirty bool) error {
	return tx.exec(`UPDATE posts SET dirty = ? WHERE id = ?`, dirty, post)
}

// ClearDirtyBefore passes over the first topic's posts before a position.
func (tx *Tx) ClearDirtyBefore(episode, position int64) error {
	const early = `WHERE episode = ? AND dirty AND position < ? AND topic = ''`
	return errors.Join(
		tx.exec(`INSERT INTO revise SELECT 'e' || episode FROM posts INDEXED BY posts_dirty `+early+` LIMIT 1`, episode, position),
		tx.exec(`UPDATE posts INDEXED BY posts_dirty SET dirty = 0 `+early, episode, position),
	)
}

// EachDirtyPost visits in order the posts that DirtyPosts would list, but for the first topic's before a position.
func (tx *Tx) EachDirtyPost(episode, from int64, visit func(Post) error) error {
	return each(tx, postColumns, visit, `SELECT `+postFields+` FROM posts p INDEXED BY posts_dirty
		JOIN post_versions v ON v.post = p.id AND v.version = p.version
		WHERE p.episode = ? AND p.dirty AND (p.position >= ? OR p.topic != '') ORDER BY p.position`, episode, from)
}

// SaveIntake stores slots by their post's row, and clears the posts that a draft has looked at, unless they have changed again.
func (tx *Tx) SaveIntake(slots map[int64][]Slot, seen []Post) error {
	type sighting struct {
		Row     int64
		Version int
		Deleted bool
		Author  string
	}
	sightings := make([]sighting, len(seen))
	for i, p := range seen {
		sightings[i] = sighting{p.Row, p.Version, !p.Deleted.IsZero(), p.AuthorID}
	}
	if len(slots) > 0 {
		err := tx.exec(`INSERT OR REPLACE INTO slots (post, slots)
			SELECT CAST(key AS INTEGER), coalesce(value, 'null') FROM json_each(?)`, asJSON{slots})
		if err != nil {
			return err
		}
	}
	if len(seen) == 0 {
		return nil
	}
	// A post may leave the draft as it was, and still change who owes the next.
	if err := tx.exec(`INSERT INTO revise SELECT 'e' || episode FROM posts WHERE id = ?`, seen[0].Row); err != nil {
		return err
	}
	return tx.exec(`UPDATE posts SET dirty = 0 WHERE id IN (SELECT p.id FROM json_each(?) s CROSS JOIN posts p ON p.id = s.value ->> 'Row'
		WHERE p.version = s.value ->> 'Version' AND (p.deleted != 0) = s.value ->> 'Deleted' AND p.author_id = s.value ->> 'Author')`,
		asJSON{sightings})
}

// Retake has the draft look again at the posts from one position up to another. One with no tags is then new to it.
func (tx *Tx) Retake(episode, from, before int64) error {
	const posts = `SELECT id FROM posts WHERE episode = ? AND position >= ? AND position < ?`
	if err := tx.exec(`DELETE FROM slots WHERE json_array_length(slots) = 0 AND post IN (`+posts+`)`, episode, from, before); err != nil {
		return err
	}
	return tx.exec(`UPDATE posts SET dirty = 1 WHERE id IN (`+posts+`)`, episode, from, before)
}

// RetakeSince has the draft look again at the posts that were written, edited or deleted since a time,
// and at those with tags that were stored before it and that no draft has taken in.
func (tx *Tx) RetakeSince(episode int64, since time.Time) error {
	return tx.exec(`UPDATE posts SET dirty = 1 WHERE id IN (SELECT p.id`+fromPosts+`WHERE p.episode = ? AND (max(v.seen, p.deleted) >= ?
		OR p.declarations > 0 AND p.id NOT IN (SELECT post FROM slots)))`, episode, asUnix{&since})
}
