package main

import (
	"slices"

	"arbiter/internal/desk/inspect"
	"arbiter/internal/desk/verify"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type verifyCommand struct {
	Sources []string `arg:"" optional:"" sep:"none" name:"URL|FILE" help:"verify.help-source"`
	Episode int64    `placeholder:"ID" help:"verify.help-episode"`
	GM      []string `name:"gm" placeholder:"ACCOUNT" sep:"none" help:"verify.help-gm"`
}

func (c *verifyCommand) Run(a *app) error {
	report, err := c.check(a)
	if err != nil {
		return err
	}
	a.notice(report.Notice)
	if a.json {
		if err := a.printJSON(publicjson.NewVerification(report)); err != nil {
			return err
		}
	} else if len(report.Rolls)+len(report.Keys)+len(report.Ignored) > 0 {
		a.say(report.Text())
	}
	return report.Err()
}

func (c *verifyCommand) check(a *app) (verify.Report, error) {
	hasFile := slices.ContainsFunc(c.Sources, func(source string) bool { return !inspect.IsAddress(source) })
	switch {
	case (c.Episode == 0) == (len(c.Sources) == 0), hasFile && len(c.Sources) > 1:
		return verify.Report{}, usageError{msg.Err("verify.what")}
	case c.Episode != 0:
		return c.checkEpisode(a)
	case !hasFile:
		return inspect.VerifyTopics(a.ctx, a.config, c.Sources, c.GM)
	case c.Sources[0] == standardStream:
		return inspect.VerifyStream("stdin", a.in, c.GM)
	}
	return inspect.VerifyFile(a.config, c.Sources[0], c.GM)
}

func (c *verifyCommand) checkEpisode(a *app) (verify.Report, error) {
	d, err := a.desk()
	if err != nil {
		return verify.Report{}, err
	}
	overview, err := d.Episodes.Overview(a.ctx, c.Episode)
	if err != nil {
		return verify.Report{}, err
	}
	return inspect.VerifyEpisode(a.ctx, d.Boards, overview.Episode, c.GM)
}
