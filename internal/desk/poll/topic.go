// Package poll brings the stored posts of topics, and the lists of sections,
// up to date with their forums.
package poll

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/desk/boards"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// Poller polls. Two must not poll one topic or section at once.
type Poller struct {
	Store  *storage.Store
	Reader ingest.Reader
	// MovedTo, if set, is as forum.Client's. Without it a redirect is merely followed.
	MovedTo func(ctx context.Context, address string) string
}

// Options widen a poll; each is as in ingest.Walk.
type Options struct {
	// Topic is the key of the topic to poll.
	Topic       string
	Full        bool
	OldPages    int
	OnPage      func(*forum.Page) bool
	BeginsAt    func(tx *storage.Tx, episode int64, p post.Post) (bool, error)
	SkipHistory bool
}

// News counts what a poll stored.
type News struct{ Added, Edited, Deleted int }

// Add counts in another poll's.
func (n *News) Add(more News) {
	n.Added, n.Edited, n.Deleted = n.Added+more.Added, n.Edited+more.Edited, n.Deleted+more.Deleted
}

// Topic polls one of an episode's topics. A failure keeps what was read, marks nothing
// deleted, and is also stored as the topic's error. With ingest.ErrSection,
// the episode has been replaced by a section.
func (p Poller) Topic(ctx context.Context, episode int64, options Options) (News, error) {
	// What has been read is stored even when the poll is being stopped.
	storing := context.WithoutCancel(ctx)
	m := &memory{store: p.Store, storing: storing}
	walk := ingest.Walk{Memory: m, Full: options.Full, OldPages: options.OldPages, OnPage: options.OnPage, SkipHistory: options.SkipHistory}
	if options.BeginsAt != nil {
		walk.BeginsAt = func(read post.Post) (bool, error) {
			return ask(m, func(tx *storage.Tx) (bool, error) { return options.BeginsAt(tx, episode, read) })
		}
	}
	var listed storage.SectionTopic
	err := p.Store.Read(ctx, func(tx *storage.Tx) (err error) {
		if err = m.load(tx, episode, options.Topic); err != nil {
			return err
		}
		if listed, err = listedAs(tx, m.topic); err != nil {
			return err
		}
		walk.Watch, err = m.draftPosts(tx)
		return err
	})
	if err != nil {
		return News{}, err
	}
	reader := p.anchoredAt(m.topic.URL, boards.RootOfTopic(m.topic))
	walk.Reader, walk.URL, walk.Cursor = reader, m.topic.URL, m.next.place.Cursor
	walk.Watch = append(walk.Watch, m.next.place.Vanished...)

	outcome, failure := walk.Run(ctx)
	if errors.Is(failure, ingest.ErrSection) && len(m.episode.More) > 0 {
		failure = msg.Err("poll.is-section", "url", m.topic.URL)
	}
	if errors.Is(failure, ingest.ErrSection) {
		return News{}, cmp.Or(p.Store.Write(storing, func(tx *storage.Tx) error {
			return becomeSection(tx, m.episode, outcome.Page)
		}), failure)
	}
	if errors.Is(failure, errMoved) {
		failure = msg.Err("poll.moved", "url", reader.moved, "which", m.which())
	}
	last := &m.next
	if failure == nil {
		failure = m.conclude(outcome, walk.Cursor)
	}
	switch {
	case failure == nil:
		last.topic.Error, last.bookmark.Stamp, last.bookmark.Fresh = msg.Text{}, listed.Stamp, p.Store.Now()
	case ctx.Err() == nil:
		last.place.Asks = msg.Is(failure, "poll.vanished") || msg.Is(failure, "poll.lost-rights")
		last.topic.Error, last.place.Failed, last.place.NewAddress = msg.Explain(failure), true, reader.moved
	}
	if options.OldPages > 0 {
		last.bookmark.Reread = p.Store.Now()
	}
	m.changed = true
	if err := m.flush(); err != nil {
		return News{}, err
	}
	return m.news, failure
}

// conclude takes in a walk that ended well. It fails if posts are missing that may not be deleted.
func (m *memory) conclude(outcome ingest.Outcome, before ingest.Cursor) error {
	doubt, err := m.doubtDeletion(outcome.Deleted)
	if err != nil {
		return err
	}
	last, loading := &m.next, outcome.Cursor.History.Loading()
	last.place = place{Cursor: outcome.Cursor, AsMember: last.place.AsMember || m.rights.member}
	last.topic.ReadWhole = last.topic.ReadWhole || outcome.Cursor.Whole && !loading
	last.endsHistory = before.History.Loading() && !loading
	if doubt == nil {
		last.deleted = outcome.Deleted
	} else {
		last.place.Vanished = outcome.Deleted
	}
	return doubt
}

// which is how `episode set` is told of the topic.
func (m *memory) which() string {
	if m.topic.Key == "" {
		return fmt.Sprint(m.episode.ID)
	}
	return fmt.Sprint(m.episode.ID, " --topic ", m.topic.Key)
}

// draftPosts lists the forum's ids of the topic's posts that are in the open draft.
func (m *memory) draftPosts(tx *storage.Tx) ([]string, error) {
	draft, err := tx.OpenDraft(m.episode.ID)
	if errors.Is(err, storage.ErrNotFound) {
		return nil, nil
	}
	var ids []string
	for _, p := range draft.Work.Posts {
		if m.episode.TopicOf(p.ID).Key == m.topic.Key {
			ids = append(ids, m.topic.ForumID(p.ID))
		}
	}
	return ids, err
}

// place is what a bookmark's cursor holds: the walker's own, and how the last poll ended.
type place struct {
	ingest.Cursor
	Failed     bool   `json:"failed,omitempty"`
	NewAddress string `json:"new_address,omitempty"`
	// AsMember is set once the topic has been read with a login.
	AsMember bool `json:"as_member,omitempty"`
	// Asks is set if the failure is one that the GM's word settles. Vanished are the posts in question, which each poll looks for.
	Asks     bool     `json:"asks,omitempty"`
	Vanished []string `json:"vanished,omitempty"`
}

func placeOf(b storage.Bookmark) (at place, err error) {
	if len(b.Cursor) > 0 {
		err = json.Unmarshal(b.Cursor, &at)
	}
	return at, err
}

// becomeSection mends a watch that was made while the forum was out of reach.
func becomeSection(tx *storage.Tx, e storage.Episode, list *forum.Page) error {
	if err := tx.DiscardEpisode(e.ID); err != nil {
		return err
	}
	section := storage.Section{Campaign: e.Campaign, URL: cmp.Or(list.Canonical, e.URL), Title: list.Title,
		Settings: storage.SectionSettings{Episode: e.Settings}}
	if _, err := tx.SectionAt(section.URL); !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	return tx.SaveSection(&section)
}
