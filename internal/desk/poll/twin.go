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

// IsTopicOf reports whether a page is of an episode's topic, at whatever address: it has the
// topic's id, where that is known, and one of its posts under the same id.
func IsTopicOf(tx *storage.Tx, e storage.Episode, page *forum.Page) (bool, error) {
	posts, ids := map[string]post.Post{}, []string{}
	for _, p := range page.Posts {
		posts[p.ID], ids = p, append(ids, p.ID)
	}
	marks, err := tx.PostMarks(e.ID, ids)
	sharesPost := slices.ContainsFunc(marks, func(known storage.PostMark) bool {
		// A move changes the links in a post, and a guest may not see all of it.
		p := posts[known.ID]
		looksAlike := !p.Time.IsZero() && p.Time.Equal(known.Time) && page.Title == e.Title
		return looksAlike || ingest.Hash(p.Body) == known.Hash
	})
	if err != nil || !sharesPost {
		return false, err
	}
	// Posts that a moderator has split off keep their ids in another topic.
	bookmark, err := tx.Bookmark(e.ID)
	at, _ := placeOf(bookmark) // a garbled one is as good as none
	return page.ID == "" || at.TopicID == "" || page.ID == at.TopicID, err
}

// RefuseTwin refuses the address of a topic that is already an episode under another.
func RefuseTwin(tx *storage.Tx, page *forum.Page, address string) error {
	episodes, err := tx.Episodes(0)
	for _, e := range episodes {
		// A board that gives its topics no ids may number the posts of each from 1.
		if e.URL == address || page.ID == "" && e.Board == page.BoardURL {
			continue
		}
		if same, err := IsTopicOf(tx, e, page); err != nil || same {
			return cmp.Or(err, msg.Err("poll.same-topic", "url", address, "id", e.ID, "title", e.Name()))
		}
	}
	return err
}
