package storage

// ReplyPost is a part of a reply as found in the topic.
type ReplyPost struct {
	Draft int64
	// Part counts from 1.
	Part int
	// Post is the forum's id.
	Post string
}

// SaveReplyPost records that a post holds a part of a reply. The first post found for a part stays.
func (tx *Tx) SaveReplyPost(draft int64, part int, post int64) error {
	return tx.exec(`INSERT OR IGNORE INTO reply_posts (draft, part, post) VALUES (?, ?, ?)`, draft, part, post)
}

// ReplyPosts lists the parts of a reply that have been found.
func (tx *Tx) ReplyPosts(draft int64) ([]ReplyPost, error) {
	return all(tx, func(r *ReplyPost) []any { return []any{&r.Draft, &r.Part, &r.Post} },
		`SELECT r.draft, r.part, p.forum_id FROM reply_posts r JOIN posts p ON p.id = r.post WHERE r.draft = ? ORDER BY r.part`, draft)
}

// IsReply reports whether a post holds a part of any reply.
func (tx *Tx) IsReply(post int64) (bool, error) {
	return one(tx, itself[bool], nil, `SELECT EXISTS (SELECT 1 FROM reply_posts WHERE post = ?)`, post)
}

// DropReplyPost forgets that a post holds parts of a reply.
func (tx *Tx) DropReplyPost(draft, post int64) error {
	return tx.exec(`DELETE FROM reply_posts WHERE draft = ? AND post = ?`, draft, post)
}

// RepliesIn lists the drafts of whose replies a post holds a part.
func (tx *Tx) RepliesIn(post int64) ([]int64, error) {
	return all(tx, itself[int64], `SELECT DISTINCT draft FROM reply_posts WHERE post = ? ORDER BY draft`, post)
}
