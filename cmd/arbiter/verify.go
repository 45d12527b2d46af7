package main

import (
	"io"

	"arbiter/ingest/forum"
	"arbiter/internal/desk"
	"arbiter/internal/desk/verify"
	"arbiter/internal/msg"
)

type verifyCommand struct {
	Source string   `arg:"" name:"URL|FILE" help:"verify.help-source"`
	GM     []string `name:"gm" placeholder:"ACCOUNT" sep:"none" help:"verify.help-gm"`
}

func (c *verifyCommand) Run(a *app) error {
	topic, err := c.read(a)
	if err != nil {
		return err
	}
	report := verify.Check(topic, c.GM)
	if a.json {
		if err := a.printJSON(report); err != nil {
			return err
		}
	} else if len(report.Rolls)+len(report.Keys)+len(report.Ignored) > 0 {
		a.say(msg.Raw(printable(report.Text().In(a.lang))))
	}
	return report.Err()
}

func (c *verifyCommand) read(a *app) (verify.Topic, error) {
	if isAddress(c.Source) {
		client, err := desk.NewForum(a.config, c.Source)
		if err != nil {
			return verify.Topic{}, err
		}
		return verify.ReadTopic(a.ctx, client, c.Source)
	}
	if c.Source == "-" {
		data, err := io.ReadAll(io.LimitReader(a.in, forum.MaxPageSize+1))
		if err != nil {
			return verify.Topic{}, err
		}
		return verify.ReadFile("stdin", data, forum.Source{})
	}
	data, from, err := desk.SavedPage(a.config, c.Source, "")
	if err != nil {
		return verify.Topic{}, err
	}
	return verify.ReadFile(c.Source, data, from)
}
