package desk

import (
	"context"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/poll"
	"arbiter/internal/desk/publish"
	"arbiter/storage"
)

// publisher posts on the board of the turn's episode, and adds what it reads on the way to the result.
func (p *pass) publisher(ctx context.Context, t turn, result *Synced) (publish.Publisher, error) {
	board, err := p.Board(ctx, t.URL)
	if err != nil {
		return publish.Publisher{}, err
	}
	client, err := p.Forum(ctx, t.URL)
	look := func(ctx context.Context) error {
		news, err := p.poller.Topic(ctx, t.ID, poll.Options{})
		result.Added, result.Edited, result.Deleted = result.Added+news.Added, result.Edited+news.Edited, result.Deleted+news.Deleted
		if err != nil {
			return err
		}
		return p.Drafts.Refresh(ctx, t.ID)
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

// onReply runs work on a draft with its board's settings.
func (d *Desk) onReply(ctx context.Context, id int64, transact func(context.Context, func(*storage.Tx) error) error,
	work func(*storage.Tx, int64, Board) error,
) error {
	saved, err := d.savedBoards(ctx)
	if err != nil {
		return err
	}
	return transact(ctx, func(tx *storage.Tx) error {
		reply, err := tx.Draft(id)
		if err != nil {
			return err
		}
		episode, err := tx.Episode(reply.Episode)
		if err != nil {
			return err
		}
		return work(tx, id, saved.at(episode.URL, d.Config))
	})
}

// Publishing tells how a draft stands on its way to the forum.
func (d *Desk) Publishing(ctx context.Context, id int64) (standing publish.Standing, err error) {
	err = d.onReply(ctx, id, d.Store.Read, func(tx *storage.Tx, id int64, board Board) error {
		standing, err = publish.StandingOf(tx, id, board)
		return err
	})
	return standing, err
}

// Unposted lists the approved replies that are not in their topics, oldest first.
func (d *Desk) Unposted(ctx context.Context) ([]publish.Standing, error) {
	approved, err := storage.Get(ctx, d.Store, func(tx *storage.Tx) ([]storage.DraftHead, error) { return tx.Drafts(0, storage.DraftApproved) })
	standings := make([]publish.Standing, len(approved))
	for i := 0; i < len(approved) && err == nil; i++ {
		standings[i], err = d.Publishing(ctx, approved[i].ID)
	}
	return standings, err
}

// SendReply is the GM's answer that a reply is not in the topic. The next pass sends it.
func (d *Desk) SendReply(ctx context.Context, id int64) error {
	defer d.Poke()
	return d.onReply(ctx, id, d.Store.Write, publish.Send)
}

// SkipReply is the GM's answer that Arbiter should leave a reply alone.
func (d *Desk) SkipReply(ctx context.Context, id int64) error {
	defer d.Poke()
	return d.onReply(ctx, id, d.Store.Write, publish.Skip)
}

// ReplyIsThere is the GM's answer that a post holds the reply's next part, or with whole, all that is missing.
func (d *Desk) ReplyIsThere(ctx context.Context, id int64, postID string, whole bool) error {
	standing, err := d.Publishing(ctx, id)
	if err != nil {
		return err
	}
	var part draft.Part
	if part.N, part.Of = standing.NextPart(); whole {
		part.Of = 0
	}
	defer d.Poke()
	return d.Drafts.MarkPosted(ctx, id, postID, part)
}
