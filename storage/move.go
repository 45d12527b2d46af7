package storage

import "cmp"

// MoveEpisode gives an episode a new address and board. Its posts are to be looked for from that address on.
func (tx *Tx) MoveEpisode(episode int64, url, board string) error {
	return cmp.Or(
		tx.exec(`UPDATE episodes SET url = ?, board = ?, error = '{}' WHERE id = ?`, url, board, episode),
		tx.exec(`UPDATE posts SET page = ? WHERE episode = ?`, url, episode),
	)
}

// AbsorbEpisode removes an episode in which nothing was ever read or done, and lists another
// in its place. It reports false, and changes nothing, for any other.
func (tx *Tx) AbsorbEpisode(blank, into int64) (bool, error) {
	used, err := one(tx, itself[bool], nil, `SELECT ?1 IN (SELECT episode FROM posts WHERE episode = ?1
		UNION ALL SELECT episode FROM drafts UNION ALL SELECT episode FROM ledger UNION ALL SELECT episode FROM moderation)`, blank)
	if err != nil || used {
		return false, err
	}
	return true, cmp.Or(tx.exec(`UPDATE section_topics SET episode = ? WHERE episode = ?`, into, blank), tx.DiscardEpisode(blank))
}

// MoveSection gives a section a new address.
func (tx *Tx) MoveSection(section int64, url string) error {
	return tx.exec(`UPDATE sections SET url = ?, error = '{}' WHERE id = ?`, url, section)
}

// RemoveBoard forgets a board's settings.
func (tx *Tx) RemoveBoard(url string) error { return tx.exec(`DELETE FROM boards WHERE url = ?`, url) }
