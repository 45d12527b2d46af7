package storage

import (
	"time"

	"arbiter/internal/post"
)

// Post is a stored post, with its latest version as its body.
type Post struct {
	post.Post
	// Row is the database's own id. ID is the forum's, as EpisodeTopic.PostID gives it.
	Row     int64
	Episode int64
	// Topic is its topic's key.
	Topic string
	// Position orders the posts of an episode, and Place those of a topic. Neither ever changes.
	Position, Place int64
	Role            Role
	Placed          Placement
	// Version counts from 1.
	Version int
	// Hash tells versions apart.
	Hash         string
	Declarations int
	// Page is the address at which it was last seen.
	Page    string
	Deleted time.Time

	stems string
}

const (
	postFields = `p.id, p.episode, p.forum_id, p.position, p.author, p.author_id, p.time, p.edited, p.too_long,
	p.version, p.hash, p.declarations, p.page, p.deleted, v.body, p.topic, p.place, p.role, p.placed`
	fromPosts   = ` FROM posts p JOIN post_versions v ON v.post = p.id AND v.version = p.version `
	selectPosts = `SELECT ` + postFields + fromPosts
)

func postColumns(p *Post) []any {
	return []any{&p.Row, &p.Episode, &p.ID, &p.Position, &p.Author, &p.AuthorID, asUnix{&p.Time}, &p.Edited, &p.TooLong,
		&p.Version, &p.Hash, &p.Declarations, &p.Page, asUnix{&p.Deleted}, asJSON{&p.Body}, &p.Topic, &p.Place, &p.Role, &p.Placed}
}

// Post returns a post by the forum's id, deleted or not.
func (tx *Tx) Post(episode int64, id string) (Post, error) {
	return one(tx, postColumns, notFound("storage.no-post", "id", id), selectPosts+`WHERE p.episode = ? AND p.forum_id = ?`, episode, id)
}

// PostBody returns one version of a post.
func (tx *Tx) PostBody(row int64, version int) (post.Node, error) {
	return one(tx, fromJSON[post.Node], notFound("storage.no-post", "id", row),
		`SELECT body FROM post_versions WHERE post = ? AND version = ?`, row, version)
}

// SavePosts stores new posts, or new versions of known ones, for the draft to look at.
// A known post keeps its position and its time.
func (tx *Tx) SavePosts(posts ...*Post) error {
	merged, err := tx.order(posts)
	if err != nil {
		return err
	}
	head, err := tx.sql.PrepareContext(tx.ctx, `INSERT INTO posts
		(episode, forum_id, position, author, author_id, time, edited, too_long, version, hash, declarations, page, topic, place, role)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (episode, forum_id) DO UPDATE SET version = version + 1, edited = excluded.edited, too_long = excluded.too_long,
			author_id = coalesce(nullif(excluded.author_id, ''), author_id),
			hash = excluded.hash, declarations = excluded.declarations, page = excluded.page, deleted = 0, dirty = 1
		RETURNING id, version`)
	if err != nil {
		return err
	}
	defer func() { _ = head.Close() }() // as the end of the transaction would
	version, err := tx.sql.PrepareContext(tx.ctx, `INSERT INTO post_versions (post, version, seen, body) VALUES (?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	defer func() { _ = version.Close() }()
	for _, p := range posts {
		if merged[p.Episode] {
			if err := tx.position(p); err != nil {
				return err
			}
		}
		err := head.QueryRowContext(tx.ctx, p.Episode, p.ID, p.Position, p.Author, p.AuthorID, asUnix{&p.Time},
			p.Edited, p.TooLong, p.Hash, p.Declarations, p.Page, p.Topic, p.Place, p.Role).Scan(&p.Row, &p.Version)
		if err != nil {
			return err
		}
		if _, err := version.ExecContext(tx.ctx, p.Row, p.Version, asUnix{&tx.Now}, asJSON{&p.Body}); err != nil {
			return err
		}
	}
	return tx.index(posts)
}

// TouchPost records that a known post was seen again with the same words: its
// page and edit marker, its author's id if one is given, and that it is not deleted.
func (tx *Tx) TouchPost(p *Post) error {
	if p.Hash != "" { // the same words with other attachments are no new version
		err := tx.exec(`UPDATE post_versions SET body = ?1 WHERE (post, version) IN
			(SELECT id, version FROM posts WHERE episode = ?2 AND forum_id = ?3 AND hash != ?4)`, asJSON{&p.Body}, p.Episode, p.ID, p.Hash)
		if err != nil {
			return err
		}
	}
	return tx.exec(`UPDATE posts SET hash = coalesce(nullif(?6, ''), hash),
		page = ?1, edited = edited OR ?2, author_id = coalesce(nullif(?3, ''), author_id),
		dirty = dirty OR deleted != 0 OR ?3 NOT IN ('', author_id), deleted = 0 WHERE episode = ?4 AND forum_id = ?5`,
		p.Page, p.Edited, p.AuthorID, p.Episode, p.ID, p.Hash)
}

// DeletePost marks a post as gone from the forum. Its versions stay.
func (tx *Tx) DeletePost(episode int64, id string) error {
	return tx.exec(`UPDATE posts SET deleted = ?, dirty = 1 WHERE episode = ? AND forum_id = ? AND deleted = 0`,
		asUnix{&tx.Now}, episode, id)
}

// PostCounts sums up a topic. Posts and Declarations leave out deleted posts.
type PostCounts struct{ Posts, Deleted, Declarations int }

// PostCounts counts an episode's posts. It reads them all, so it is not for each poll.
func (tx *Tx) PostCounts(episode int64) (PostCounts, error) {
	return one(tx, func(c *PostCounts) []any { return []any{&c.Posts, &c.Deleted, &c.Declarations} }, nil,
		`SELECT count(*) FILTER (WHERE deleted = 0), count(*) FILTER (WHERE deleted != 0),
		coalesce(sum(declarations) FILTER (WHERE deleted = 0), 0) FROM posts WHERE episode = ? AND role != 'aside'`, episode)
}
