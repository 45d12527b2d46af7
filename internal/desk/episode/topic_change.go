package episode

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// StillOpen returns an episode, unless it is closed.
func StillOpen(tx *storage.Tx, id int64) (storage.Episode, error) {
	e, err := tx.Episode(id)
	if err == nil && !e.Closed.IsZero() {
		err = msg.Err("draft.closed", "episode", id)
	}
	return e, err
}

// PutTopic stores a topic, unless another episode has it. Only a dice topic is shared.
func PutTopic(tx *storage.Tx, t storage.EpisodeTopic, takeOver bool) error {
	if !slices.Contains([]storage.Role{storage.Story, storage.Dice, storage.Talk}, t.Role) {
		return msg.Err("topics.bad-role", "role", string(t.Role))
	}
	holders, err := tx.TopicsAt(t.URL)
	if err != nil {
		return err
	}
	for _, held := range holders {
		if held.Episode != t.Episode && (held.Role != storage.Dice || t.Role != storage.Dice) {
			other, err := tx.Episode(held.Episode)
			refusal := msg.Err("topics.held", "topic", held.Name(), "key", held.Key, "id", other.ID, "title", other.Name())
			return cmp.Or(err, msg.About(other.ID, refusal))
		}
	}
	if other, err := tx.EpisodeAt(t.URL); err == nil {
		if err := takeFrom(tx, other, takeOver); err != nil {
			return err
		}
	} else if !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	return tx.PutTopic(t)
}

// takeFrom puts in the bin an episode that its topic should never have begun.
func takeFrom(tx *storage.Tx, other storage.Episode, agreed bool) error {
	approved, err := tx.Drafts(other.ID, storage.DraftApproved, storage.DraftPosted)
	switch {
	case err != nil:
		return err
	case len(approved) > 0 || len(other.Topics()) > 1 || !other.Closed.IsZero():
		return msg.About(other.ID, msg.Err("topics.played", "id", other.ID, "title", other.Name()))
	case !agreed:
		return msg.About(other.ID, msg.Err("topics.take-over", "id", other.ID, "title", other.Name()))
	}
	return tx.RemoveEpisode(other.ID)
}

// TopicChange is what to do to a later topic.
type TopicChange struct {
	// Role, if set, is its new one.
	Role            storage.Role
	Remove, Restore bool
}

// changeTopic changes a later topic. Its posts stay stored whatever the change, so each can be taken back.
func changeTopic(tx *storage.Tx, episode int64, key string, change TopicChange) (storage.EpisodeTopic, error) {
	e, err := StillOpen(tx, episode)
	if err != nil {
		return storage.EpisodeTopic{}, err
	}
	t, err := e.TopicKeyed(key)
	switch {
	case err != nil:
		return t, err
	case key == "":
		return t, msg.Err("topics.first", "id", episode)
	case change.Remove:
		t.Removed = cmp.Or(t.Removed, tx.Now)
		return t, tx.PutTopic(t)
	case change.Restore:
		t.Removed = time.Time{}
		return t, PutTopic(tx, t, false)
	case change.Role == t.Role:
		return t, nil
	}
	t.Role, t.Start = change.Role, storage.TopicStart{}
	if err := PutTopic(tx, t, false); err != nil || t.Role != storage.Dice {
		return t, err
	}
	if !t.ReadWhole {
		t.Start = storage.TopicStart{Pending: true, Time: tx.Now}
		return t, tx.PutTopic(t)
	}
	last, err := tx.LastPlace(t)
	return t, cmp.Or(err, tx.SetPastApart(t, last))
}
