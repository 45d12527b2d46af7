package storage

import (
	"time"

	"arbiter/internal/post"
)

// Post is a stored post, with its latest version as its body.
type Post struct {
	post.Post
	// Row is the database's own id; ID is the forum's.
	Row     int64
	Episode int64
	// Position orders the posts of a topic.
	Position int64
	// Version counts from 1.
	Version int
	// Hash tells versions apart.
	Hash         string
	Declarations int
	// Page is the address at which it was last seen.
	Page    string
	Deleted time.Time
}

const selectPosts = `SELECT p.id, p.episode, p.forum_id, p.position, p.author, p.author_id, p.time, p.edited, p.too_long,
	p.version, p.hash, p.declarations, p.page, p.deleted, v.body
	FROM posts p JOIN post_versions v ON v.post = p.id AND v.version = p.version `

func postColumns(p *Post) []any {
	return []any{&p.Row, &p.Episode, &p.ID, &p.Position, &p.Author, &p.AuthorID, asUnix{&p.Time}, &p.Edited, &p.TooLong,
		&p.Version, &p.Hash, &p.Declarations, &p.Page, asUnix{&p.Deleted}, asJSON{&p.Body}}
}

// Post returns a post by the forum's id, deleted or not.
func (tx *Tx) Post(episode int64, id string) (Post, error) {
	return one(tx, postColumns, notFound("storage.no-post", "id", id), selectPosts+`WHERE p.episode = ? AND p.forum_id = ?`, episode, id)
}

// PostBody returns one version of a post.
func (tx *Tx) PostBody(row int64, version int) (post.Node, error) {
	return one(tx, func(n *post.Node) []any { return []any{asJSON{n}} }, notFound("storage.no-post", "id", row),
		`SELECT body FROM post_versions WHERE post = ? AND version = ?`, row, version)
}

// SavePost stores a new post, or a new version of a known one, for the draft to look at.
func (tx *Tx) SavePost(p *Post) error {
	err := tx.row(`INSERT INTO posts (episode, forum_id, position, author, author_id, time, edited, too_long, version, hash, declarations, page)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, ?, ?, ?)
		ON CONFLICT (episode, forum_id) DO UPDATE SET version = version + 1, edited = excluded.edited, too_long = excluded.too_long,
			hash = excluded.hash, declarations = excluded.declarations, page = excluded.page, deleted = 0, dirty = 1
		RETURNING id, version`,
		p.Episode, p.ID, p.Position, p.Author, p.AuthorID, asUnix{&p.Time}, p.Edited, p.TooLong, p.Hash, p.Declarations, p.Page).Scan(&p.Row, &p.Version)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO post_versions (post, version, seen, body) VALUES (?, ?, ?, ?)`, p.Row, p.Version, asUnix{&tx.Now}, asJSON{p.Body})
}

// DeletePost marks a post as gone from the forum. Its versions stay.
func (tx *Tx) DeletePost(episode int64, id string) error {
	return tx.exec(`UPDATE posts SET deleted = ?, dirty = 1 WHERE episode = ? AND forum_id = ? AND deleted = 0`, asUnix{&tx.Now}, episode, id)
}
