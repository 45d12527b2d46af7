package main

import (
	"log/slog"

	"arbiter/internal/desk"
	"arbiter/internal/msg"
)

type serveCommand struct{}

func (c *serveCommand) Run(a *app) error { return a.atDesk(a.serve) }

// serve runs the daemon until the process is told to stop.
func (a *app) serve(d *desk.Desk) error {
	d.Log = slog.New(slog.NewTextHandler(a.errOut, nil))
	daemon, err := d.NewDaemon()
	if err != nil {
		return err
	}
	defer daemon.Close()
	a.say(msg.T("serve.started", "schedule", d.Config.Schedule, "path", d.Store.Path()))
	daemon.Run(a.ctx)
	a.say(msg.T("serve.stopped"))
	return nil
}
