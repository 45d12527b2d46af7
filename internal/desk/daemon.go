package desk

import (
	"context"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/robfig/cron/v3"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
)

// oldPagesPerPass is how many old pages of each board the daemon rereads in a pass.
const oldPagesPerPass = 2

// Daemon syncs on the schedule. There is one to a database.
type Daemon struct {
	desk *Desk
	cron *cron.Cron
	// backups is nil if they are off.
	backups cron.Schedule
	release func()
	// boards holds a slot for each board's next pass, so that passes which fall due
	// during a slow one are merged, and no board waits for another.
	boards  map[string]chan struct{}
	workers sync.WaitGroup
}

// NewDaemon claims the database for a daemon, until Close.
func (d *Desk) NewDaemon() (*Daemon, error) {
	schedule := cron.New(cron.WithLogger(cron.DiscardLogger))
	if _, err := schedule.AddFunc(d.Config.Schedule, d.Poke); err != nil {
		return nil, err
	}
	var backups cron.Schedule
	if spec := d.Config.Backup.Schedule; spec != "" {
		var err error
		if backups, err = cron.ParseStandard(spec); err != nil {
			return nil, err
		}
	}
	lock, taken, err := tryLock(d.Store.Path(), daemonLock)
	if err != nil {
		return nil, err
	}
	if !taken {
		return nil, msg.Err("desk.second-daemon", "path", d.Store.Path())
	}
	return &Daemon{desk: d, cron: schedule, backups: backups, release: func() { d.unlock(lock) }, boards: map[string]chan struct{}{}}, nil
}

// Close lets another daemon start.
func (m *Daemon) Close() { m.release() }

// Poke asks this process's daemon for a sync now, and does not wait for it.
func (d *Desk) Poke() { signal(d.pokes) }

func signal(slot chan struct{}) {
	select {
	case slot <- struct{}{}:
	default: // one is due already
	}
}

// Run syncs at once and then on the schedule. When ctx ends, it returns as soon
// as what has been read is stored.
func (m *Daemon) Run(ctx context.Context) {
	m.cron.Start()
	defer m.workers.Wait()
	defer func() { <-m.cron.Stop().Done() }()
	if m.backups != nil {
		m.workers.Go(func() { m.desk.keepBackups(ctx, m.backups) })
	}
	for {
		m.wakeBoards(ctx)
		select {
		case <-ctx.Done():
			return
		case <-m.desk.pokes:
		}
	}
}

func (m *Daemon) wakeBoards(ctx context.Context) {
	hosts, err := m.desk.hosts(ctx)
	m.desk.troubles.note("boards", storageFault(err, nil))
	if err != nil && ctx.Err() == nil {
		m.desk.logFailure("sync failed", err)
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
	d := m.desk
	options := SyncOptions{oldPages: oldPagesPerPass, overdue: func() bool { return len(due) > 0 }}
	options.OnPage = func(page *forum.Page) {
		if page.Number%50 == 0 {
			d.Log.Info("reading", "title", page.Title, "page", page.Number, "of", page.Count)
		}
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-due:
		}
		var synced []Synced
		err := d.shielded(host, func() (err error) {
			synced, err = d.syncBoard(ctx, host, options)
			return err
		})
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			d.logFailure("sync failed", err, "board", host)
		}
		d.logSynced(synced)
		d.troubles.note("board "+host, storageFault(err, synced))
		// The daemon is idle most of its life, often on a small machine.
		runtime.GC() // pools empty only at the second collection
		debug.FreeOSMemory()
	}
}

func (d *Desk) logSynced(synced []Synced) {
	for _, s := range synced {
		if s.Published.Posted > 0 {
			d.Log.Info("replies posted", "episode", s.Episode, "title", s.Title, "count", s.Published.Posted)
		}
		switch {
		case s.Section != 0 && s.Err != nil:
			d.logFailure("section failed", s.Err, "section", s.Section, "title", s.Title)
		case s.Err != nil:
			d.logFailure("episode failed", s.Err, "episode", s.Episode, "title", s.Title)
		case s.NewEpisodes > 0:
			d.Log.Info("section read", "section", s.Section, "title", s.Title, "new_episodes", s.NewEpisodes)
		case s.News != poll.News{}:
			d.Log.Info("episode read", "episode", s.Episode, "title", s.Title, "new", s.Added, "edited", s.Edited, "deleted", s.Deleted)
		}
	}
}

func (d *Desk) logFailure(what string, err error, attrs ...any) {
	d.Log.Error(what, append(attrs, "error", msg.Explain(err).In(d.Config.Language))...)
}
