package main

import (
	"arbiter/internal/desk"
	"arbiter/internal/msg"
)

type restoreCommand struct {
	Path string `arg:"" help:"cli.restore-path"`
}

func (c *restoreCommand) Run(a *app) error {
	aside, err := desk.Restore(a.ctx, c.Path, a.config.Database)
	if err != nil {
		return err
	}
	line := msg.T("cli.restored", "backup", c.Path, "path", a.config.Database)
	if aside != "" {
		line = msg.Join([]msg.Text{line, msg.T("cli.set-aside", "path", aside)}, "\n")
	}
	return a.report(struct {
		Database string `json:"database"`
		Replaced string `json:"replaced"`
	}{a.config.Database, aside}, line)
}
