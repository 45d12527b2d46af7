package poll

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/storage"
)

var errMoved = errors.New("moved")

// anchored reads one topic or list, and fails with errMoved once its board has moved. Following
// the redirect would read the new site as a guest, to whom hidden text seems to be edited away.
type anchored struct {
	Poller
	address, root string
	asked         sync.Once
	// moved is the new address.
	moved string
}

func (p Poller) anchoredAt(address, root string) *anchored {
	return &anchored{Poller: p, address: address, root: root}
}

func (a *anchored) Read(ctx context.Context, address string) (*forum.Page, error) {
	page, err := a.Reader.Read(ctx, address)
	atHome := page != nil && config.Covers(a.root, cmp.Or(page.URL, address))
	noAnswer := errors.Is(err, forum.ErrUnreachable) || errors.Is(err, forum.ErrThrottled)
	if a.MovedTo == nil || atHome || noAnswer {
		return page, err
	}
	a.asked.Do(func() {
		if to := a.MovedTo(ctx, a.address); !config.Covers(a.root, to) {
			a.moved = to
		}
	})
	if a.moved != "" {
		return nil, errMoved
	}
	return page, err
}

// Rewind makes the next poll read a topic from its first page, and so find each post's new page.
func Rewind(tx *storage.Tx, moved storage.EpisodeTopic) error {
	t, err := tx.TopicKeyed(moved.Episode, moved.Key)
	if err != nil {
		return err
	}
	bookmark, err := tx.TopicBookmark(t)
	if err != nil {
		return err
	}
	at, _ := placeOf(bookmark) // a garbled one is as good as none
	cursor, err := json.Marshal(ingest.Cursor{TopicID: at.TopicID})
	if err != nil {
		return err
	}
	return tx.SaveReading(t, storage.Bookmark{Cursor: cursor, Locked: bookmark.Locked, Reread: bookmark.Reread})
}
