package pass

import (
	"context"
	"errors"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/locks"
	"arbiter/internal/desk/poll"
	"arbiter/storage"
)

// loadHistories reads the past of the topics whose ends were read first, until the next pass falls due.
func (p *pass) loadHistories(ctx context.Context) error {
	for i := range p.done {
		result := &p.done[i]
		for again := result.Episode != 0; again; {
			var err error
			if again, err = p.loadHistory(ctx, result); err != nil {
				return err
			}
		}
	}
	return nil
}

// loadHistory reports whether it gave way to a GM, who cannot approve a draft while the board is locked.
func (p *pass) loadHistory(ctx context.Context, result *Result) (gaveWay bool, err error) {
	t := turn{}
	err = p.Store.Read(ctx, func(tx *storage.Tx) (err error) {
		if t.Episode, err = tx.Episode(result.Episode); err != nil {
			return err
		}
		health, err := poll.HealthOf(tx, t.Episode)
		t.poll = health.LoadingHistory && !health.Failing
		return err
	})
	if errors.Is(err, storage.ErrNotFound) {
		return false, nil // it was removed meanwhile
	} else if err != nil || !t.poll {
		return false, err
	}
	for p.looks.Load() > 0 && ctx.Err() == nil {
		time.Sleep(50 * time.Millisecond)
	}
	unlock, err := locks.Board(ctx, p.Store.Path(), p.host, p.OnWait)
	if err != nil {
		return false, err
	}
	defer unlock()
	goOn := p.onPage(t.First())
	failure := p.Shielded(t.URL, func() error {
		news, err := p.poller.Topic(ctx, t.ID, poll.Options{OnPage: func(page *forum.Page) bool {
			gaveWay = p.looks.Load() > 0
			return goOn(page) && !gaveWay
		}})
		result.Add(news)
		if err != nil {
			return err
		}
		// The history may show that a name, even the GM's, is somebody else's.
		return errors.Join(p.Drafts.FollowGMs(ctx, t.ID), p.redraft(ctx, result))
	})
	if failure != nil {
		result.Err = failure
		p.settle(ctx, t, result)
	}
	return gaveWay && failure == nil, nil
}
