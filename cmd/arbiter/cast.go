package main

import (
	"arbiter/internal/castfile"
	"arbiter/internal/desk/draft"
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

// find returns the campaign, having checked that the episode is one of its own.
func (t castTarget) find(a *app) (storage.Campaign, error) {
	return stored(a, func(tx *storage.Tx) (storage.Campaign, error) {
		campaign, err := tx.CampaignNamed(t.Campaign)
		if err != nil || t.Episode == 0 {
			return campaign, err
		}
		episode, err := tx.Episode(t.Episode)
		if err == nil && episode.Campaign != campaign.ID {
			err = msg.Err("campaign.other-episode", "episode", t.Episode, "name", campaign.Name)
		}
		return campaign, err
	})
}

type castExportCommand struct{ castTarget }

func (c *castExportCommand) Run(a *app) error {
	campaign, err := c.find(a)
	if err != nil {
		return err
	}
	cast := campaign.Sheets
	if c.Episode != 0 {
		state, err := draft.New(a.opened).State(a.ctx, c.Episode, draft.Whole)
		if err != nil {
			return err
		}
		cast = state.Cast
	}
	if a.json {
		return a.printJSON(castJSON{Actors: publicjson.NewActors(cast), TOML: string(castfile.Format(cast))})
	}
	_, err = a.out.Write(castfile.Format(cast))
	return err
}

type castJSON struct {
	Actors map[string]publicjson.Actor `json:"actors"`
	TOML   string                      `json:"toml,omitempty"`
}

type castImportCommand struct {
	castTarget
	File string `arg:"" optional:"" default:"-" help:"campaign.help-cast-file"`
}

func (c *castImportCommand) Run(a *app) error {
	campaign, err := c.find(a)
	if err != nil {
		return err
	}
	cast, err := c.read(a)
	if err == nil {
		err = a.doubtCampaignCast(campaign, cast)
	}
	if err != nil {
		return err
	}
	drafts := draft.New(a.opened)
	if c.Episode != 0 {
		err = drafts.SetCast(a.ctx, c.Episode, "", cast)
	} else {
		err = drafts.ChangeCampaign(a.ctx, campaign.ID, func(c *storage.Campaign) error {
			c.Sheets = cast
			return nil
		})
	}
	if err != nil {
		return err
	}
	return a.report(castJSON{Actors: publicjson.NewActors(cast)}, msg.T("campaign.imported", "n", len(cast.Actors)))
}

func (c *castImportCommand) read(a *app) (cast game.Cast, err error) {
	name, data, err := a.input(c.File)
	if err != nil {
		return cast, err
	}
	if cast, err = castfile.Parse(name, data); err == nil && len(cast.Actors)+len(cast.Items)+len(cast.Places) == 0 {
		// A forgotten file name must not wipe the sheets.
		err = msg.Err("campaign.empty-cast")
	}
	return cast, err
}
