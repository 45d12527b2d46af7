// Package daemon runs passes and backups on the schedule.
package daemon

import (
	"context"
	"sync"
	"time"

	"github.com/robfig/cron/v3"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/backup"
	"arbiter/internal/desk/locks"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
)

// oldPagesPerPass is how many old pages of each board the daemon rereads in a pass.
const oldPagesPerPass = 2

// Service is the way to this process's daemon, whether or not one is running.
type Service struct {
	pass     *pass.Service
	backup   *backup.Service
	pokes    chan struct{}
	troubles troubles
	rest     rest

	// shift is locked while work is being begun or is paused.
	shift sync.Mutex
	// endShift, if there is work, stops it and waits for it. Run then begins it anew.
	endShift func()
}

// New returns the service that runs these passes and backups.
func New(passes *pass.Service, backups *backup.Service) *Service {
	return &Service{pass: passes, backup: backups, pokes: make(chan struct{}, 1)}
}

// Daemon syncs on the schedule. There is one to a database.
type Daemon struct {
	*Service
	schedule cron.Schedule
	// backups is nil if they are off.
	backups cron.Schedule
	release func()
	// boards holds a slot for each board's next pass, so that passes which fall due
	// during a slow one are merged, and no board waits for another.
	boards  map[string]chan struct{}
	workers sync.WaitGroup
}

// Claim takes the database for a daemon, until Close.
func (s *Service) Claim() (*Daemon, error) {
	schedule, err := cron.ParseStandard(s.pass.Config.Schedule)
	if err != nil {
		return nil, err
	}
	var backups cron.Schedule
	if spec := s.pass.Config.Backup.Schedule; spec != "" {
		if backups, err = cron.ParseStandard(spec); err != nil {
			return nil, err
		}
	}
	lock, taken, err := locks.Try(s.pass.Store.Path(), locks.Daemon)
	if err != nil {
		return nil, err
	}
	if !taken {
		return nil, msg.Err("desk.second-daemon", "path", s.pass.Store.Path())
	}
	release := func() { _ = lock.Unlock() } // the system frees it with the process at the latest
	return &Daemon{Service: s, schedule: schedule, backups: backups, release: release}, nil
}

// Close lets another daemon start.
func (m *Daemon) Close() { m.release() }

// Poke asks this process's daemon for a sync now, and does not wait for it.
func (s *Service) Poke() { signal(s.pokes) }

func signal(slot chan struct{}) {
	select {
	case slot <- struct{}{}:
	default: // one is due already
	}
}

// Run syncs at once and then on the schedule. When ctx ends, it returns as soon
// as what has been read is stored.
func (m *Daemon) Run(ctx context.Context) {
	for ctx.Err() == nil {
		shift, stop := context.WithCancel(ctx)
		ended := make(chan struct{})
		m.shift.Lock()
		m.endShift = func() { stop(); <-ended }
		m.shift.Unlock()
		m.runShift(shift)
		stop()
		close(ended)
	}
}

// Restart stops this process's daemon, if it has one, and runs between. The daemon then begins afresh with these passes and backups.
func (s *Service) Restart(passes *pass.Service, backups *backup.Service, between func() error) error {
	s.shift.Lock()
	defer s.shift.Unlock()
	if s.endShift != nil {
		s.endShift()
	}
	if err := between(); err != nil {
		return err
	}
	s.pass, s.backup = passes, backups
	s.troubles.forget()
	return nil
}

func (m *Daemon) runShift(ctx context.Context) {
	defer m.workers.Wait()
	m.boards = map[string]chan struct{}{}
	m.workers.Go(func() { (&alarm{schedule: m.schedule}).keep(ctx, time.Now, m.Poke) })
	if m.backups != nil {
		m.workers.Go(func() { m.backup.Keep(ctx, m.backups, m.noteBackup) })
	}
	for {
		m.wakeBoards(ctx)
		select {
		case <-ctx.Done():
			return
		case <-m.pokes:
		}
	}
}

func (m *Daemon) noteBackup(err error) {
	m.troubles.note("backup", err)
	if err != nil {
		m.pass.LogFailure("backup failed", err)
	}
}

func (m *Daemon) wakeBoards(ctx context.Context) {
	hosts, err := m.pass.Hosts(ctx)
	m.troubles.note("boards", storageFault(err, nil))
	if err != nil && ctx.Err() == nil {
		m.pass.LogFailure("sync failed", err)
	}
	for _, host := range hosts {
		due, working := m.boards[host]
		if !working {
			due = make(chan struct{}, 1)
			m.boards[host] = due
			m.workers.Go(func() { m.work(ctx, host, due) })
		}
		signal(due)
	}
}

func (m *Daemon) work(ctx context.Context, host string, due chan struct{}) {
	options := pass.Options{OldPages: oldPagesPerPass, DraftFirst: true, Overdue: func() bool { return len(due) > 0 }}
	options.OnPage = func(page *forum.Page) {
		if page.Number%50 == 0 {
			m.pass.Log.Info("reading", "title", page.Title, "page", page.Number, "of", page.Count)
		}
	}
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-due:
			m.rest.after(func() { m.syncBoard(ctx, host, options) })
		}
	}
}

func (s *Service) syncBoard(ctx context.Context, host string, options pass.Options) {
	var synced []pass.Result
	err := s.pass.Shielded(host, func() (err error) {
		synced, err = s.pass.Board(ctx, host, options)
		return err
	})
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		s.pass.LogFailure("sync failed", err, "board", host)
	}
	s.logSynced(synced)
	s.troubles.note("board "+host, storageFault(err, synced))
}

func (s *Service) logSynced(synced []pass.Result) {
	log := s.pass.Log
	for _, r := range synced {
		if r.Published.Posted > 0 {
			log.Info("replies posted", "episode", r.Episode, "title", r.Title, "count", r.Published.Posted)
		}
		switch {
		case r.Section != 0 && r.Err != nil:
			s.pass.LogFailure("section failed", r.Err, "section", r.Section, "title", r.Title)
		case r.Err != nil:
			s.pass.LogFailure("episode failed", r.Err, "episode", r.Episode, "title", r.Title)
		case r.NewEpisodes > 0:
			log.Info("section read", "section", r.Section, "title", r.Title, "new_episodes", r.NewEpisodes)
		case r.News != poll.News{}:
			log.Info("episode read", "episode", r.Episode, "title", r.Title, "new", r.Added, "edited", r.Edited, "deleted", r.Deleted)
		}
	}
}
