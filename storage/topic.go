package storage

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Role is what a topic, or one of its posts, is to an episode.
type Role string

// Roles.
const (
	// Story is played in, and answered.
	Story Role = "story"
	// Dice takes declarations, and may serve several episodes.
	Dice Role = "dice"
	// Talk is only stored.
	Talk Role = "talk"
	// Aside is a post that is kept but is no part of the episode: its topic was removed, or it is in
	// a dice topic and not placed here. It may hold another episode's secrets, so nothing shows it.
	Aside Role = "aside"
)

// EpisodeTopic is one of an episode's topics.
type EpisodeTopic struct {
	Episode int64
	// Key is empty for the first topic. Another's comes from the forum's id for it, and ends the ids of its posts.
	Key            string
	URL            string
	Role           Role
	Added, Removed time.Time
	Start          TopicStart
	Topic
}

// TopicStart is where ruling begins in a topic that is not the first.
type TopicStart struct {
	// From is the position of the first post to rule.
	From int64 `json:"from,omitempty"`
	// Pending is set until a dice topic's past has been set apart: the posts up to the forum's id After, or else up to Time.
	// With AtGM it ends at a GM's last post instead.
	Pending bool      `json:"pending,omitempty"`
	AtGM    bool      `json:"at_gm,omitempty"`
	After   string    `json:"after,omitempty"`
	Time    time.Time `json:"time,omitzero"`
}

// Name is the topic's title, or its address until that is known.
func (t EpisodeTopic) Name() string { return cmp.Or(strings.TrimSpace(t.Title), t.URL) }

// PostID is what the episode calls a post of the topic, since some engines number the posts of each topic from 1.
func (t EpisodeTopic) PostID(forumID string) string { return forumID + t.suffix() }

// ForumID is the reverse of PostID.
func (t EpisodeTopic) ForumID(postID string) string { return strings.TrimSuffix(postID, t.suffix()) }

func (t EpisodeTopic) suffix() string {
	if t.Key == "" {
		return ""
	}
	return "-t" + t.Key
}

// First returns the topic that the episode began in.
func (e Episode) First() EpisodeTopic {
	return EpisodeTopic{Episode: e.ID, URL: e.URL, Role: Story, Added: e.Created, Start: TopicStart{From: e.Play.From}, Topic: e.Topic}
}

// Topics lists the episode's topics in the order added, without the removed ones.
func (e Episode) Topics() []EpisodeTopic {
	return slices.DeleteFunc(append([]EpisodeTopic{e.First()}, e.More...), func(t EpisodeTopic) bool { return !t.Removed.IsZero() })
}

// Latest returns the story topic that replies go to.
func (e Episode) Latest() EpisodeTopic {
	for _, t := range slices.Backward(e.More) {
		if t.Role == Story && t.Removed.IsZero() {
			return t
		}
	}
	return e.First()
}

// TopicOf returns the topic, removed or not, that a post is from.
func (e Episode) TopicOf(postID string) EpisodeTopic {
	for _, t := range e.More {
		if strings.HasSuffix(postID, t.suffix()) {
			return t
		}
	}
	return e.First()
}

// TopicKeyed returns one of the episode's topics, removed or not.
func (e Episode) TopicKeyed(key string) (EpisodeTopic, error) {
	if i := slices.IndexFunc(e.More, func(t EpisodeTopic) bool { return t.Key == key }); i >= 0 {
		return e.More[i], nil
	} else if key != "" {
		return EpisodeTopic{}, notFound("topics.none", "topic", key, "id", e.ID)
	}
	return e.First(), nil
}

// TopicKeyed returns a topic of an episode that is not in the bin.
func (tx *Tx) TopicKeyed(episode int64, key string) (EpisodeTopic, error) {
	e, err := tx.Episode(episode)
	if err != nil {
		return EpisodeTopic{}, err
	}
	return e.TopicKeyed(key)
}

// TakesDice reports whether it is a dice topic that has not been removed.
func (t EpisodeTopic) TakesDice() bool { return t.Role == Dice && t.Removed.IsZero() }

// Locate returns what a link to a post is made of: the engine, the address of its topic and its id there.
func (e Episode) Locate(postID string) (engine, topicURL, forumID string) {
	t := e.TopicOf(postID)
	return t.Engine, t.URL, t.ForumID(postID)
}

const selectTopics = `SELECT episode, key, url, role, added, removed, start, learnt FROM topics `

func topicColumns(t *EpisodeTopic) []any {
	return []any{&t.Episode, &t.Key, &t.URL, &t.Role, asUnix{&t.Added}, asUnix{&t.Removed}, asJSON{&t.Start}, asJSON{&t.Topic}}
}

func (tx *Tx) withTopics(e Episode, err error) (Episode, error) {
	if err == nil {
		e.More, err = all(tx, topicColumns, selectTopics+`WHERE episode = ? ORDER BY id`, e.ID)
	}
	return e, err
}

// TopicsAt lists the later topics that have an address, in every episode that is not in the bin.
func (tx *Tx) TopicsAt(url string) ([]EpisodeTopic, error) {
	return all(tx, topicColumns, selectTopics+`WHERE url = ? AND removed = 0 AND episode NOT IN (`+removedEpisodes+`) ORDER BY id`, url)
}

// PutTopic adds a later topic to its episode, or changes its role, start or removal. The draft looks again at the posts that this touches.
func (tx *Tx) PutTopic(t EpisodeTopic) error {
	err := tx.exec(`INSERT INTO topics (episode, key, url, role, added, removed, start, learnt) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (episode, key) DO UPDATE SET role = excluded.role, removed = excluded.removed, start = excluded.start`,
		topicColumns(&t)...)
	return cmp.Or(err, tx.exec(followRoles+`episode = ? AND topic = ?`, t.Episode, t.Key))
}

const (
	postRole = `coalesce((SELECT iif(t.removed != 0 OR (t.role = 'dice' OR posts.placed > 0) AND posts.placed != t.episode, 'aside', t.role)
		FROM topics t WHERE t.episode = posts.episode AND t.key = posts.topic), 'story')`
	followRoles = `UPDATE posts SET role = ` + postRole + `, dirty = 1 WHERE role != ` + postRole + ` AND `
)

// saveLearnt is SaveTopic for any of an episode's topics.
func (tx *Tx) saveLearnt(t EpisodeTopic) error {
	if t.Key == "" {
		return tx.SaveTopic(t.Episode, t.Topic)
	}
	return tx.exec(`UPDATE topics SET learnt = ? WHERE episode = ? AND key = ?`, asJSON{t.Topic}, t.Episode, t.Key)
}

// TopicBookmark is Bookmark for any of an episode's topics.
func (tx *Tx) TopicBookmark(t EpisodeTopic) (Bookmark, error) {
	if t.Key == "" {
		return tx.Bookmark(t.Episode)
	}
	return one(tx, fromJSON[Bookmark], nil, `SELECT bookmark FROM topics WHERE episode = ? AND key = ?`, t.Episode, t.Key)
}

// SaveReading is SaveTopic and SaveBookmark for any of an episode's topics.
func (tx *Tx) SaveReading(t EpisodeTopic, b Bookmark) error {
	if t.Key == "" {
		return cmp.Or(tx.saveLearnt(t), tx.SaveBookmark(t.Episode, b))
	}
	return cmp.Or(tx.saveLearnt(t), tx.exec(`UPDATE topics SET bookmark = ? WHERE episode = ? AND key = ?`, asJSON{b}, t.Episode, t.Key))
}
