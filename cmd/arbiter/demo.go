package main

import (
	"errors"

	"arbiter/internal/demo"
	"arbiter/internal/desk"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/storage"
)

type demoCommand struct {
	Once bool `help:"demo.help-once"`
	Open bool `help:"serve.help-open"`
}

func (c *demoCommand) Run(a *app) error {
	d, err := demo.Start(a.ctx, a.config)
	if err != nil {
		return err
	}
	if c.Once {
		return errors.Join(showOpenDrafts(a, d.Desk), d.Close())
	}
	a.say(msg.T("demo.running", "url", d.URL+"/", "config", d.Desk.Config.Path))
	server := serveCommand{Open: c.Open, demo: true}
	return errors.Join(server.serve(a, d.Desk), d.Close())
}

func showOpenDrafts(a *app, d *desk.Desk) error {
	open, err := d.Reviews.List(a.ctx, 0, storage.DraftOpen)
	if err != nil {
		return err
	}
	a.say(msg.T("demo.once"))
	var shown []publicjson.ShownDraft
	for _, head := range open {
		review, err := d.Reviews.Draft(a.ctx, head.ID)
		if err != nil {
			return err
		}
		if a.json {
			shown = append(shown, publicjson.NewShownDraft(review, a.lang))
			continue
		}
		a.say(msg.T("demo.draft", "title", review.Episode.Title, "rules", review.Campaign.Rules.Name, "id", head.ID))
		a.say(msg.Raw(review.Markdown))
		if notes := gmNotes(review, false, a.lang); notes != "" {
			a.say(msg.Join([]msg.Text{msg.T("drafts.for-gm"), msg.Raw(notes)}, "\n"))
		}
	}
	if a.json {
		return a.printJSON(shown)
	}
	return nil
}
