package storage

// LatestPosts returns the last posts of a topic, newest first.
func (tx *Tx) LatestPosts(episode int64, limit int) ([]Post, error) {
	return all(tx, postColumns, selectPosts+`WHERE p.episode = ? AND p.deleted = 0 ORDER BY p.position DESC LIMIT ?`, episode, limit)
}

// AnsweredPosts returns the posts of the latest round that an episode has answered.
func (tx *Tx) AnsweredPosts(episode int64) ([]RoundPost, error) {
	return one(tx, func(posts *[]RoundPost) []any { return []any{asJSON{posts}} }, nil,
		`SELECT coalesce(work -> '$.posts', '[]') FROM drafts
		WHERE id = (SELECT max(id) FROM drafts WHERE episode = ? AND status IN ('approved', 'posted'))`, episode)
}
