// Package pass takes each watched episode once along the pipeline: it polls the topic, redrafts
// the reply, posts what is approved and tells the webhook.
package pass

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/locks"
	"arbiter/internal/desk/notify"
	"arbiter/internal/desk/placing"
	"arbiter/internal/desk/poll"
	"arbiter/internal/desk/publish"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Service makes passes over the boards of one database.
type Service struct {
	Store     *storage.Store
	Config    *config.Config
	Log       *slog.Logger
	Boards    *boards.Service
	Campaigns *campaign.Service
	Drafts    *draft.Service
	Webhook   *notify.Service

	// progress holds a Progress for each episode whose first read is under way.
	progress sync.Map
	// looks counts the calls of Look that are under way.
	looks atomic.Int32
}

// Options shape one pass. Boards are synced at once, so the functions may
// be called from several goroutines.
type Options struct {
	// Full rereads every page.
	Full bool
	// OnPage is told of each page of a first or a full read.
	OnPage func(*forum.Page)
	// OnWait is told of a board on which another pass is still at work.
	OnWait func(host string)
	// OnFlood is told of a pause that a board wants between two posts.
	OnFlood func(host string, wait time.Duration)

	// OldPages is how many old pages each board has reread.
	OldPages int
	// DraftFirst has a long first read begin where play does, and leaves the history until every episode is drafted.
	DraftFirst bool
	// Overdue reports that the next pass is waiting, and a first read should give way to it.
	Overdue func() bool
}

// Result is the result of a pass for one episode or one section.
type Result struct {
	// Episode or Section is set.
	Episode, Section int64
	Title            string
	poll.News
	Published publish.Outcome
	// NewEpisodes counts the topics of a section that became episodes.
	NewEpisodes int
	// Notice is a line for the GM about the campaign's rulebook file, or empty.
	Notice msg.Text
	Err    error
}

// Sync makes one pass over every open episode and every section. One that
// fails has its Err set and spares the rest; the error returned is the pass's own.
func (s *Service) Sync(ctx context.Context, options Options) ([]Result, error) {
	hosts, err := s.Hosts(ctx)
	if err != nil {
		return nil, err
	}
	results, failures := make([][]Result, len(hosts)), make([]error, len(hosts))
	var running sync.WaitGroup
	for i, host := range hosts {
		running.Go(func() { results[i], failures[i] = s.Board(ctx, host, options) })
	}
	running.Wait()
	synced := slices.Concat(results...)
	slices.SortStableFunc(synced, func(a, b Result) int { return cmp.Compare(a.Episode, b.Episode) })
	return synced, cmp.Or(failures...)
}

// pass is one sync of one board.
type pass struct {
	*Service
	Options
	poller poll.Poller
	host   string
	// done holds the results so far.
	done []Result
}

// Board makes the same pass as Sync, over the boards of one host only.
func (s *Service) Board(ctx context.Context, host string, options Options) ([]Result, error) {
	poller := poll.Poller{Store: s.Store, Reader: s.Boards, MovedTo: s.Boards.MovedTo}
	p := &pass{Service: s, Options: options, poller: poller, host: host}
	err := p.syncBoard(ctx)
	if err == nil && options.DraftFirst {
		err = p.loadHistories(ctx)
	}
	return p.done, cmp.Or(ctx.Err(), err)
}

func (p *pass) syncBoard(ctx context.Context) error {
	unlock, err := locks.Board(ctx, p.Store.Path(), p.host, p.OnWait)
	if err != nil {
		return err
	}
	defer unlock()
	// A second round is for an address that has only now proved to be a section.
	for again := true; again && err == nil; {
		if err = p.syncSections(ctx); err == nil {
			again, err = p.syncEpisodes(ctx)
		}
	}
	if ctx.Err() == nil {
		p.notify(ctx)
	}
	return err
}

func (p *pass) syncSections(ctx context.Context) error {
	sections, err := storage.Get(ctx, p.Store, (*storage.Tx).Sections)
	for _, section := range sections {
		if boards.Host(section.URL) != p.host || slices.ContainsFunc(p.done, func(s Result) bool { return s.Section == section.ID }) {
			continue
		}
		result := Result{Section: section.ID, Title: cmp.Or(section.Title, section.URL)}
		result.Err = p.Shielded(section.URL, func() (err error) {
			result.NewEpisodes, err = p.poller.Section(ctx, section)
			return err
		})
		p.done = append(p.done, result)
	}
	return err
}

func (p *pass) syncEpisodes(ctx context.Context) (foundSection bool, err error) {
	turns, err := storage.Get(ctx, p.Store, p.plan)
	// A roll goes to the story that its author takes part in, so those stories are read before any roll is placed.
	for i, t := range turns {
		if t.takesDice() {
			turns[i].read = p.readTopics(ctx, t)
		}
	}
	for _, t := range turns {
		if ctx.Err() != nil {
			break
		}
		if t.read == nil {
			t.read = p.readTopics(ctx, t)
		}
		result := Result{Episode: t.ID, News: t.read.News}
		result.Err = p.Shielded(t.URL, func() error { return p.syncEpisode(ctx, t, &result) })
		if errors.Is(result.Err, ingest.ErrSection) {
			foundSection = true
			continue
		}
		if msg.Is(result.Err, "storage.locked") {
			return false, result.Err // every other episode would sit out the same wait
		}
		p.settle(ctx, t, &result)
		if failures := t.read.laterFailures(t.Episode); failures != nil {
			result.Err = errors.Join(result.Err, errors.Join(failures...))
		}
		p.done = append(p.done, result)
	}
	return foundSection, err
}

// syncEpisode is the order of the work on an episode whose topics have been polled. The board is locked throughout.
func (p *pass) syncEpisode(ctx context.Context, t turn, result *Result) error {
	unread := t.read.failures[""]
	if errors.Is(unread, ingest.ErrSection) || storage.IsFault(unread) {
		return unread
	}
	publisher, err := p.publisher(ctx, t, result)
	if err == nil {
		err = publisher.Enrol(ctx, t.ID)
	}
	// What was read before a failure is drafted all the same.
	undrafted := p.redraft(ctx, result)
	if cmp.Or(err, undrafted, t.read.failures[t.Latest().Key]) != nil {
		return errors.Join(cmp.Or(unread, err), undrafted)
	}
	result.Published, err = publisher.Episode(ctx, t.ID)
	if unread != nil { // a topic that has been continued holds up no reply
		return errors.Join(unread, err)
	}
	return err
}

// redraft brings an episode's draft up to date with its rulebook's file and its stored posts.
func (p *pass) redraft(ctx context.Context, result *Result) error {
	notice, err := p.Campaigns.RereadRules(ctx, result.Episode)
	if !notice.IsZero() {
		result.Notice = notice
		p.Log.Warn("rulebook reread", "episode", result.Episode, "notice", notice.In(p.Config.Language))
	}
	return errors.Join(err, placing.Run(ctx, p.Store, result.Episode), p.Drafts.Refresh(ctx, result.Episode))
}

// firstReadShare is the least that a first read gets of a pass, in pages.
const firstReadShare = 10

func (p *pass) onPage(t storage.EpisodeTopic) func(*forum.Page) bool {
	pages := 0
	return func(page *forum.Page) bool {
		if !t.ReadWhole && t.Key == "" {
			p.progress.Store(t.Episode, Progress{page.Number, page.Count})
		}
		if p.OnPage != nil && (p.Full || !t.ReadWhole) {
			p.OnPage(page)
		}
		pages++
		return p.Overdue == nil || pages < firstReadShare || !p.Overdue()
	}
}

// settle gives the result its title, and stores its error as the episode's.
func (p *pass) settle(ctx context.Context, t turn, result *Result) {
	episode, err := storage.Get(ctx, p.Store, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(t.ID) })
	result.Title = cmp.Or(episode.Title, t.Title, t.URL)
	if episode.ReadWhole {
		p.progress.Delete(t.ID)
	}
	var failure msg.Text
	if result.Err != nil {
		failure = msg.Explain(result.Err)
	}
	if err == nil && failure != episode.Error {
		err = p.Store.Write(ctx, func(tx *storage.Tx) error { return tx.SaveEpisodeError(t.ID, failure) })
	}
	result.Err = cmp.Or(result.Err, err)
}

// Shielded turns a panic into the error of the one topic that caused it.
func (s *Service) Shielded(address string, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.Log.Error("panic", "url", address, "cause", cause, "stack", string(debug.Stack()))
			err = msg.Err("poll.crashed", "url", address, "cause", fmt.Sprint(cause))
		}
	}()
	return work()
}

// LogFailure logs an error in the GM's language.
func (s *Service) LogFailure(what string, err error, attrs ...any) {
	s.Log.Error(what, append(attrs, "error", msg.Explain(err).In(s.Config.Language))...)
}
