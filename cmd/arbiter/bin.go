package main

import (
	"cmp"
	"fmt"

	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type binCommand struct{}

func (*binCommand) Run(a *app) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	binned, err := d.Bin.List(a.ctx)
	if err != nil {
		return err
	}
	list, lines := []publicjson.Binned{}, []msg.Text{}
	zone := d.Boards.Zone(a.ctx, 0, 0)
	for _, b := range binned {
		row := publicjson.Binned{Campaign: b.CampaignName, Title: b.Title, Removed: b.Removed}
		what, command := msg.T("bin.campaign"), restoreCampaignLine(b.CampaignName)
		if b.Episode != 0 {
			row.Episode = publicjson.ID(b.Episode)
			what, command = msg.T("bin.episode-of", "name", b.CampaignName), restoreEpisodeLine(b.Episode)
		}
		what = msg.Join([]msg.Text{msg.Raw(cmp.Or(b.Title, b.CampaignName)), what}, ", ")
		list = append(list, row)
		lines = append(lines, msg.T("bin.line", "what", what, "time", timeText(b.Removed, zone), "command", command))
	}
	return a.report(list, cmp.Or(msg.Join(lines, "\n"), msg.T("bin.empty")))
}

func restoreEpisodeLine(id int64) string { return fmt.Sprint("arbiter episode restore ", id) }

func restoreCampaignLine(name string) string { return `arbiter campaign restore "` + name + `"` }

func removedText(name, restore string) msg.Text {
	return msg.Join([]msg.Text{msg.T("bin.removed", "name", name), msg.T("bin.to-restore", "command", restore)}, " ")
}

type episodeRemoveCommand struct{ episodeID }

func (c *episodeRemoveCommand) Run(a *app) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	removed, err := d.Bin.RemoveEpisode(a.ctx, c.Episode)
	if err != nil {
		return err
	}
	return a.report(publicjson.Changed{ID: publicjson.ID(c.Episode)}, removedText(removed.Name(), restoreEpisodeLine(c.Episode)))
}

type episodeRestoreCommand struct{ episodeID }

func (c *episodeRestoreCommand) Run(a *app) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	if err := d.Bin.RestoreEpisode(a.ctx, c.Episode); err != nil {
		return err
	}
	return a.report(publicjson.Changed{ID: publicjson.ID(c.Episode)}, msg.T("bin.restored"))
}

type campaignRemoveCommand struct{ campaignName }

func (c *campaignRemoveCommand) Run(a *app) error {
	d, target, err := castTarget{campaignName: c.campaignName}.find(a)
	if err != nil {
		return err
	}
	if err := d.Bin.RemoveCampaign(a.ctx, target.ID); err != nil {
		return err
	}
	return a.report(publicjson.NewCampaign(target.Campaign), removedText(target.Name, restoreCampaignLine(target.Name)))
}

type campaignRestoreCommand struct {
	campaignName
	As string `placeholder:"NAME" help:"campaign.help-as"`
}

func (c *campaignRestoreCommand) Run(a *app) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	binned, err := d.Bin.CampaignNamed(a.ctx, c.Campaign)
	if err != nil {
		return err
	}
	if err := d.Bin.RestoreCampaign(a.ctx, binned.Campaign, c.As); err != nil {
		return err
	}
	restored, err := d.Campaigns.Get(a.ctx, binned.Campaign)
	if err != nil {
		return err
	}
	return a.report(publicjson.NewCampaign(restored), msg.T("bin.restored"))
}
