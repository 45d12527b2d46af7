package poll

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// A batch is stored when it has so many posts, bytes of text or seconds: enough
// to spread the cost of a commit, and little to hold in memory or lose to a kill.
const (
	batchPosts = 1500
	batchBytes = 6 << 20
	batchAge   = 2 * time.Second
)

// memory is a topic's ingest.Memory. It stores one batch while the next is read.
type memory struct {
	store   *storage.Store
	storing context.Context
	episode storage.Episode
	// topic is as it stood before the poll.
	topic storage.EpisodeTopic
	names game.TagNames
	// highest is the last position in use.
	highest int64
	news    News
	rights  rights

	next    batch
	changed bool
	bytes   int
	began   time.Time
	// unstored holds the posts of next, and writing those of the batch being stored.
	unstored, writing map[string]ingest.Known
	written           chan error
	// failure ends all storing: a later cursor would pass over the lost posts.
	failure error
}

func (m *memory) load(tx *storage.Tx, episode int64, key string) (err error) {
	if m.episode, err = tx.Episode(episode); err != nil {
		return err
	}
	if m.topic, err = m.episode.TopicKeyed(key); err != nil {
		return err
	}
	campaign, err := tx.Campaign(m.episode.Campaign)
	if err != nil {
		return err
	}
	m.names, m.next.topic, m.began = campaign.Settings.TagNames, m.topic, time.Now()
	if m.next.bookmark, err = tx.TopicBookmark(m.topic); err != nil {
		return err
	}
	if m.next.place, err = placeOf(m.next.bookmark); err != nil {
		return err
	}
	m.highest, err = tx.LastPlace(m.topic)
	return err
}

func (m *memory) Find(_ context.Context, ids []string) (map[string]ingest.Known, error) {
	marks, err := storage.Get(m.storing, m.store, func(tx *storage.Tx) ([]storage.PostMark, error) {
		return tx.TopicMarks(m.topic, ids)
	})
	known := make(map[string]ingest.Known, len(marks))
	for _, mark := range marks {
		known[mark.ID] = ingest.Known(mark)
	}
	for _, id := range ids {
		if k := cmp.Or(m.unstored[id], m.writing[id]); k.ID != "" {
			known[id] = k
		}
	}
	return known, err
}

// ask answers from the database, once that holds every post.
func ask[T any](m *memory, query func(*storage.Tx) (T, error)) (T, error) {
	if len(m.unstored)+len(m.writing) > 0 {
		if err := m.flush(); err != nil {
			return *new(T), err
		}
	}
	return storage.Get(m.storing, m.store, query)
}

func (m *memory) Between(_ context.Context, after, before int64, limit int) ([]ingest.Known, error) {
	if after >= m.highest {
		return nil, nil
	}
	marks, err := ask(m, func(tx *storage.Tx) ([]storage.PostMark, error) {
		return tx.TopicMarksBetween(m.topic, after, before, limit)
	})
	known := make([]ingest.Known, len(marks))
	for i, mark := range marks {
		known[i] = ingest.Known(mark)
	}
	return known, err
}

func (m *memory) Count(_ context.Context, after, before int64) (int, error) {
	return ask(m, func(tx *storage.Tx) (int, error) { return tx.CountTopicPosts(m.topic, after, before) })
}

func (m *memory) Following(_ context.Context, after int64) (ingest.Known, error) {
	if after >= m.highest {
		return ingest.Known{}, nil
	}
	mark, err := ask(m, func(tx *storage.Tx) (storage.PostMark, error) { return tx.TopicMarkAfter(m.topic, after) })
	return ingest.Known(mark), err
}

func (m *memory) Keep(_ context.Context, page *forum.Page, news []ingest.Sighting, cursor ingest.Cursor) error {
	if err := m.adoptAddress(page, cursor.Start); err != nil {
		return err
	}
	if err := m.checkRights(page, news); err != nil {
		return err
	}
	b := &m.next
	// Accounts belong to the board, so its address must never change.
	b.topic.Board = cmp.Or(b.topic.Board, page.BoardURL, cursor.Start)
	b.topic.Title, b.topic.Engine = cmp.Or(page.Title, b.topic.Title), page.Engine
	if page.Zone != nil {
		b.topic.Zone = page.Zone.String()
	}
	b.bookmark.Locked, b.bookmark.SectionURL = page.Locked, page.SectionURL
	b.place.Cursor, m.changed = cursor, true

	if m.unstored == nil {
		m.unstored = map[string]ingest.Known{}
	}
	for _, s := range news {
		m.unstored[s.Post.ID] = ingest.Known{ID: s.Post.ID, Position: s.Position, Hash: s.Hash, Page: s.Page,
			AuthorID: s.Post.AuthorID, Time: s.Post.Time, Edited: s.Post.Edited}
		b.add(s, m.names)
		m.highest = max(m.highest, s.Position)
		m.bytes += weight(&s.Post.Body)
		switch s.Change {
		case ingest.Added:
			m.news.Added++
		case ingest.Rewritten:
			m.news.Edited++
		}
	}
	if len(m.unstored) < batchPosts && m.bytes < batchBytes && time.Since(m.began) < batchAge {
		return nil
	}
	return m.handOver()
}

// weight is about how many bytes of memory a post takes.
func weight(n *post.Node) int {
	total := 72 + len(n.Text) + len(n.Attr)
	for i := range n.Children {
		total += weight(&n.Children[i])
	}
	return total
}

// adoptAddress gives the episode its topic's canonical address, before any post is stored under it.
// It refuses a topic that is another episode's, whose actions would be rolled a second time.
func (m *memory) adoptAddress(page *forum.Page, canonical string) error {
	if m.highest > 0 || m.topic.Key != "" { // a later topic was read when it was added
		return nil
	}
	return m.store.Write(m.storing, func(tx *storage.Tx) error {
		if twin, err := tx.EpisodeAt(canonical); err == nil && twin.ID != m.episode.ID {
			return msg.Err("poll.twin", "id", twin.ID)
		}
		if err := RefuseTwin(tx, page, canonical); err != nil {
			return err
		}
		m.episode.URL = canonical
		return tx.SaveEpisodeURL(m.episode.ID, canonical)
	})
}

// handOver starts to store the gathered batch, once the one before it is stored.
func (m *memory) handOver() error {
	if err := m.wait(); err != nil || !m.changed {
		return err
	}
	m.next.topic.Checked = m.store.Now()
	b, written := m.next, make(chan error, 1)
	m.news.Deleted += len(b.deleted)
	m.writing, m.written = m.unstored, written
	m.next.versions, m.next.touched, m.next.deleted, m.unstored = nil, nil, nil, nil
	m.changed, m.bytes, m.began = false, 0, time.Now()
	go func() {
		defer func() { // no caller can recover for this goroutine
			if cause := recover(); cause != nil {
				written <- msg.Err("poll.crashed", "url", b.place.Page, "cause", fmt.Sprint(cause))
			}
		}()
		written <- b.store(m.storing, m.store)
	}()
	return nil
}

func (m *memory) wait() error {
	if m.written != nil {
		m.failure = <-m.written
		m.writing, m.written = nil, nil
	}
	return m.failure
}

func (m *memory) flush() error {
	if err := m.handOver(); err != nil {
		return err
	}
	return m.wait()
}
