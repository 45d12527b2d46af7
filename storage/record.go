package storage

import (
	"cmp"
	"time"

	"arbiter/internal/post"
)

// PostRecord is all that is stored about a post, but for its earlier versions.
type PostRecord struct {
	Post
	// Seen is when its latest version was first read.
	Seen time.Time
	// Dirty is set until the draft has looked at it, and Taken once it has slots, even none.
	Dirty, Taken bool
	Slots        []Slot
}

// PostVersion is a post's words at one time.
type PostVersion struct {
	Seen time.Time
	Body post.Node
}

// EachPostRecord visits in order the posts from one position to another, both included.
func (tx *Tx) EachPostRecord(episode, from, to int64, visit func(PostRecord) error) error {
	columns := func(r *PostRecord) []any {
		return append(postColumns(&r.Post), asUnix{&r.Seen}, &r.Dirty, &r.Taken, asJSON{&r.Slots})
	}
	return each(tx, columns, visit, `SELECT `+postFields+`, v.seen, p.dirty, s.post IS NOT NULL, coalesce(s.slots, 'null')`+
		fromPosts+`LEFT JOIN slots s ON s.post = p.id
		WHERE p.episode = ? AND p.position BETWEEN ? AND ? ORDER BY p.position, p.id`, episode, from, to)
}

// EarlierVersions lists a post's versions before its latest, oldest first.
func (tx *Tx) EarlierVersions(p Post) ([]PostVersion, error) {
	if p.Version == 1 {
		return nil, nil
	}
	return all(tx, func(v *PostVersion) []any { return []any{asUnix{&v.Seen}, asJSON{&v.Body}} },
		`SELECT seen, body FROM post_versions WHERE post = ? AND version < ? ORDER BY version`, p.Row, p.Version)
}

// PostOutline is as much of a post as it takes to plan a book.
type PostOutline struct {
	ID               string
	Position         int64
	Author, AuthorID string
	Time             time.Time
	Deleted          bool
	// Size is that of its stored body, in bytes.
	Size     int
	Pictures bool
}

// EachPostOutline visits an episode's posts in order.
func (tx *Tx) EachPostOutline(episode int64, visit func(PostOutline) error) error {
	columns := func(o *PostOutline) []any {
		return []any{&o.ID, &o.Position, &o.Author, &o.AuthorID, asUnix{&o.Time}, &o.Deleted, &o.Size, &o.Pictures}
	}
	return each(tx, columns, visit, `SELECT p.forum_id, p.position, p.author, p.author_id, p.time, p.deleted != 0,
		octet_length(v.body), (v.body GLOB ? OR v.body GLOB '*"f":*')`+fromPosts+`
		WHERE p.episode = ? AND p.role != 'aside' ORDER BY p.position, p.id`,
		`*"`+string(post.Image)+`"*`, episode)
}

// DraftRecord is a draft with how far its reply has got.
type DraftRecord struct {
	Draft
	Posts   []ReplyPost
	Sending Sending
}

// EachDraftRecord visits an episode's drafts, oldest first.
func (tx *Tx) EachDraftRecord(episode int64, visit func(DraftRecord) error) error {
	columns := func(r *DraftRecord) []any {
		return append(draftColumns(&r.Draft), asJSON{&r.Posts}, asJSON{&r.Sending})
	}
	return each(tx, columns, visit, `SELECT `+draftFields+`,
		(SELECT json_group_array(json_object('Draft', r.draft, 'Part', r.part, 'Post', p.forum_id) ORDER BY r.part)
			FROM reply_posts r JOIN posts p ON p.id = r.post WHERE r.draft = drafts.id),
		coalesce((SELECT sending FROM sendings WHERE draft = drafts.id), '{}')
		FROM drafts WHERE id IN (SELECT id FROM drafts WHERE episode = ?) ORDER BY id`, episode)
}

// RestorePost stores a post that is new to the database just as it once was, and gives it its Row.
func (tx *Tx) RestorePost(r *PostRecord, earlier []PostVersion) error {
	r.Version, r.Place, r.Role = len(earlier)+1, cmp.Or(r.Place, r.Position), cmp.Or(r.Role, Story)
	err := tx.row(`INSERT INTO posts (episode, forum_id, position, author, author_id, time, edited, too_long, version, hash,
		declarations, page, deleted, dirty, topic, place, role, placed)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		r.Episode, r.ID, r.Position, r.Author, r.AuthorID, asUnix{&r.Time}, r.Edited, r.TooLong, r.Version, r.Hash,
		r.Declarations, r.Page, asUnix{&r.Deleted}, r.Dirty, r.Topic, r.Place, r.Role, r.Placed).Scan(&r.Row)
	if err != nil {
		return err
	}
	for i, v := range append(earlier, PostVersion{r.Seen, r.Body}) {
		err := tx.exec(`INSERT INTO post_versions (post, version, seen, body) VALUES (?, ?, ?, ?)`,
			r.Row, i+1, asUnix{&v.Seen}, asJSON{&v.Body})
		if err != nil {
			return err
		}
	}
	if !r.Taken {
		return nil
	}
	return tx.SaveSlots(r.Row, r.Slots)
}

// IndexPosts makes restored posts searchable. Many at once are far quicker than one by one.
func (tx *Tx) IndexPosts(posts []*Post) error { return tx.index(posts) }
