package storage

import (
	"slices"
	"time"
)

// PostPage is a stretch of a topic, in order, with its deleted posts.
type PostPage struct {
	Posts []Post
	// Earlier and Later report whether there are more on that side.
	Earlier, Later bool
}

// PageBefore returns the last posts before a position. It costs the same however long the topic is.
func (tx *Tx) PageBefore(episode, position int64, limit int) (PostPage, error) {
	return tx.postPage(episode, `p.position < ? ORDER BY p.position DESC`, position, limit)
}

// PageAfter returns the first posts after a position.
func (tx *Tx) PageAfter(episode, position int64, limit int) (PostPage, error) {
	return tx.postPage(episode, `p.position > ? ORDER BY p.position`, position, limit)
}

func (tx *Tx) postPage(episode int64, from string, position int64, limit int) (PostPage, error) {
	posts, err := all(tx, postColumns, selectPosts+`WHERE p.episode = ? AND p.role != 'aside' AND `+from+` LIMIT ?`,
		episode, position, limit)
	if err != nil || len(posts) == 0 {
		return PostPage{}, err
	}
	if posts[0].Position > posts[len(posts)-1].Position {
		slices.Reverse(posts)
	}
	page := PostPage{Posts: posts}
	err = tx.row(`SELECT EXISTS (SELECT 1 FROM posts WHERE episode = ?1 AND position < ?2 AND role != 'aside'),
		EXISTS (SELECT 1 FROM posts WHERE episode = ?1 AND position > ?3 AND role != 'aside')`,
		episode, posts[0].Position, posts[len(posts)-1].Position).Scan(&page.Earlier, &page.Later)
	return page, err
}

// inStory leaves out what is deleted, and all but the story topics.
const inStory = ` deleted = 0 AND role = 'story' `

// LatestPosts returns the last posts of the story, newest first.
func (tx *Tx) LatestPosts(episode int64, limit int) ([]Post, error) {
	return all(tx, postColumns, selectPosts+`WHERE p.episode = ? AND`+inStory+`ORDER BY p.position DESC LIMIT ?`, episode, limit)
}

// PostsAfter returns the few posts of the story that stand after a position, in order.
func (tx *Tx) PostsAfter(episode, position int64, most int) ([]Post, error) {
	return all(tx, postColumns, selectPosts+`WHERE p.episode = ? AND p.position > ? AND`+inStory+`ORDER BY p.position LIMIT ?`,
		episode, position, most)
}

// PostsBefore returns the few posts of the story that stand before a position, in order.
func (tx *Tx) PostsBefore(episode, position int64, most int) ([]Post, error) {
	return all(tx, postColumns, selectPosts+`WHERE p.id IN
		(SELECT id FROM posts WHERE episode = ? AND position < ? AND`+inStory+`ORDER BY position DESC LIMIT ?) ORDER BY p.position`,
		episode, position, most)
}

// Posting is the author and the time of a post.
type Posting struct {
	Post     string
	Position int64
	Author   string
	AuthorID string
	// Seen is when Arbiter first read the post, and Time the forum's own time, if it gives one.
	Seen, Time time.Time
	Deleted    bool
}

// Postings lists the story's posts from a position on, without the deleted ones.
func (tx *Tx) Postings(episode, from int64) ([]Posting, error) {
	postings, err := tx.AllPostings(episode, from)
	return slices.DeleteFunc(postings, func(p Posting) bool { return p.Deleted }), err
}

// AllPostings is Postings with the deleted ones.
func (tx *Tx) AllPostings(episode, from int64) ([]Posting, error) {
	return all(tx, func(p *Posting) []any {
		return []any{&p.Post, &p.Position, &p.Author, &p.AuthorID, asUnix{&p.Seen}, asUnix{&p.Time}, &p.Deleted}
	}, `SELECT p.forum_id, p.position, p.author, p.author_id, v.seen, p.time, p.deleted != 0
		FROM posts p JOIN post_versions v ON v.post = p.id AND v.version = 1
		WHERE p.episode = ? AND p.position >= ? AND p.role = 'story' ORDER BY p.position`, episode, from)
}

// EachPostSeenSince visits, in order, the story's standing posts whose present words were first seen at that time or later.
func (tx *Tx) EachPostSeenSince(episode int64, since time.Time, visit func(Post) error) error {
	return each(tx, postColumns, visit, selectPosts+`WHERE p.episode = ? AND`+inStory+`AND v.seen >= ? ORDER BY p.position`,
		episode, asUnix{&since})
}

// LastPosition returns the position of an episode's last post, or 0.
func (tx *Tx) LastPosition(episode int64) (int64, error) {
	return one(tx, itself[int64], nil, `SELECT coalesce(max(position), 0) FROM posts WHERE episode = ?`, episode)
}
