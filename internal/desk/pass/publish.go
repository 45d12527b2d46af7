package pass

import (
	"context"
	"time"

	"arbiter/internal/desk/poll"
	"arbiter/internal/desk/publish"
	"arbiter/storage"
)

// publisher posts on the board of the turn's episode, and adds what it reads on the way to the result.
func (p *pass) publisher(ctx context.Context, t turn, result *Result) (publish.Publisher, error) {
	board, err := p.Boards.At(ctx, t.URL)
	if err != nil {
		return publish.Publisher{}, err
	}
	client, err := p.Boards.Client(ctx, t.URL)
	look := func(ctx context.Context) error {
		// The GM may have added a topic since the pass began.
		e, err := storage.Get(ctx, p.Store, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(t.ID) })
		if err != nil {
			return err
		}
		news, err := p.poller.Topic(ctx, t.ID, poll.Options{Topic: e.Latest().Key})
		result.Add(news)
		if err != nil {
			return err
		}
		return p.redraft(ctx, result)
	}
	return publish.Publisher{Store: p.Store, Drafts: p.Drafts, Client: client, Board: board, Look: look, Pause: p.pause}, err
}

func (p *pass) pause(ctx context.Context, wait time.Duration) error {
	if p.OnFlood != nil {
		p.OnFlood(p.host, wait)
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
