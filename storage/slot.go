package storage

import "arbiter/internal/game"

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
		(SELECT id FROM posts INDEXED BY posts_dirty WHERE episode = ? AND dirty ORDER BY position LIMIT ?) ORDER BY p.position`, episode, limit)
}

// SetDirty says whether the draft has yet to look at a post.
func (tx *Tx) SetDirty(post int64, dirty bool) error {
	return tx.exec(`UPDATE posts SET dirty = ? WHERE id = ?`, dirty, post)
}

// ClearDirtyBefore passes over the posts before a position.
func (tx *Tx) ClearDirtyBefore(episode, position int64) error {
	return tx.exec(`UPDATE posts INDEXED BY posts_dirty SET dirty = 0 WHERE episode = ? AND dirty AND position < ?`, episode, position)
}

// RetakeFrom has the draft look again at every post from a position on. One with no tags is then new to it.
func (tx *Tx) RetakeFrom(episode, position int64) error {
	const posts = `SELECT id FROM posts WHERE episode = ? AND position >= ?`
	if err := tx.exec(`DELETE FROM slots WHERE json_array_length(slots) = 0 AND post IN (`+posts+`)`, episode, position); err != nil {
		return err
	}
	return tx.exec(`UPDATE posts SET dirty = 1 WHERE id IN (`+posts+`)`, episode, position)
}
