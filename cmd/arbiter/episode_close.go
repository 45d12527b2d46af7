package main

import (
	"slices"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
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
		question = append(question, msg.Raw("  "+carry.ID+"\t"+draft.EffectText(carry.Effect).In(a.lang)))
		if slices.Contains(c.Carry, "all") {
			closing.Carry = append(closing.Carry, carry.ID)
		}
	}
	if len(carries) > 0 && c.Carry == nil {
		return usageError{msg.Err("episode.what-carries", "changes", msg.Join(question, "\n"))}
	}
	closing.Carry = append(closing.Carry, slices.DeleteFunc(c.Carry, func(id string) bool { return id == "all" || id == "none" })...)
	if err := drafts.Close(a.ctx, c.Episode, closing); err != nil {
		return err
	}
	a.note(msg.T("episode.closed", "id", c.Episode))
	return (&episodeHashCommand{c.episodeID}).Run(a)
}
