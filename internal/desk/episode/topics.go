package episode

import (
	"context"
	"errors"
	"math"
	"slices"

	"arbiter/internal/desk/placing"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// Topic is one of an episode's topics, removed or not, with how it stands.
type Topic struct {
	storage.EpisodeTopic
	Health poll.TopicHealth
	Posts  int
	// TakesReplies is set on the latest story topic.
	TakesReplies bool
	// Served are the open episodes that a dice topic serves, and Rolls its latest posts that declare something, the unsure first.
	Served []storage.Episode
	Rolls  []storage.Post
	// Answered holds the ids of the rolls that can no longer be moved.
	Answered map[string]bool
}

// recentRolls bounds each kind of post that is listed under a dice topic.
const recentRolls = 20

// Topics lists an episode's topics in the order added.
func (s *Service) Topics(ctx context.Context, id int64) ([]Topic, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (topics []Topic, err error) {
		e, err := tx.Episode(id)
		if err != nil {
			return nil, err
		}
		for _, held := range append([]storage.EpisodeTopic{e.First()}, e.More...) {
			t := Topic{EpisodeTopic: held, TakesReplies: held.Key == e.Latest().Key}
			if err := t.load(tx); err != nil {
				return nil, err
			}
			topics = append(topics, t)
		}
		return topics, nil
	})
}

func (t *Topic) load(tx *storage.Tx) (err error) {
	if t.Health, err = poll.HealthOfTopic(tx, t.EpisodeTopic); err != nil {
		return err
	}
	if t.Posts, err = tx.CountTopicPosts(t.EpisodeTopic, math.MinInt64, math.MaxInt64); err != nil || !t.TakesDice() {
		return err
	}
	dice, err := placing.Open(tx, t.Episode, t.Key)
	if err != nil {
		return err
	}
	unsure, unsureErr := tx.PostsPlaced(t.EpisodeTopic, storage.Unsure, recentRolls)
	placed, err := tx.LatestPlaced(t.EpisodeTopic, recentRolls)
	t.Served, t.Rolls, t.Answered = dice.Served, slices.Concat(unsure, placed), map[string]bool{}
	for i := 0; i < len(placed) && err == nil; i++ {
		t.Answered[placed[i].ID], err = dice.IsAnswered(placed[i].ID)
	}
	return errors.Join(unsureErr, err)
}

// ChangeTopic changes a later topic's role, removes it or restores it, and brings the draft up to date.
func (s *Service) ChangeTopic(ctx context.Context, id int64, key string, change TopicChange) (t storage.EpisodeTopic, err error) {
	err = s.Store.Write(ctx, func(tx *storage.Tx) (err error) {
		t, err = changeTopic(tx, id, key, change)
		return err
	})
	if err != nil {
		return t, err
	}
	return t, errors.Join(placing.Run(ctx, s.Store, id), s.Drafts.Refresh(ctx, id))
}

// Place says where a post of one of an episode's dice topics is ruled. may refuses an episode that the GM may not see.
func (s *Service) Place(ctx context.Context, id int64, postID string, where storage.Placement, may func(int64) error) error {
	var served []storage.Episode
	err := s.Store.Write(ctx, func(tx *storage.Tx) error {
		e, err := tx.Episode(id)
		if err != nil {
			return err
		}
		dice, err := placing.Open(tx, id, e.TopicOf(postID).Key)
		if err != nil {
			return err
		}
		served = dice.Served
		return dice.Place(postID, where, may)
	})
	for i := 0; i < len(served) && err == nil; i++ {
		err = s.Drafts.Refresh(ctx, served[i].ID)
	}
	return err
}

// WherePlaced tells the GM where a post of one of an episode's dice topics now is. It quotes no hidden text.
func (s *Service) WherePlaced(ctx context.Context, id int64, postID string) (msg.Text, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (msg.Text, error) {
		p, err := tx.Post(id, postID)
		if err != nil {
			return msg.Text{}, err
		}
		which := msg.T("placing.post", "author", p.Author)
		if text := msg.Excerpt(p.Body.Without(post.Hidden).OwnText(), quotedLetters); text != "" {
			which = msg.T("placing.quoted", "post", which, "text", text)
		}
		switch p.Placed {
		case storage.Nowhere:
			return msg.T("placing.nowhere", "post", which), nil
		case storage.NotHere:
			return msg.T("placing.not-here", "post", which), nil
		case storage.Unsure:
			return msg.T("placing.unsure", "post", which), nil
		}
		e, err := tx.Episode(int64(p.Placed))
		return msg.T("placing.placed", "post", which, "title", e.Name()), err
	})
}

// quotedLetters is enough to tell a post from its author's others.
const quotedLetters = 40

// RoleName is what a GM calls a role.
func RoleName(role storage.Role) msg.Text {
	switch role {
	case storage.Dice:
		return msg.T("topics.dice")
	case storage.Talk:
		return msg.T("topics.talk")
	}
	return msg.T("topics.story")
}

// Became tells the GM what a topic that was added or changed now is.
func Became(t storage.EpisodeTopic) msg.Text {
	args := []any{"topic", t.Name(), "id", t.Episode, "key", t.Key}
	switch {
	case !t.Removed.IsZero():
		return msg.T("topics.removed", args...)
	case t.Role == storage.Story:
		return msg.T("topics.is-story", args...)
	case t.Role == storage.Talk:
		return msg.T("topics.is-talk", args...)
	case t.Start.Pending && t.Start.Time.IsZero():
		return msg.T("topics.is-dice-since", args...)
	}
	return msg.T("topics.is-dice", args...)
}
