package main

import (
	"arbiter/internal/castfile"
	"arbiter/internal/desk"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/storage"
)

type castCommand struct {
	Export castExportCommand `cmd:"" help:"campaign.help-export"`
	Import castImportCommand `cmd:"" help:"campaign.help-import"`
}

type castTarget struct {
	campaignName
	Episode int64 `placeholder:"ID" help:"campaign.help-cast-episode"`
}

// find opens the desk, and finds the cast there.
func (t castTarget) find(a *app) (*desk.Desk, campaign.Target, error) {
	d, err := a.desk()
	if err != nil {
		return nil, campaign.Target{}, err
	}
	target, err := d.Campaigns.Target(a.ctx, t.Campaign, t.Episode)
	return d, target, err
}

type castExportCommand struct{ castTarget }

func (c *castExportCommand) Run(a *app) error {
	d, target, err := c.find(a)
	if err != nil {
		return err
	}
	cast, err := d.Campaigns.Export(a.ctx, target)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(publicjson.Cast{Actors: publicjson.NewActors(cast), TOML: string(castfile.Format(cast))})
	}
	_, err = a.out.Write(castfile.Format(cast))
	return err
}

type castImportCommand struct {
	castTarget
	File string `arg:"" optional:"" default:"-" help:"campaign.help-cast-file"`
}

func (c *castImportCommand) Run(a *app) error {
	d, target, err := c.find(a)
	if err != nil {
		return err
	}
	cast, err := a.readCast(c.File)
	if err != nil {
		return err
	}
	if err := d.Campaigns.Import(a.ctx, target, cast); err != nil {
		return err
	}
	if err := a.doubtCast(d, target.Campaign, cast); err != nil {
		return err
	}
	return a.report(publicjson.Cast{Actors: publicjson.NewActors(cast)}, msg.T("campaign.imported", "n", len(cast.Actors)))
}

// doubtCast warns of likely slips in a cast file.
func (a *app) doubtCast(d *desk.Desk, c storage.Campaign, cast game.Cast) error {
	doubts, err := d.Campaigns.Doubts(c, cast)
	a.warn(doubts)
	return err
}
