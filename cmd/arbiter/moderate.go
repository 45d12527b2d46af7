package main

import (
	"fmt"
	"slices"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/storage"
)

type moderateCommand struct {
	Show      moderateShowCommand      `cmd:"" default:"withargs" help:"moderate.help-show"`
	Dismiss   moderateDecideCommand    `cmd:"" help:"moderate.help-dismiss"`
	Allow     moderateDecideCommand    `cmd:"" help:"moderate.help-allow"`
	Uphold    moderateDecideCommand    `cmd:"" help:"moderate.help-uphold"`
	Rewrite   moderateDecideCommand    `cmd:"" help:"moderate.help-rewrite"`
	Reopen    moderateDecideCommand    `cmd:"" help:"moderate.help-reopen"`
	Permit    moderatePermitCommand    `cmd:"" help:"moderate.help-permit"`
	Consent   moderateConsentCommand   `cmd:"" help:"moderate.help-consent"`
	Revoke    moderateRevokeCommand    `cmd:"" help:"moderate.help-revoke"`
	Remove    moderateRemoveCommand    `cmd:"" help:"moderate.help-remove"`
	Reinstate moderateReinstateCommand `cmd:"" help:"moderate.help-reinstate"`
	Pace      moderatePaceCommand      `cmd:"" help:"moderate.help-pace"`
	Skip      moderateSkipCommand      `cmd:"" help:"moderate.help-skip"`
	Remind    moderateRemindCommand    `cmd:"" help:"moderate.help-remind"`
	Log       moderateLogCommand       `cmd:"" help:"moderate.help-log"`
}

func (a *app) moderation() (*moderate.Service, error) {
	d, err := a.desk()
	return d.Moderation, err
}

// moderate makes a change, and prints the entries that it logged and what follows from them.
func (e episodeID) moderate(a *app, change func(*moderate.Service) error) error {
	service, err := a.moderation()
	if err != nil {
		return err
	}
	before, err := service.Log(a.ctx, e.Episode)
	if err != nil {
		return err
	}
	if err := change(service); err != nil {
		return err
	}
	docket, err := service.DocketOf(a.ctx, e.Episode)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(publicjson.NewDocket(docket, a.lang))
	}
	for _, entry := range docket.Log[len(before):] {
		a.note(msg.Raw(logLine(entry, docket.Zone, a.lang)))
	}
	for _, line := range slices.Concat(suggestionLines(docket, a.lang), turnLines(e.Episode, docket.Turn, a.lang)) {
		a.note(msg.Raw(line))
	}
	return nil
}

type moderateDecideCommand struct {
	episodeID
	Findings []string `arg:"" help:"moderate.help-findings"`
}

var decisionOfCommand = map[string]storage.Measure{
	"dismiss": storage.Dismissed, "allow": storage.Allowed, "uphold": storage.Upheld,
	"rewrite": storage.Rewrite, "reopen": storage.Reopened,
}

func (c *moderateDecideCommand) Run(a *app) error {
	decision := decisionOfCommand[a.commandName]
	err := c.moderate(a, func(s *moderate.Service) error { return s.Decide(a.ctx, c.Episode, "", decision, c.Findings...) })
	if err != nil || a.json || decision != storage.Rewrite {
		return err
	}
	docket, err := c.docket(a)
	for _, f := range docket.Findings {
		asked := func(other moderate.Finding) bool {
			return other.Post == f.Post && slices.Contains(c.Findings, other.ID)
		}
		if f.Note != "" && slices.ContainsFunc(docket.Findings, asked) {
			a.note(msg.T("moderate.send-note", "player", f.Author.Name))
			fmt.Fprintln(a.out, printable(f.Note))
		}
	}
	return err
}

type episodePlayer struct {
	episodeID
	Player string `arg:"" help:"moderate.help-player"`
}

type withReason struct {
	Reason string `placeholder:"TEXT" help:"moderate.help-reason"`
}

type moderatePermitCommand struct {
	episodePlayer
	Name string `arg:"" optional:"" help:"moderate.help-name"`
	withReason
}

func (c *moderatePermitCommand) Run(a *app) error {
	return c.moderate(a, func(s *moderate.Service) error { return s.Permit(a.ctx, c.Episode, "", c.Player, c.Name, c.Reason) })
}

type moderateConsentCommand struct {
	episodePlayer
	Character string `arg:"" help:"moderate.help-character"`
	withReason
}

func (c *moderateConsentCommand) Run(a *app) error {
	return c.moderate(a, func(s *moderate.Service) error {
		return s.Consent(a.ctx, c.Episode, "", c.Player, c.Character, c.Reason)
	})
}

type moderateRevokeCommand struct {
	episodeID
	Permission int64 `arg:"" help:"moderate.help-permission"`
}

func (c *moderateRevokeCommand) Run(a *app) error {
	return c.moderate(a, func(s *moderate.Service) error { return s.Revoke(a.ctx, c.Episode, "", c.Permission) })
}

type moderateRemoveCommand struct {
	episodePlayer
	withReason
}

func (c *moderateRemoveCommand) Run(a *app) error {
	return c.moderate(a, func(s *moderate.Service) error { return s.Remove(a.ctx, c.Episode, "", c.Player, c.Reason) })
}

type moderateReinstateCommand struct{ episodePlayer }

func (c *moderateReinstateCommand) Run(a *app) error {
	return c.moderate(a, func(s *moderate.Service) error { return s.Reinstate(a.ctx, c.Episode, "", c.Player) })
}
