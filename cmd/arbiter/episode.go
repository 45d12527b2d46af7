package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"arbiter/internal/desk"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/internal/words"
	"arbiter/storage"
)

type episodeCommand struct {
	Set     episodeSetCommand     `cmd:"" help:"episode.help-set"`
	Topic   topicCommand          `cmd:"" help:"topics.help"`
	Hash    episodeHashCommand    `cmd:"" help:"episode.help-hash"`
	Declare episodeDeclareCommand `cmd:"" help:"episode.help-declare"`
	Adjust  episodeAdjustCommand  `cmd:"" help:"episode.help-adjust"`
	Amend   episodeAmendCommand   `cmd:"" help:"episode.help-amend"`
	Ledger  episodeLedgerCommand  `cmd:"" help:"episode.help-ledger"`
	Close   episodeCloseCommand   `cmd:"" help:"episode.help-close"`
	Reopen  episodeReopenCommand  `cmd:"" help:"episode.help-reopen"`
	Remove  episodeRemoveCommand  `cmd:"" help:"episode.help-remove"`
	Restore episodeRestoreCommand `cmd:"" help:"episode.help-restore"`
}

type episodeID struct {
	Episode int64 `arg:"" help:"episode.help-id"`
}

func (e episodeID) done(a *app) error {
	return a.report(publicjson.Changed{ID: publicjson.ID(e.Episode)}, msg.T("episode.saved"))
}

type episodeSetCommand struct {
	episodeID
	GM         []string `name:"gm" sep:"none" placeholder:"ACCOUNT" help:"episode.help-gm"`
	Playing    []string `sep:"none" placeholder:"ACCOUNT" help:"roles.help-playing"`
	Unsealed   *bool    `negatable:"" help:"roles.help-unsealed"`
	StoryDate  *string  `placeholder:"TEXT" help:"episode.help-story-date"`
	RoundHours *int     `placeholder:"N" help:"episode.help-round-hours"`
	Since      string   `enum:",gm,start,now" default:"" placeholder:"gm|start|now" help:"watch.help-since"`
	Campaign   string   `placeholder:"NAME" help:"episode.help-campaign"`
	URL        string   `name:"url" placeholder:"URL" help:"watch.help-move"`

	Topic          string `placeholder:"TOPIC" help:"topics.help-which"`
	ConfirmDeleted bool   `help:"poll.help-confirm-deleted"`
}

func (c *episodeSetCommand) Run(a *app) error {
	if c.URL != "" {
		if err := a.moveTopic(c.Episode, c.Topic, c.URL); err != nil {
			return err
		}
	}
	d, err := a.desk()
	if err != nil {
		return err
	}
	if c.ConfirmDeleted {
		said, err := d.Pass.ConfirmDeleted(a.ctx, c.Episode, c.Topic)
		if err != nil {
			return err
		}
		a.note(said)
	}
	if c.Campaign != "" {
		if err := c.move(a, d); err != nil {
			return err
		}
	}
	err = d.Drafts.ChangeEpisode(a.ctx, c.Episode, func(s *storage.EpisodeSettings) error {
		if c.GM != nil {
			s.GMs = words.Accounts(c.GM)
		}
		if c.Playing != nil {
			s.Playing = words.Accounts(c.Playing)
		}
		s.Unsealed = *cmp.Or(c.Unsealed, &s.Unsealed)
		s.StoryDate = *cmp.Or(c.StoryDate, &s.StoryDate)
		s.RoundHours = *cmp.Or(c.RoundHours, &s.RoundHours)
		return nil
	})
	// The start comes last, since the GM's last post depends on who the GMs are.
	if err == nil && c.Since != "" {
		err = d.Drafts.MoveStart(a.ctx, c.Episode, sinceOf(c.Since))
	}
	if err != nil {
		return err
	}
	return c.done(a)
}

func (c *episodeSetCommand) move(a *app, d *desk.Desk) error {
	to, err := d.Campaigns.Named(a.ctx, c.Campaign)
	if err != nil {
		return err
	}
	copied, err := d.Drafts.Move(a.ctx, c.Episode, to.ID)
	if err == nil && copied != nil {
		a.note(msg.T("episode.copied", "names", strings.Join(copied, ", ")))
	}
	return err
}

type episodeHashCommand struct{ episodeID }

func (c *episodeHashCommand) Run(a *app) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	line, err := d.Episodes.DiceLine(a.ctx, c.Episode)
	if err != nil {
		return err
	}
	return a.report(publicjson.DiceLine{Line: line}, msg.Raw(line))
}

type episodeDeclareCommand struct {
	episodeID
	Text    string `arg:"" help:"drafts.help-declare"`
	Actor   string `placeholder:"NAME" help:"drafts.help-actor"`
	Kind    string `enum:"action,odds,choose,orders,roll,sheet" default:"action" help:"drafts.help-kind"`
	Private bool   `help:"drafts.help-private"`
}

func (c *episodeDeclareCommand) Run(a *app) error {
	return c.edit(a, draft.Declare("", game.Reading{Kind: game.TagKind(c.Kind), Actor: c.Actor, Text: c.Text}, c.Private))
}

// edit changes the episode's draft, opening one if need be, and shows it.
func (e episodeID) edit(a *app, edit draft.Edit) error {
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	edited, err := drafts.EditEpisode(a.ctx, e.Episode, edit)
	if err != nil {
		return err
	}
	return a.showDraft(edited.ID, false)
}

// changeFlags spell out effects on one actor, or on the scene.
type changeFlags struct {
	Actor  string            `placeholder:"NAME" help:"episode.help-actor"`
	Change map[string]figure `placeholder:"hp=-2" help:"episode.help-change"`
	Tag    []string          `placeholder:"TAG" sep:"none" help:"episode.help-tag"`
	Untag  []string          `placeholder:"TAG" sep:"none" help:"episode.help-untag"`
	Give   []string          `placeholder:"ITEM" sep:"none" help:"episode.help-give"`
	Take   []string          `placeholder:"ITEM" sep:"none" help:"episode.help-take"`
}

func (f changeFlags) effects() (effects []game.Effect) {
	add := func(kind game.EffectKind, delta int, keys ...string) {
		for _, key := range keys {
			effects = append(effects, game.Effect{Kind: kind, Actor: f.Actor, Key: key, Delta: delta})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(f.Change)) {
		add(game.ValueEffect, int(f.Change[key]), key)
	}
	add(game.TagEffect, 1, f.Tag...)
	add(game.TagEffect, -1, f.Untag...)
	add(game.ItemEffect, 1, f.Give...)
	add(game.ItemEffect, -1, f.Take...)
	return effects
}

type episodeAdjustCommand struct {
	episodeID
	changeFlags
}

func (c *episodeAdjustCommand) Run(a *app) error {
	if len(c.effects()) == 0 {
		return usageError{msg.Err("episode.no-change")}
	}
	d, err := a.desk()
	if err != nil {
		return err
	}
	if err := d.Drafts.Adjust(a.ctx, c.Episode, "", c.effects()); err != nil {
		return err
	}
	return c.done(a)
}

type episodeAmendCommand struct {
	episodeID
	Note   string `arg:"" help:"episode.help-note"`
	Ruling string `placeholder:"p123.1" help:"episode.help-ruling"`
	Revoke bool   `help:"episode.help-revoke"`
	changeFlags
}

func (c *episodeAmendCommand) Run(a *app) error {
	return c.edit(a, draft.Amend(game.Amendment{Source: c.Ruling, Note: c.Note, Effects: c.effects()}, c.Revoke))
}
