package main

import (
	"bytes"
	"errors"
	"io"

	"arbiter/ingest/forum"
	"arbiter/internal/desk"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/verify"
	"arbiter/internal/msg"
)

type verifyCommand struct {
	Source string   `arg:"" name:"URL|FILE" help:"verify.help-source"`
	GM     []string `name:"gm" placeholder:"ACCOUNT" sep:"none" help:"verify.help-gm"`
}

func (c *verifyCommand) Run(a *app) error {
	report, err := c.check(a)
	if err != nil {
		return err
	}
	if a.json {
		if err := a.printJSON(report); err != nil {
			return err
		}
	} else if len(report.Rolls)+len(report.Keys)+len(report.Ignored) > 0 {
		a.say(report.Text())
	}
	return report.Err()
}

func (c *verifyCommand) check(a *app) (report verify.Report, err error) {
	var topic verify.Topic
	switch {
	case desk.IsAddress(c.Source):
		var client *forum.Client
		if client, err = desk.NewForum(a.config, c.Source); err == nil {
			topic, err = verify.ReadTopic(a.ctx, client, c.Source)
		}
	case c.Source == "-":
		data, readErr := io.ReadAll(io.LimitReader(a.in, forum.MaxPageSize+1))
		if readErr != nil {
			return report, readErr
		}
		if f, err := archive.Open("stdin", bytes.NewReader(data), int64(len(data))); err == nil {
			return f.Verify(c.GM)
		} else if !errors.Is(err, archive.ErrNotArchive) {
			return report, err
		}
		topic, err = verify.ReadFile("stdin", data, forum.Source{})
	default:
		err = archive.WithFile(c.Source, func(f *archive.File) (err error) {
			report, err = f.Verify(c.GM)
			return err
		})
		if !errors.Is(err, archive.ErrNotArchive) && !msg.Is(err, "archive.cannot-read") {
			return report, err
		}
		var data []byte
		var from forum.Source
		if data, from, err = desk.SavedPage(a.config, c.Source, ""); err == nil {
			topic, err = verify.ReadFile(c.Source, data, from)
		}
	}
	return verify.Check(topic, c.GM), err
}
