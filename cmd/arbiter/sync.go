package main

import (
	"errors"
	"sync"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/desk"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type syncCommand struct {
	Full bool `help:"sync.help-full"`
}

func (c *syncCommand) Run(a *app) error {
	return a.atDesk(func(d *desk.Desk) error {
		progress := &syncProgress{app: a, shown: time.Now()}
		synced, err := d.Pass.Sync(a.ctx, pass.Options{Full: c.Full, OnPage: progress.page, OnWait: progress.wait, OnFlood: progress.flood})
		if a.ctx.Err() != nil {
			return msg.Err("sync.stopped")
		}
		failures := []error{err}
		for _, s := range synced {
			a.notice(s.Notice)
			if s.Err != nil {
				failures = append(failures, msg.Err("sync.failed", "title", s.Title, "cause", s.Err))
			}
		}
		if a.json {
			failures = append(failures, a.printJSON(publicjson.NewSync(synced, a.lang)))
		} else if err == nil {
			saySynced(a, synced)
		}
		return errors.Join(failures...)
	})
}

func saySynced(a *app, synced []pass.Result) {
	if len(synced) == 0 {
		a.say(msg.T("status.nothing"))
	}
	quiet := 0
	for _, s := range synced {
		switch {
		case s.NewEpisodes > 0:
			a.say(msg.T("sync.section", "title", s.Title, "new", s.NewEpisodes))
		case s.News != poll.News{}:
			a.say(msg.T("sync.episode", "title", s.Title, "new", s.Added, "edited", s.Edited, "deleted", s.Deleted))
		case s.Err == nil && s.Episode != 0:
			quiet++
		}
		if s.Published.Posted > 0 {
			a.say(msg.T("publish.synced", "title", s.Title, "count", s.Published.Posted))
		}
		if waiting := s.Published.Waiting; !waiting.IsZero() {
			a.say(msg.T("publish.synced-waiting", "title", s.Title, "what", waiting))
		}
	}
	if quiet > 0 {
		a.say(msg.T("sync.quiet", "count", quiet))
	}
}

// syncProgress tells of a long wait on standard error.
type syncProgress struct {
	app   *app
	mu    sync.Mutex
	shown time.Time
}

func (p *syncProgress) page(page *forum.Page) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if page.Number%100 == 0 || time.Since(p.shown) >= 2*time.Second {
		p.shown = time.Now()
		p.app.note(msg.T("sync.progress", "title", page.Title, "page", page.Number, "pages", max(page.Number, page.Count)))
	}
}

func (p *syncProgress) flood(host string, wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.app.note(msg.T("publish.pausing", "host", host, "seconds", int(wait.Round(time.Second).Seconds())))
}

func (p *syncProgress) wait(host string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.app.note(msg.T("sync.waiting", "host", host))
}
