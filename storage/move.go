package storage

import (
	"cmp"

	"arbiter/internal/msg"
)

// MoveTopic gives one of an episode's topics a new address and board. Its posts are to be looked for from that address on.
func (tx *Tx) MoveTopic(t EpisodeTopic, url, board string) error {
	t.Board, t.Error = board, msg.Text{}
	err := cmp.Or(tx.saveLearnt(t), tx.exec(`UPDATE posts SET page = ? WHERE episode = ? AND topic = ?`, url, t.Episode, t.Key))
	if t.Key == "" {
		return cmp.Or(err, tx.SaveEpisodeURL(t.Episode, url))
	}
	return cmp.Or(err, tx.exec(`UPDATE topics SET url = ? WHERE episode = ? AND key = ?`, url, t.Episode, t.Key))
}

// AbsorbEpisode removes an episode in which nothing was ever read or done, and lists another
// in its place. It reports false, and changes nothing, for any other.
func (tx *Tx) AbsorbEpisode(blank, into int64) (bool, error) {
	used, err := one(tx, itself[bool], nil, `SELECT ?1 IN (SELECT episode FROM posts WHERE episode = ?1
		UNION ALL SELECT episode FROM drafts UNION ALL SELECT episode FROM ledger UNION ALL SELECT episode FROM moderation
		UNION ALL SELECT episode FROM topics)`, blank)
	if err != nil || used {
		return false, err
	}
	return true, cmp.Or(tx.exec(`UPDATE section_topics SET episode = nullif(?1, 0), followed = followed AND ?1 != 0 WHERE episode = ?2`,
		into, blank), tx.DiscardEpisode(blank))
}

// MoveSection gives a section a new address.
func (tx *Tx) MoveSection(section int64, url string) error {
	return tx.exec(`UPDATE sections SET url = ?, error = '{}' WHERE id = ?`, url, section)
}

// RemoveBoard forgets a board's settings.
func (tx *Tx) RemoveBoard(url string) error { return tx.exec(`DELETE FROM boards WHERE url = ?`, url) }
