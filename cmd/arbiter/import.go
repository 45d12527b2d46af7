package main

import (
	"arbiter/internal/desk"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/render"
)

type importCommand struct {
	File string `arg:"" help:"archive.help-file"`
}

func (c *importCommand) Run(a *app) error {
	return archive.WithFile(c.File, func(f *archive.File) error {
		return a.atDesk(func(d *desk.Desk) error {
			imported, err := d.Archives.Import(a.ctx, f)
			if err != nil {
				return err
			}
			return reportImport(a, f.Edition, imported)
		})
	})
}

func reportImport(a *app, edition archive.Edition, imported archive.Imported) error {
	result := publicjson.Imported{Campaign: imported.Campaign.Name, Edition: edition}
	var lines []msg.Text
	for _, e := range imported.Episodes {
		episode := publicjson.ImportedEpisode{ID: publicjson.ID(e.ID), Title: e.Title}
		lines = append(lines, msg.T("archive.imported", "id", e.ID, "title", e.Title, "campaign", result.Campaign))
		if e.Closed.IsZero() {
			episode.Line = render.Commitment(draft.Commitment(e), imported.Campaign.Settings.Language)
			lines = append(lines, msg.T("archive.fresh-keys", "line", episode.Line))
		}
		result.Episodes = append(result.Episodes, episode)
	}
	if imported.Joined {
		lines = append(lines, msg.T("archive.joined"))
	}
	if edition != archive.GM {
		lines = append(lines, msg.T("archive.players-import"))
	}
	return a.report(result, msg.Join(lines, "\n"))
}
