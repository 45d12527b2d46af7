package placing

import (
	"cmp"
	"slices"

	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// Place is the GM's word on where a post is ruled. may refuses an episode that the GM may not see.
// NotHere is said of all the episodes that the GM sees, and leaves the question open in the others.
func (t *Topic) Place(postID string, where storage.Placement, may func(episode int64) error) error {
	isNoEpisode := slices.Contains([]storage.Placement{storage.Unsure, storage.Nowhere, storage.NotHere}, where)
	if !isNoEpisode && !t.serves(int64(where)) {
		return msg.Err("topics.not-served", "topic", t.Name(), "id", int64(where))
	}
	_, missing := t.tx.Post(t.Episode, postID)
	copies, err := t.copiesOf(t.ForumID(postID))
	if err = cmp.Or(missing, err); err != nil {
		return err
	}
	if err := t.checkRights(copies, where, may); err != nil {
		return err
	}
	for _, held := range copies {
		answered, err := t.isAnswered(held)
		if err != nil || answered && where != storage.Placement(held.Episode) {
			return cmp.Or(err, msg.About(held.Episode, msg.Err("topics.answered", "id", held.Episode)))
		}
		now := where
		if where == storage.NotHere && held.Placed != storage.NotHere && may(held.Episode) != nil {
			now = storage.Unsure
		}
		if err := t.tx.PlacePost(held, now); err != nil {
			return err
		}
	}
	return nil
}

// checkRights refuses what would touch an episode that the GM may not see.
func (t *Topic) checkRights(copies []storage.Post, where storage.Placement, may func(episode int64) error) error {
	// Hidden text may be the secret of any of them.
	showsSecret := where > 0 && copies[0].Body.Holds(post.Hidden)
	for _, e := range t.Served {
		here := storage.Placement(e.ID)
		isRuledHere := slices.ContainsFunc(copies, func(held storage.Post) bool { return held.Episode == e.ID && held.Placed == here })
		switch refusal := may(e.ID); {
		case refusal == nil:
		case where == here, isRuledHere, copies[0].Placed == here, showsSecret:
			return refusal
		case where == storage.Nowhere:
			return msg.Err("limits.not-nowhere")
		}
	}
	return nil
}

// IsAnswered reports whether any episode has answered a post, which then cannot be moved.
func (t *Topic) IsAnswered(postID string) (bool, error) {
	copies, err := t.copiesOf(t.ForumID(postID))
	for _, held := range copies {
		if answered, err := t.isAnswered(held); answered || err != nil {
			return answered, err
		}
	}
	return false, err
}
