// Package publish posts approved replies, each exactly once.
//
// The intent to send a part is stored before its form leaves, and the part is
// done only when the topic has been read and shows its mark. Whatever happens
// in between, nothing is sent again until the topic has been read once more.
package publish

import (
	"context"
	"errors"
	"slices"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const (
	// mostWaiting is how long one call sits out flood intervals. The rest is left to a later one.
	mostWaiting = 200 * time.Second
	// mostRefusals is how often in a row one call lets the forum turn a part down.
	mostRefusals = 6
)

// Publisher posts on one board. Two must not work on one board at once.
type Publisher struct {
	Store  *storage.Store
	Drafts *draft.Service
	Client *forum.Client
	Board  Board
	// Look reads the episode's topic to its end and refreshes its draft.
	Look func(context.Context) error
	// Pause sits out a flood interval.
	Pause func(context.Context, time.Duration) error
}

// Board is a forum's settings.
type Board = boards.Board

// Outcome is what a call did.
type Outcome struct {
	// Posted counts the replies that it sent and then found in the topic.
	Posted int
	// Waiting says what the next reply waits for, where that needs nobody.
	Waiting msg.Text
}

// Enrol records whether the board publishes, and as whom. It must come before the
// draft is refreshed, which would take that account's replies for a player's posts.
func (p Publisher) Enrol(ctx context.Context, episode int64) error {
	var board string
	outlet, err := storage.Get(ctx, p.Store, func(tx *storage.Tx) (storage.Outlet, error) {
		e, err := tx.Episode(episode)
		board = e.Board
		if err != nil {
			return storage.Outlet{}, err
		}
		return tx.Outlet(board)
	})
	isNew := p.Board.Publish && p.Board.Username != "" && !slices.Contains(outlet.Accounts, p.Board.Username)
	if err != nil || board == "" || !isNew && p.Board.Publish != outlet.Since.IsZero() {
		return err
	}
	return p.Store.Write(ctx, func(tx *storage.Tx) error {
		if isNew {
			outlet.Accounts = append(outlet.Accounts, p.Board.Username)
		}
		if !p.Board.Publish {
			outlet.Since = time.Time{}
		} else if outlet.Since.IsZero() {
			outlet.Since = tx.Now
		}
		return tx.SaveOutlet(board, outlet)
	})
}

// Episode sends an episode's approved replies in order, as far as it can. The
// error says what stopped it, or what it asks of the GM.
func (p Publisher) Episode(ctx context.Context, episode int64) (Outcome, error) {
	if !p.Board.Publish {
		return Outcome{}, nil
	}
	r := &run{Publisher: p, episode: episode}
	var err error
	for more := true; more && err == nil; {
		more, err = r.step(ctx)
	}
	var tally error
	if len(r.sent) > 0 {
		r.Posted, tally = storage.Get(context.WithoutCancel(ctx), p.Store, r.countPosted)
	}
	return r.Outcome, errors.Join(err, tally)
}

// run holds the state of one call of Episode.
type run struct {
	Publisher
	Outcome
	episode int64
	// looked is set while nothing has been sent, nor waited for, since the topic was read.
	looked   bool
	waited   time.Duration
	refusals int
	sent     []int64
}

func (r *run) countPosted(tx *storage.Tx) (posted int, err error) {
	for _, id := range slices.Compact(r.sent) {
		d, err := tx.Draft(id)
		if err != nil {
			return 0, err
		}
		if d.Status == storage.DraftPosted {
			posted++
		}
	}
	return posted, nil
}

// step does one thing for the first reply in the queue. Each starts from the
// database, so that a restart, an undo and the GM's answer need no path of their own.
func (r *run) step(ctx context.Context) (more bool, err error) {
	j, err := storage.Get(ctx, r.Store, func(tx *storage.Tx) (*job, error) { return firstJob(tx, r.episode, r.Board) })
	switch {
	case err != nil || j == nil:
		return false, err
	case !r.looked && (j.Stage != storage.Stopped || len(r.sent) > 0):
		r.looked = true
		return true, r.Look(ctx)
	}
	found, err := storage.Get(ctx, r.Store, j.search)
	switch {
	case err != nil:
		return false, err
	case found.ours != nil:
		return true, r.adopt(ctx, j, found.ours)
	case j.Stage == storage.Stopped:
		return false, j.question()
	case j.Stage == storage.Taken && found.lookalike.IsZero() && !j.isOverdue(r.Store.Now()):
		r.Waiting = j.about(j.unseen())
		if j.outlet.Moderated {
			return false, nil
		}
		return false, r.change(ctx, j, func(j *job) { j.outlet.Moderated = true })
	}
	if doubt := j.doubt(found, r.Store.Now()); !doubt.IsZero() {
		return true, r.change(ctx, j, func(j *job) { j.Stage, j.Why = storage.Stopped, doubt })
	}
	if j.mayYetLand(r.Store.Now()) {
		return false, msg.Err("publish.about", "id", j.draft.ID, "what", j.unanswered())
	}
	if wait := j.outlet.Next.Sub(r.Store.Now()); wait > 0 {
		return r.sitOut(ctx, j, wait)
	}
	return r.send(ctx, j)
}

func (r *run) sitOut(ctx context.Context, j *job, wait time.Duration) (more bool, err error) {
	r.waited += wait
	if r.waited > mostWaiting {
		r.Waiting = j.about(msg.T("publish.flood", "seconds", int(wait.Seconds())+1))
		return false, nil
	}
	r.looked = false
	return true, r.Pause(ctx, wait)
}
