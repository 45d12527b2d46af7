package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/desk/poll"
	"arbiter/internal/desk/publish"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// SyncOptions shape one pass. Boards are synced at once, so the functions may
// be called from several goroutines.
type SyncOptions struct {
	// Full rereads every page.
	Full bool
	// OnPage is told of each page of a first or a full read.
	OnPage func(*forum.Page)
	// OnWait is told of a board on which another pass is still at work.
	OnWait func(host string)
	// OnFlood is told of a pause that a board wants between two posts.
	OnFlood func(host string, wait time.Duration)

	// oldPages is how many old pages each board has reread.
	oldPages int
	// overdue reports that the next pass is waiting, and a first read should give way to it.
	overdue func() bool
}

// Synced is the result of a pass for one episode or one section.
type Synced struct {
	// Episode or Section is set.
	Episode, Section int64
	Title            string
	poll.News
	Published publish.Outcome
	// NewEpisodes counts the topics of a section that became episodes.
	NewEpisodes int
	Err         error
}

// Sync makes one pass over every open episode and every section. One that
// fails has its Err set and spares the rest; the error returned is the pass's own.
func (d *Desk) Sync(ctx context.Context, options SyncOptions) ([]Synced, error) {
	hosts, err := d.hosts(ctx)
	if err != nil {
		return nil, err
	}
	results, failures := make([][]Synced, len(hosts)), make([]error, len(hosts))
	var boards sync.WaitGroup
	for i, host := range hosts {
		boards.Go(func() { results[i], failures[i] = d.syncBoard(ctx, host, options) })
	}
	boards.Wait()
	synced := slices.Concat(results...)
	slices.SortStableFunc(synced, func(a, b Synced) int { return cmp.Compare(a.Episode, b.Episode) })
	return synced, cmp.Or(failures...)
}

// pass is one sync of one board.
type pass struct {
	*Desk
	SyncOptions
	poller poll.Poller
	host   string
	// done holds the results so far.
	done []Synced
}

func (d *Desk) syncBoard(ctx context.Context, host string, options SyncOptions) ([]Synced, error) {
	unlock, err := d.lockBoard(ctx, host, options.OnWait)
	if err != nil {
		return nil, err
	}
	defer unlock()
	p := &pass{Desk: d, SyncOptions: options, poller: poll.Poller{Store: d.Store, Reader: d}, host: host}
	// A second round is for an address that has only now proved to be a section.
	for again := true; again && err == nil; {
		if err = p.syncSections(ctx); err == nil {
			again, err = p.syncEpisodes(ctx)
		}
	}
	if ctx.Err() == nil {
		p.notify(ctx)
	}
	return p.done, cmp.Or(ctx.Err(), err)
}

func (p *pass) syncSections(ctx context.Context) error {
	sections, err := storage.Get(ctx, p.Store, (*storage.Tx).Sections)
	for _, section := range sections {
		if hostOf(section.URL) != p.host || slices.ContainsFunc(p.done, func(s Synced) bool { return s.Section == section.ID }) {
			continue
		}
		result := Synced{Section: section.ID, Title: cmp.Or(section.Title, section.URL)}
		result.Err = p.shielded(section.URL, func() (err error) {
			result.NewEpisodes, err = p.poller.Section(ctx, section)
			return err
		})
		p.done = append(p.done, result)
	}
	return err
}

func (p *pass) syncEpisodes(ctx context.Context) (foundSection bool, err error) {
	turns, err := storage.Get(ctx, p.Store, p.plan)
	for _, t := range turns {
		if ctx.Err() != nil {
			break
		}
		result := Synced{Episode: t.ID}
		result.Err = p.shielded(t.URL, func() error { return p.syncEpisode(ctx, t, &result) })
		if errors.Is(result.Err, ingest.ErrSection) {
			foundSection = true
			continue
		}
		if msg.Is(result.Err, "storage.locked") {
			return false, result.Err // every other episode would sit out the same wait
		}
		p.settle(ctx, t, &result)
		p.done = append(p.done, result)
	}
	return foundSection, err
}

// syncEpisode is the order of the work on one episode. The board is locked throughout.
func (p *pass) syncEpisode(ctx context.Context, t turn, result *Synced) error {
	var unread error
	if t.poll {
		result.News, unread = p.poller.Topic(ctx, t.ID, poll.Options{Full: p.Full, OldPages: t.oldPages, OnPage: p.onPage(t)})
	}
	if errors.Is(unread, ingest.ErrSection) || storage.IsFault(unread) {
		return unread
	}
	publisher, err := p.publisher(ctx, t, result)
	if err == nil {
		err = publisher.Enrol(ctx, t.ID)
	}
	// What was read before a failure is drafted all the same.
	if err := errors.Join(cmp.Or(unread, err), p.Drafts.Refresh(ctx, t.ID)); err != nil {
		return err
	}
	result.Published, err = publisher.Episode(ctx, t.ID)
	return err
}

// firstReadShare is the least that a first read gets of a pass, in pages.
const firstReadShare = 10

func (p *pass) onPage(t turn) func(*forum.Page) bool {
	pages := 0
	return func(page *forum.Page) bool {
		if p.OnPage != nil && (p.Full || !t.ReadWhole) {
			p.OnPage(page)
		}
		if !t.ReadWhole {
			p.progress.Store(t.ID, Progress{page.Number, page.Count})
		}
		pages++
		return p.overdue == nil || pages < firstReadShare || !p.overdue()
	}
}

// settle names the result, and makes the episode's stored error that of this pass.
func (p *pass) settle(ctx context.Context, t turn, result *Synced) {
	episode, err := storage.Get(ctx, p.Store, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(t.ID) })
	result.Title = cmp.Or(episode.Title, t.Title, t.URL)
	var failure msg.Text
	if result.Err != nil {
		failure = msg.Explain(result.Err)
	}
	if err == nil && failure != episode.Error {
		err = p.Store.Write(ctx, func(tx *storage.Tx) error { return tx.SaveEpisodeError(t.ID, failure) })
	}
	result.Err = cmp.Or(result.Err, err)
}

// shielded turns a panic into the error of the one topic that caused it.
func (d *Desk) shielded(address string, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			d.Log.Error("panic", "url", address, "cause", cause, "stack", string(debug.Stack()))
			err = msg.Err("poll.crashed", "url", address, "cause", fmt.Sprint(cause))
		}
	}()
	return work()
}
