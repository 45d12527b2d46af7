package pass

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/locks"
	"arbiter/internal/desk/placing"
	"arbiter/internal/desk/poll"
	"arbiter/storage"
)

// lookLimit is as long as a GM will wait after pressing a button.
const lookLimit = 10 * time.Second

// Look reads an episode's story and dice topics to their ends, briefly, and brings its draft up to date.
// It also returns when the latest story topic was last read in full.
func (s *Service) Look(ctx context.Context, episode int64) (fresh time.Time, err error) {
	t := turn{poll: true}
	err = s.Store.Read(ctx, func(tx *storage.Tx) (err error) {
		if t.Episode, err = tx.Episode(episode); err != nil {
			return err
		}
		bookmark, err := tx.TopicBookmark(t.Latest())
		fresh = cmp.Or(bookmark.Fresh, t.Checked)
		return err
	})
	if err != nil {
		return fresh, err
	}
	s.looks.Add(1)
	defer s.looks.Add(-1)
	brief, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	p := &pass{Service: s, poller: poll.Poller{Store: s.Store, Reader: s.Boards}, host: boards.Host(t.URL)}
	unlock, err := locks.Board(brief, s.Store.Path(), p.host, nil)
	if err != nil {
		return fresh, err
	}
	defer unlock()
	return fresh, s.Shielded(t.URL, func() error {
		result := Result{Episode: episode}
		var unread error
		for _, topic := range slices.Backward(t.Topics()) {
			if topic.Role != storage.Talk {
				_, failure := p.poller.Topic(brief, episode, poll.Options{Topic: topic.Key, SkipHistory: true})
				if topic.Role == storage.Dice || topic.Key == t.Latest().Key { // an earlier topic may be gone for good
					unread = cmp.Or(unread, failure)
				}
			}
		}
		publisher, err := p.publisher(ctx, t, &result)
		if err == nil {
			err = publisher.Enrol(ctx, episode)
		}
		return errors.Join(cmp.Or(unread, err), placing.Run(ctx, s.Store, episode), s.Drafts.Refresh(ctx, episode))
	})
}
