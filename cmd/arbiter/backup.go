package main

import (
	"os"

	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type backupCommand struct {
	Path string `arg:"" help:"cli.backup-path"`
}

func (c *backupCommand) Run(a *app) error {
	// Opening would make an empty database, and a copy of that is a false comfort.
	if _, err := os.Stat(a.config.Database); err != nil {
		return msg.Err("cli.no-database", "path", a.config.Database)
	}
	d, err := a.desk()
	if err != nil {
		return err
	}
	if err := d.Backups.To(a.ctx, c.Path); err != nil {
		return err
	}
	return a.report(publicjson.Path{Path: c.Path}, msg.T("cli.backed-up", "path", c.Path))
}
