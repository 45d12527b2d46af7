package watch

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/locks"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Moved is the result of MoveTopic.
type Moved struct {
	// URL is the episode's address now.
	URL string
	// Episodes and Sections count those that went with it.
	Episodes, Sections int
	// Notes say what else happened, and what the GM has yet to do.
	Notes []msg.Text
}

// Text tells the GM all of it.
func (m Moved) Text() msg.Text {
	return msg.Join(append([]msg.Text{msg.T("watch.moved", "url", m.URL)}, m.Notes...), "\n")
}

// move is a topic on its way from one board's root to another.
type move struct {
	Moved
	db       *storage.Store
	settings *boards.Service
	topic    storage.EpisodeTopic
	from, to string
	// earlier holds the settings as they were.
	earlier boards.Saved
	// hasPosts is unset if there is nothing to know the topic by.
	hasPosts bool
	// inherits is unset if the old address may have been a mere slip, whose board's settings are not the topic's.
	inherits bool
	// whole is set if the rest of the board has moved too.
	whole bool
}

// MoveTopic gives one of an episode's topics its new address, and keeps all else of it. If the whole board has moved,
// its other episodes and its sections follow. Calling it is the GM's word that the login may go there.
func (s *Service) MoveTopic(ctx context.Context, episode int64, key, address string) (Moved, error) {
	address, err := boards.CheckAddress(address)
	if err != nil {
		return Moved{}, err
	}
	m := &move{db: s.Store, settings: s.Boards}
	if err := s.Store.Read(ctx, func(tx *storage.Tx) error { return m.load(tx, episode, key, address) }); err != nil {
		return Moved{}, err
	}
	if err := m.look(ctx, address); err != nil {
		return Moved{}, err
	}
	// A pass in hand would store the old address again. The order keeps two moves from waiting for each other.
	hosts := []string{boards.Host(m.topic.URL), boards.Host(m.URL)}
	slices.Sort(hosts)
	for _, host := range slices.Compact(hosts) {
		unlock, err := locks.Board(ctx, s.Store.Path(), host, nil)
		if err != nil {
			return Moved{}, err
		}
		defer unlock()
	}
	if err := s.Store.Write(ctx, m.store); err != nil {
		return Moved{}, err
	}
	return m.Moved, nil
}

func (m *move) load(tx *storage.Tx, episode int64, key, address string) (err error) {
	if m.topic, err = tx.TopicKeyed(episode, key); err != nil {
		return err
	}
	if m.earlier, err = m.settings.SavedIn(tx); err != nil {
		return err
	}
	last, err := tx.LastPlace(m.topic)
	if err != nil {
		return err
	}
	health, err := poll.HealthOfTopic(tx, m.topic)
	m.from, m.hasPosts = boards.RootOfTopic(m.topic), last > 0
	m.inherits = m.hasPosts || health.NewAddress == address
	return err
}

// look makes sure that the address is the episode's topic, and finds out whether its board came too.
func (m *move) look(ctx context.Context, address string) error {
	m.to = boards.LikelyRoot(address)
	page, err := m.read(ctx, address)
	switch {
	case err != nil:
		return msg.Err("watch.move-unread", "cause", err)
	case page.IsSection:
		return msg.Err("watch.move-section", "url", address)
	}
	m.URL = cmp.Or(page.Canonical, address)
	m.to = boards.RootOf(storage.Episode{URL: m.URL, Topic: storage.Topic{Board: page.BoardURL}})
	var others []storage.EpisodeTopic
	err = m.db.Read(ctx, func(tx *storage.Tx) (err error) {
		if others, err = m.neighbours(tx); err != nil {
			return err
		}
		return m.check(tx, page)
	})
	if err == nil && m.from != m.to {
		m.whole, err = m.cameToo(ctx, others)
	}
	return err
}

// read tries the address without the old board's login first, so that a slip does not send the password to a stranger.
func (m *move) read(ctx context.Context, address string) (*forum.Page, error) {
	board, secret := m.earlier.Carried(m.topic.URL, m.to)
	own := m.earlier.At(m.to)
	page, err := topicAt(ctx, m.earlier.With(board, storage.Secret{Password: own.Password, Cookie: own.Cookie}).NewClient(), address)
	shutOut := errors.Is(err, forum.ErrLoginWall) || errors.Is(err, forum.ErrNoTopic)
	if shutOut && m.inherits && !own.HasLogin() && secret != (storage.Secret{}) {
		return topicAt(ctx, m.earlier.With(board, secret).NewClient(), address)
	}
	return page, err
}

func (m *move) check(tx *storage.Tx, page *forum.Page) error {
	if !m.hasPosts && m.topic.Key == "" {
		return poll.RefuseTwin(tx, page, m.URL)
	}
	if same, err := poll.IsPageOf(tx, m.topic, page); err != nil || same {
		return err
	}
	if other, err := tx.EpisodeAt(m.URL); err == nil && other.ID != m.topic.Episode {
		return msg.Err("watch.move-taken", "url", m.URL, "id", other.ID, "title", other.Name())
	}
	return msg.Err("watch.move-other-topic", "url", m.URL, "title", page.Title)
}

// mostTried is how many other topics are looked for at the new root. One of them may well have been deleted.
const mostTried = 3

// cameToo reports whether the board's other topics are at the new root, newest first. With none to look for, they are.
func (m *move) cameToo(ctx context.Context, others []storage.EpisodeTopic) (bool, error) {
	tried := 0
	for _, e := range slices.Backward(others) {
		if !e.ReadWhole || tried == mostTried {
			continue
		}
		tried++
		page, err := m.read(ctx, m.rebased(e.URL))
		if errors.Is(err, forum.ErrNoTopic) || errors.Is(err, forum.ErrLoginWall) || errors.Is(err, forum.ErrUnknownLayout) {
			continue
		} else if err != nil {
			return false, msg.Err("watch.move-unread", "cause", err)
		}
		same, err := storage.Get(ctx, m.db, func(tx *storage.Tx) (bool, error) { return poll.IsPageOf(tx, e, page) })
		if err != nil || same {
			return same, err
		}
	}
	if tried > 0 {
		m.Notes = append(m.Notes, msg.T("watch.moved-alone"))
	}
	return tried == 0 && m.inherits, nil
}

// neighbours lists the other topics of the old board, the removed ones too.
func (m *move) neighbours(tx *storage.Tx) ([]storage.EpisodeTopic, error) {
	episodes, err := tx.Episodes(0)
	var topics []storage.EpisodeTopic
	for _, e := range episodes {
		topics = append(append(topics, e.First()), e.More...)
	}
	return slices.DeleteFunc(topics, func(t storage.EpisodeTopic) bool {
		ofAnother := t.Board != "" && !boards.SameRoot(boards.RootOfTopic(t), m.from)
		return t.URL == m.topic.URL || ofAnother || !m.isBehind(t.URL)
	}), err
}

// isBehind reports whether an address is under the old root, and not under a new one that lies inside it.
func (m *move) isBehind(address string) bool {
	inside := config.Covers(m.from, m.to) && !boards.SameRoot(m.from, m.to)
	return config.Covers(m.from, address) && (!inside || !config.Covers(m.to, address))
}

// rebased returns the address as it is under the new root.
func (m *move) rebased(address string) string {
	u, err := url.Parse(address)
	root, rootErr := url.Parse(m.from)
	if err != nil || rootErr != nil || !m.isBehind(address) {
		return address
	}
	return m.to + strings.TrimPrefix(u.RequestURI(), root.EscapedPath())
}
