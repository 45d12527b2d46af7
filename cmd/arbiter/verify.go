package main

import (
	"io"
	"strings"

	"arbiter/internal/desk"
	"arbiter/internal/desk/verify"
	"arbiter/internal/textfile"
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
		a.say(report.Text())
	}
	return report.Err()
}

func (c *verifyCommand) read(a *app) (verify.Topic, error) {
	if strings.Contains(c.Source, "://") {
		client, err := desk.NewForum(a.config, c.Source)
		if err != nil {
			return verify.Topic{}, err
		}
		return verify.ReadTopic(a.ctx, client, c.Source)
	}
	var data []byte
	var err error
	if c.Source == "-" {
		data, err = io.ReadAll(io.LimitReader(a.in, textfile.MaxSize+1))
	} else {
		data, err = textfile.Read(c.Source)
	}
	if err != nil {
		return verify.Topic{}, err
	}
	return verify.ReadFile(c.Source, data)
}
