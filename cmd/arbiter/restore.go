package main

import (
	"arbiter/internal/desk/backup"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type restoreCommand struct {
	Path string `arg:"" help:"cli.restore-path"`
}

func (c *restoreCommand) Run(a *app) error {
	aside, err := backup.Restore(a.ctx, c.Path, a.config.Database)
	if err != nil {
		return err
	}
	line := msg.T("cli.restored", "backup", c.Path, "path", a.config.Database)
	if aside != "" {
		line = msg.Join([]msg.Text{line, msg.T("cli.set-aside", "path", aside)}, "\n")
	}
	return a.report(publicjson.Restored{Database: a.config.Database, Replaced: aside}, line)
}
