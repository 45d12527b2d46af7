package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/storage"
)

type moderatePaceCommand struct {
	episodeID
	Pace     string   `arg:"" optional:"" enum:",free,rounds,turns" default:"" help:"moderate.help-paces"`
	Order    []string `placeholder:"A,B,C" help:"moderate.help-order"`
	Hours    *int     `placeholder:"N" help:"moderate.help-hours"`
	Tactical *bool    `negatable:"" help:"moderate.help-tactical"`
}

func (c *moderatePaceCommand) Run(a *app) error {
	err := c.moderate(a, func(s *moderate.Service) error { return s.Pace(a.ctx, c.Episode, "", c.change) })
	if err != nil {
		return err
	}
	docket, err := c.docket(a)
	if docket.Turn.Unchecked {
		a.note(msg.T("moderate.turns-unchecked"))
	}
	return err
}

func (c *moderatePaceCommand) change(plan *moderate.Plan) {
	if c.Pace != "" {
		plan.Pace = storage.Pace(strings.TrimPrefix(c.Pace, "free"))
	}
	if c.Order != nil {
		plan.Order = slices.DeleteFunc(c.Order, func(name string) bool { return strings.TrimSpace(name) == "" })
	}
	plan.Hours, plan.Tactical = *cmp.Or(c.Hours, &plan.Hours), *cmp.Or(c.Tactical, &plan.Tactical)
}

type moderateSkipCommand struct{ episodePlayer }

func (c *moderateSkipCommand) Run(a *app) error {
	return c.moderate(a, func(s *moderate.Service) error { return s.Skip(a.ctx, c.Episode, "", c.Player) })
}

type moderateRemindCommand struct{ episodeID }

func (c *moderateRemindCommand) Run(a *app) error {
	docket, err := c.docket(a)
	if err != nil {
		return err
	}
	line := msg.Raw(docket.Turn.Reminder)
	if line.IsZero() {
		line = msg.T("moderate.nobody-awaited")
	}
	return a.report(publicjson.NewTurn(docket.Turn), line)
}

// turnLines say who owes a post. A free episode has none.
func turnLines(episode int64, turn moderate.Turn, lang msg.Lang) []string {
	text := turn.Text()
	if text.IsZero() {
		return nil
	}
	if turn.Stalled {
		return []string{"! " + text.In(lang), fmt.Sprint("  arbiter moderate remind ", episode)}
	}
	return []string{text.In(lang)}
}
