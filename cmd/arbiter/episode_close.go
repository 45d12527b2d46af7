package main

import (
	"cmp"
	"slices"

	"arbiter/internal/desk"
	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type episodeCloseCommand struct {
	episodeID
	Carry     []string `placeholder:"all|none|ID" sep:"none" help:"episode.help-carry"`
	DropDraft bool     `help:"episode.help-drop-draft"`
}

func (c *episodeCloseCommand) Run(a *app) error {
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	carries, err := drafts.Carries(a.ctx, c.Episode)
	if err != nil {
		return err
	}
	closing := draft.Closing{DropDraft: c.DropDraft}
	var question []msg.Text
	for _, carry := range carries {
		question = append(question, msg.Raw("  "+carry.ID+"\t"+carry.Text().In(a.lang)))
		if slices.Contains(c.Carry, "all") {
			closing.Carry = append(closing.Carry, carry.ID)
		}
	}
	if len(carries) > 0 && c.Carry == nil {
		return usageError{msg.Err("episode.what-carries", "changes", msg.Join(question, "\n"))}
	}
	closing.Carry = append(closing.Carry, slices.DeleteFunc(c.Carry, func(id string) bool { return id == "all" || id == "none" })...)
	return a.atDesk(func(d *desk.Desk) error {
		closed, err := d.Episodes.Close(a.ctx, c.Episode, closing)
		if err != nil {
			return err
		}
		warnings := a.warn(closed.Warnings)
		for _, path := range closed.Files {
			a.note(msg.T("archive.saved", "path", path))
		}
		a.note(msg.T("episode.closed", "id", c.Episode))
		return cmp.Or(a.report(publicjson.Closed{
			Line: closed.Reveal, Files: publicjson.List(closed.Files), Warnings: warnings,
		}, msg.Raw(closed.Reveal)), closed.Unarchived)
	})
}

type episodeReopenCommand struct {
	episodeID
	Uncarry bool `help:"episode.help-uncarry"`
}

func (c *episodeReopenCommand) Run(a *app) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	if err := d.Drafts.Reopen(a.ctx, c.Episode, "", c.Uncarry); err != nil {
		return err
	}
	a.note(msg.T("episode.reopened"))
	return (&episodeHashCommand{c.episodeID}).Run(a)
}
