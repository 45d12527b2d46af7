package storage

import "slices"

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
	posts, err := all(tx, postColumns, selectPosts+`WHERE p.episode = ? AND `+from+` LIMIT ?`, episode, position, limit)
	if err != nil || len(posts) == 0 {
		return PostPage{}, err
	}
	if posts[0].Position > posts[len(posts)-1].Position {
		slices.Reverse(posts)
	}
	page := PostPage{Posts: posts}
	err = tx.row(`SELECT EXISTS (SELECT 1 FROM posts WHERE episode = ?1 AND position < ?2),
		EXISTS (SELECT 1 FROM posts WHERE episode = ?1 AND position > ?3)`,
		episode, posts[0].Position, posts[len(posts)-1].Position).Scan(&page.Earlier, &page.Later)
	return page, err
}
