package main

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"arbiter/internal/desk"
	"arbiter/internal/desk/archive"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type archiveCommand struct {
	Episode    int64  `arg:"" optional:"" help:"archive.help-episode"`
	Campaign   string `placeholder:"NAME" help:"archive.help-campaign"`
	Format     string `placeholder:"md|html|epub|json" help:"archive.help-format"`
	Out        string `placeholder:"PATH" help:"archive.help-out"`
	GM         bool   `name:"gm" xor:"edition" help:"archive.help-gm"`
	Story      bool   `xor:"edition" help:"archive.help-story"`
	Chronology bool   `xor:"edition" help:"archive.help-chronology"`
	NoPictures bool   `help:"archive.help-no-pictures"`
}

func (c *archiveCommand) Run(a *app) error {
	switch {
	case c.Chronology && c.Campaign == "", (c.Episode == 0) == (c.Campaign == ""):
		return usageError{msg.Err("archive.what")}
	case c.Chronology:
		return c.chronology(a)
	}
	r := archive.Request{Episode: c.Episode, Format: archive.Format(c.format("html")), Edition: archive.Players, NoPictures: c.NoPictures}
	if c.GM {
		r.Edition = archive.GM
	} else if c.Story {
		r.Edition = archive.Story
	}
	if err := r.Check(); err != nil {
		return usageError{err}
	}
	var err error
	if r.Campaign, err = c.campaign(a); err != nil {
		return err
	}
	return a.atDesk(func(d *desk.Desk) error {
		path := c.Out
		warnings, err := d.Archives.With(a.ctx, func(archiver *archive.Archiver) error {
			if path == standardStream {
				return archiver.Write(a.ctx, r, a.out)
			}
			name, err := archiver.FileName(a.ctx, r)
			if err != nil {
				return err
			}
			if path == "" {
				path = filepath.Join(a.config.ArchiveDir, name)
			} else if isFolder(path) {
				path = filepath.Join(path, name)
			}
			return archiver.Save(a.ctx, r, path)
		})
		told := a.warn(warnings)
		if err == nil && path != standardStream {
			return a.report(publicjson.Archived{Path: path, Format: string(r.Format), Warnings: told}, msg.T("archive.saved", "path", path))
		}
		return err
	})
}

// format returns the format asked for, or else the one that the ending of --out names.
func (c *archiveCommand) format(usual string) string {
	ending := strings.ToLower(strings.TrimPrefix(filepath.Ext(c.Out), "."))
	if slices.Contains(archive.Formats(), archive.Format(ending)) {
		usual = ending
	}
	if format := cmp.Or(strings.ToLower(c.Format), usual); format != "markdown" {
		return format
	}
	return string(archive.Markdown)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1])
}

func (c *archiveCommand) campaign(a *app) (int64, error) {
	if c.Campaign == "" {
		return 0, nil
	}
	d, err := a.desk()
	if err != nil {
		return 0, err
	}
	found, err := d.Campaigns.Named(a.ctx, c.Campaign)
	return found.ID, err
}
