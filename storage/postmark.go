package storage

import (
	"cmp"
	"time"
)

// PostMark is as much of a post as a poll compares with the forum. Its ID is the forum's own, and its Position is its place in its topic.
type PostMark struct {
	ID       string
	Position int64
	Hash     string
	Page     string
	AuthorID string
	Time     time.Time
	Edited   bool
	Deleted  bool
}

func (tx *Tx) marks(t EpisodeTopic, which string, args ...any) ([]PostMark, error) {
	marks, err := all(tx, func(m *PostMark) []any {
		return []any{&m.ID, &m.Position, &m.Hash, &m.Page, &m.AuthorID, asUnix{&m.Time}, &m.Edited, &m.Deleted}
	}, `SELECT forum_id, place, hash, page, author_id, time, edited, deleted != 0 FROM posts WHERE episode = ? AND `+which,
		append([]any{t.Episode}, args...)...)
	for i := range marks {
		marks[i].ID = t.ForumID(marks[i].ID)
	}
	return marks, err
}

// TopicMarks returns those of a topic's posts that are stored, deleted or not.
func (tx *Tx) TopicMarks(t EpisodeTopic, forumIDs []string) ([]PostMark, error) {
	ids := make([]string, len(forumIDs))
	for i, id := range forumIDs {
		ids[i] = t.PostID(id)
	}
	return tx.marks(t, `forum_id IN (SELECT value FROM json_each(?))`, asJSON{ids})
}

const liveBetween = `topic = ? AND place > ? AND place < ? AND deleted = 0`

// TopicMarksBetween lists in order up to limit posts, not deleted, strictly between two places.
func (tx *Tx) TopicMarksBetween(t EpisodeTopic, after, before int64, limit int) ([]PostMark, error) {
	return tx.marks(t, liveBetween+` ORDER BY place LIMIT ?`, t.Key, after, before, limit)
}

// CountTopicPosts is the number of posts that TopicMarksBetween could list.
func (tx *Tx) CountTopicPosts(t EpisodeTopic, after, before int64) (int, error) {
	return one(tx, itself[int], nil, `SELECT count(*) FROM posts WHERE episode = ? AND `+liveBetween, t.Episode, t.Key, after, before)
}

// TopicMarkAfter returns the first post after a place, even a deleted one, or the zero mark.
func (tx *Tx) TopicMarkAfter(t EpisodeTopic, place int64) (PostMark, error) {
	marks, err := tx.marks(t, `topic = ? AND place > ? ORDER BY place LIMIT 1`, t.Key, place)
	return cmp.Or(marks...), err
}

// LastPlace returns the place of a topic's last post, or 0.
func (tx *Tx) LastPlace(t EpisodeTopic) (int64, error) {
	return one(tx, itself[int64], nil, `SELECT coalesce(max(place), 0) FROM posts WHERE episode = ? AND topic = ?`, t.Episode, t.Key)
}

// PostMarks returns those of an episode's posts that are stored, deleted or not, under the episode's ids for them.
func (tx *Tx) PostMarks(episode int64, ids []string) ([]PostMark, error) {
	return tx.TopicMarks(EpisodeTopic{Episode: episode}, ids)
}

// PostMarksBetween is TopicMarksBetween for an episode's first topic.
func (tx *Tx) PostMarksBetween(episode, after, before int64, limit int) ([]PostMark, error) {
	return tx.TopicMarksBetween(EpisodeTopic{Episode: episode}, after, before, limit)
}

// CountPostsBetween is CountTopicPosts for an episode's first topic.
func (tx *Tx) CountPostsBetween(episode, after, before int64) (int, error) {
	return tx.CountTopicPosts(EpisodeTopic{Episode: episode}, after, before)
}

// PostMarkAfter is TopicMarkAfter for an episode's first topic.
func (tx *Tx) PostMarkAfter(episode, position int64) (PostMark, error) {
	return tx.TopicMarkAfter(EpisodeTopic{Episode: episode}, position)
}
