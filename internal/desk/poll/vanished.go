package poll

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// A poll does not take so many missing posts for deleted, or the smaller number if they are most of the topic.
const (
	manyPosts    = 10
	severalPosts = 4
)

// rights is what the pages of one poll showed of the reader's rights, and whether one may have been cut short.
type rights struct{ member, guest, whispers, unclosed bool }

func (r *rights) note(page *forum.Page) {
	r.member, r.guest, r.unclosed = r.member || page.LoggedIn, r.guest || !page.LoggedIn, r.unclosed || page.Unclosed
	r.whispers = r.whispers || slices.ContainsFunc(page.Posts, func(p post.Post) bool { return isWhisper(page.Engine, p) })
}

// isWhisper tells a post that its forum shows to staff alone, and leaves out for all others.
func isWhisper(engine string, p post.Post) bool {
	return engine == "discourse" && len(p.Body.Children) == 1 && p.Body.Children[0].Kind == post.Hidden
}

func (m *memory) lostRights(count int) error {
	return msg.Err("poll.lost-rights", "count", count, "which", m.which())
}

// checkRights refuses a guest's page on which a post has lost the hidden text that a member saw.
func (m *memory) checkRights(page *forum.Page, news []ingest.Sighting) error {
	m.rights.note(page)
	if page.LoggedIn || !m.next.place.AsMember {
		return nil
	}
	for _, s := range news {
		if s.Change != ingest.Rewritten || s.Post.Body.Holds(post.Hidden) {
			continue
		}
		was, err := ask(m, func(tx *storage.Tx) (storage.Post, error) { return tx.Post(m.episode.ID, m.topic.PostID(s.Post.ID)) })
		if err != nil || was.Body.Holds(post.Hidden) {
			return cmp.Or(err, m.lostRights(1))
		}
	}
	return nil
}

// doubtDeletion returns the reason, if there is one, not to take the missing posts for deleted.
func (m *memory) doubtDeletion(missing []string) (doubt, err error) {
	if len(missing) == 0 {
		return nil, nil
	}
	if m.next.place.AsMember && m.rights.guest {
		return m.lostRights(len(missing)), nil
	}
	return ask(m, func(tx *storage.Tx) (doubt, err error) {
		for _, gone := range missing[:min(len(missing), manyPosts)] {
			p, err := tx.Post(m.episode.ID, m.topic.PostID(gone))
			if err != nil {
				return nil, err
			}
			if isWhisper(m.next.topic.Engine, p.Post) && !m.rights.whispers {
				return m.lostRights(len(missing)), nil
			}
		}
		standing, err := tx.CountTopicPosts(m.topic, math.MinInt64, math.MaxInt64)
		if m.rights.unclosed || len(missing) >= manyPosts || len(missing) >= severalPosts && 2*len(missing) > standing {
			return msg.Err("poll.vanished", "count", len(missing), "which", m.which()), err
		}
		return nil, err
	})
}

// ConfirmDeleted takes the GM's word that what the last poll missed is deleted, and returns the number of posts.
// One that shows again is restored like any other.
func ConfirmDeleted(tx *storage.Tx, episode int64, key string) (int, error) {
	t, err := tx.TopicKeyed(episode, key)
	if err != nil {
		return 0, err
	}
	bookmark, err := tx.TopicBookmark(t)
	if err != nil {
		return 0, err
	}
	at, _ := placeOf(bookmark) // a garbled one is as good as none
	if !at.Asks {
		return 0, msg.Err("poll.none-vanished", "id", episode)
	}
	for _, id := range at.Vanished {
		if err := tx.DeletePost(episode, t.PostID(id)); err != nil {
			return 0, err
		}
	}
	if bookmark.Cursor, err = json.Marshal(place{Cursor: at.Cursor}); err != nil {
		return 0, err
	}
	t.Error = msg.Text{}
	return len(at.Vanished), tx.SaveReading(t, bookmark)
}
