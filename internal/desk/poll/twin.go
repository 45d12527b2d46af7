package poll

import (
	"cmp"
	"slices"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// IsTopicOf reports whether a page is of a topic that is an episode's alone: any but a dice topic.
func IsTopicOf(tx *storage.Tx, e storage.Episode, page *forum.Page) (same bool, err error) {
	for _, t := range e.Topics() {
		if t.Role != storage.Dice && !same && err == nil {
			same, err = IsPageOf(tx, t, page)
		}
	}
	return same, err
}

// IsPageOf reports whether a page is of a topic, at whatever address: it has the
// topic's id, where that is known, and one of its posts under the same id.
func IsPageOf(tx *storage.Tx, t storage.EpisodeTopic, page *forum.Page) (bool, error) {
	posts, ids := map[string]post.Post{}, []string{}
	for _, p := range page.Posts {
		posts[p.ID], ids = p, append(ids, p.ID)
	}
	marks, err := tx.TopicMarks(t, ids)
	sharesPost := slices.ContainsFunc(marks, func(known storage.PostMark) bool {
		// A move changes the links in a post, and a guest may not see all of it.
		p := posts[known.ID]
		looksAlike := !p.Time.IsZero() && p.Time.Equal(known.Time) && page.Title == t.Title
		return looksAlike || ingest.Hash(p.Body) == known.Hash
	})
	if err != nil || !sharesPost {
		return false, err
	}
	// Posts that a moderator has split off keep their ids in another topic.
	bookmark, err := tx.TopicBookmark(t)
	at, _ := placeOf(bookmark) // a garbled one is as good as none
	return page.ID == "" || at.TopicID == "" || page.ID == at.TopicID, err
}

// RefuseTwin refuses, as a new episode's, the address of a topic that an episode has under another, or as a later topic.
func RefuseTwin(tx *storage.Tx, page *forum.Page, address string) error {
	return cmp.Or(refuseLater(tx, address), RefuseRenamed(tx, page, address))
}

// refuseLater refuses the address of an episode's later topic.
func refuseLater(tx *storage.Tx, address string) error {
	topics, err := tx.TopicsAt(address)
	if len(topics) == 0 {
		return err
	}
	e, err := tx.Episode(topics[0].Episode)
	refusal := msg.Err("topics.held", "topic", topics[0].Name(), "key", topics[0].Key, "id", e.ID, "title", e.Name())
	return cmp.Or(err, msg.About(e.ID, refusal))
}

// RefuseRenamed refuses the address of a topic that an episode has under another.
func RefuseRenamed(tx *storage.Tx, page *forum.Page, address string) error {
	episodes, err := tx.Episodes(0)
	for _, e := range episodes {
		for _, t := range e.Topics() {
			// A board that gives its topics no ids may number the posts of each from 1.
			if t.URL == address || page.ID == "" && t.Board == page.BoardURL {
				continue
			}
			if same, err := IsPageOf(tx, t, page); err != nil || same {
				return cmp.Or(err, msg.About(e.ID, msg.Err("poll.same-topic", "url", address, "id", e.ID, "title", e.Name())))
			}
		}
	}
	return err
}
