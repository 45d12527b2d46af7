package main

import (
	"arbiter/internal/desk/inspect"
	"arbiter/internal/desk/verify"
	"arbiter/internal/publicjson"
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
	if c.Source != standardStream {
		return inspect.Verify(a.ctx, a.config, c.Source, c.GM)
	}
	return inspect.VerifyStream("stdin", a.in, c.GM)
}
