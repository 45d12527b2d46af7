package main

import (
	"context"
	"log/slog"

	"golang.org/x/sync/errgroup"

	"arbiter/internal/desk"
	"arbiter/internal/desk/backup"
	"arbiter/internal/msg"
	"arbiter/internal/web"
	"arbiter/internal/web/homenet"
)

type serveCommand struct {
	Open        bool `help:"serve.help-open"`
	NewPassword bool `help:"serve.help-new-password"`

	demo bool
}

func (c *serveCommand) Run(a *app) error {
	// Only somebody at a browser can choose a backup. A service fails instead, and so is noticed.
	if c.Open {
		aside, err := backup.SetAsideIfDamaged(a.ctx, a.config)
		if err != nil {
			return err
		}
		if aside != "" {
			a.note(msg.T("backups.set-aside", "path", aside))
		}
	}
	return a.atDesk(func(d *desk.Desk) error { return c.serve(a, d) })
}

// serve runs the daemon and the web desk until the process is told to stop.
func (c *serveCommand) serve(a *app, d *desk.Desk) error {
	d.LogTo(slog.NewTextHandler(a.errOut, nil))
	daemon, err := d.Daemon.Claim()
	if c.Open && msg.Is(err, "desk.second-daemon") {
		openBrowser(a, web.Address(d.Config.Listen)) // a second double click finds the first one's desk
	}
	if err != nil {
		return err
	}
	defer daemon.Close()

	server := web.New(d, web.Options{Demo: c.demo, HomeAddresses: homenet.Addresses})
	needsPassword, err := server.NeedsPassword(a.ctx)
	if err != nil {
		return err
	}
	listener, err := server.Listen()
	if err != nil {
		return err
	}
	address := web.Address(listener.Addr().String())
	a.say(msg.T("serve.started", "schedule", d.Config.Schedule, "path", d.Database()))
	a.say(msg.T("serve.desk", "url", address+"/"))
	if c.NewPassword || needsPassword && !c.demo {
		address += server.Invite()
		a.say(msg.T("serve.invitation", "url", address))
	}
	if c.Open {
		openBrowser(a, address)
	}
	if err := runBoth(a.ctx, daemon.Run, func(ctx context.Context) error { return server.Serve(ctx, listener) }); err != nil {
		return err
	}
	a.say(msg.T("serve.stopped"))
	return nil
}

// runBoth stops the daemon if the server fails.
func runBoth(ctx context.Context, daemon func(context.Context), server func(context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return server(ctx) })
	daemon(ctx)
	return group.Wait()
}
