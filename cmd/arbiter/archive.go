package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"arbiter/internal/desk"
	"arbiter/internal/desk/archive"
	"arbiter/internal/msg"
	"arbiter/storage"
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

type archivedJSON struct {
	Path     string   `json:"path"`
	Format   string   `json:"format"`
	Warnings []string `json:"warnings"`
}

const standardOutput = "-"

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
		warnings, err := d.Archive(a.ctx, func(archiver *archive.Archiver) error {
			if path == standardOutput {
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
		if told := a.warn(warnings); err == nil && path != standardOutput {
			return a.report(archivedJSON{path, string(r.Format), told}, msg.T("archive.saved", "path", path))
		}
		return err
	})
}

// format goes by the ending of --out unless it is given.
func (c *archiveCommand) format(usual string) string {
	if ending := strings.ToLower(strings.TrimPrefix(filepath.Ext(c.Out), ".")); slices.Contains(archive.Formats(), archive.Format(ending)) {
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
	found, err := stored(a, func(tx *storage.Tx) (storage.Campaign, error) { return tx.CampaignNamed(c.Campaign) })
	return found.ID, err
}

// warn prints warnings, and returns them for JSON.
func (a *app) warn(warnings []msg.Text) []string {
	told := []string{}
	for _, w := range warnings {
		told = append(told, w.In(a.lang))
		a.note(w)
	}
	return told
}

type chronologyJSON struct {
	Episode string   `json:"episode"`
	Date    string   `json:"date"`
	Title   string   `json:"title"`
	URL     string   `json:"url"`
	Cast    []string `json:"cast"`
	Closed  bool     `json:"closed"`
}

func (c *archiveCommand) chronology(a *app) error {
	format := c.format("bbcode")
	if !slices.Contains([]string{"bbcode", "md", "html"}, format) {
		return usageError{msg.Err("archive.bad-chronology-format", "format", format)}
	}
	campaign, err := c.campaign(a)
	if err != nil {
		return err
	}
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	list, err := archive.Chronology(a.ctx, a.opened, drafts, campaign)
	if err != nil {
		return err
	}
	write := func(out io.Writer) (err error) {
		switch format {
		case "html":
			err = list.WriteHTML(out)
		case "md":
			_, err = io.WriteString(out, list.Markdown())
		default:
			_, err = io.WriteString(out, list.BBCode()+"\n")
		}
		return err
	}
	switch {
	case c.Out != "" && c.Out != standardOutput:
		if err := archive.WriteFile(c.Out, 0o644, write); err != nil {
			return err
		}
		return a.report(archivedJSON{c.Out, format, []string{}}, msg.T("archive.saved", "path", c.Out))
	case a.json:
		entries := []chronologyJSON{}
		for _, e := range list.Entries {
			entries = append(entries, chronologyJSON{idText(e.Episode), e.Date, e.Title, e.URL, append([]string{}, e.Cast...), e.Closed})
		}
		return a.printJSON(entries)
	}
	return write(a.out)
}
