package watch

import (
	"cmp"
	"context"
	"slices"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/episode"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
	"arbiter/storage"
)

// TopicRequest is a further topic for an episode.
type TopicRequest struct {
	Episode int64
	URL     string
	// Role is Story unless set.
	Role storage.Role
	// Since, if set, is where ruling begins in a dice topic. Otherwise that is now.
	Since *storage.Since
	// TakeOver lets an episode that the topic began, and in which nothing was approved, go to the bin.
	TakeOver bool
	// May, if set, refuses an episode that the GM may not see.
	May func(episode int64) error
}

// AddTopic gives an episode a further topic, or one that it had removed; the next sync reads it.
func (s *Service) AddTopic(ctx context.Context, r TopicRequest) (t storage.EpisodeTopic, err error) {
	r.Role = cmp.Or(r.Role, storage.Story)
	if r.Since != nil && r.Role != storage.Dice {
		return t, msg.Err("topics.since-dice")
	}
	address, err := boards.CheckAddress(r.URL)
	if err != nil {
		return t, err
	}
	e, err := storage.Get(ctx, s.Store, func(tx *storage.Tx) (storage.Episode, error) { return episode.StillOpen(tx, r.Episode) })
	if err != nil {
		return t, err
	}
	otherBoard := msg.Err("topics.other-board", "url", address, "board", boards.RootOf(e))
	if boards.Host(address) != boards.Host(e.URL) {
		return t, otherBoard
	}
	page, err := topicAt(ctx, s.Boards, address)
	if err != nil {
		return t, msg.Err("topics.unread", "cause", err)
	}
	t = storage.EpisodeTopic{Episode: e.ID, URL: cmp.Or(page.Canonical, address), Role: r.Role,
		Topic: storage.Topic{Title: page.Title, Board: cmp.Or(e.Board, page.BoardURL), Engine: page.Engine}}
	switch root := boards.RootOfTopic(storage.EpisodeTopic{URL: t.URL, Topic: storage.Topic{Board: page.BoardURL}}); {
	case page.IsSection:
		return t, msg.Err("topics.section", "url", address)
	case !boards.SameRoot(root, boards.RootOf(e)):
		return t, otherBoard
	}
	t.Key = stamp.TopicKey(page.ID, t.URL)
	if r.Role == storage.Dice {
		t.Start = s.startOf(ctx, page, r.Since)
	}
	err = s.Store.Write(ctx, func(tx *storage.Tx) error {
		e, err := episode.StillOpen(tx, r.Episode)
		if err != nil {
			return err
		}
		isSame := func(had storage.EpisodeTopic) bool { return had.URL == t.URL || had.Key == t.Key }
		if i := slices.IndexFunc(e.Topics(), isSame); i >= 0 {
			return msg.Err("topics.twice", "topic", e.Topics()[i].Name(), "id", e.ID)
		}
		if err := poll.RefuseRenamed(tx, page, t.URL); err != nil {
			return err
		}
		if other, err := tx.EpisodeAt(t.URL); err == nil && r.May != nil && r.May(other.ID) != nil {
			return r.May(other.ID)
		}
		t.Added = tx.Now
		// One that comes back keeps its key, and so its posts and their dice.
		if i := slices.IndexFunc(e.More, isSame); i >= 0 {
			if e.More[i].Role == t.Role {
				t.Start = e.More[i].Start
			}
			t.Key = e.More[i].Key
		}
		return episode.PutTopic(tx, t, r.TakeOver)
	})
	return t, err
}

// startOf marks "now" by the topic's last post, since a forum's clock may show only minutes, or another zone's.
func (s *Service) startOf(ctx context.Context, page *forum.Page, since *storage.Since) storage.TopicStart {
	if since != nil && *since != storage.SinceNow {
		return storage.TopicStart{Pending: true, AtGM: *since == storage.SinceGM}
	}
	start := storage.TopicStart{Pending: true, Time: s.Store.Now()}
	ctx, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	const mostSteps = 3
	for step := 0; page.Next != ""; step++ {
		var err error
		if page, err = s.Boards.Read(ctx, cmp.Or(page.Last, page.Next)); err != nil || step == mostSteps {
			return start
		}
	}
	if len(page.Posts) > 0 {
		start.After = page.Posts[len(page.Posts)-1].ID
	}
	return start
}
